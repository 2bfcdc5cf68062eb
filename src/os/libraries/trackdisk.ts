/** trackdisk.device, and booting with it. A read is far quicker than a real one, but leaves the motor and the head as that does. */
import { UserError } from '../../base/errors.ts';
import { BOOT_BLOCK_BYTES, DISK_BYTES, hasBootCode } from '../../formats/disks/boot-block.ts';
import { CYLINDER_BYTES, readDisk, TRACK_DATA_BYTES } from '../../formats/disks/mfm.ts';
import { Offset, SizeOf } from '../structures.ts';
import type { Commands, System } from '../system.ts';
import { device } from './declare.ts';
import { directCalls } from './exec/devices.ts';

const CMD_READ = 2;
const [CMD_UPDATE, CMD_CLEAR, TD_MOTOR, TD_SEEK] = [4, 5, 9, 10];
const [TD_CHANGENUM, TD_CHANGESTATE, TD_PROTSTATUS] = [13, 14, 15];
const [IOERR_BADLENGTH, TDERR_NO_SECTOR_HEADER, TDERR_DISK_CHANGED] = [-4, 21, 29];

/** For finding and decoding the sectors of a track. */
const TRACK_CYCLES = 20_000;

const CIAB_PRB = 0xbfd100;
/** The lines of that port, which are active low. */
const DriveLine = { step: 0x01, inwards: 0x02, select: 0x08, motor: 0x80 };

const unitOf = (system: System, request: number) => system.long(request + Offset.io_Unit) & 3;

/** Each of `steps` is the lines to pull down while the drive is selected. */
function signalDrive(system: System, unit: number, motor: boolean, steps: readonly number[] = []): void {
  const selected = [0, ...steps].map((lines) => lines | (DriveLine.select << unit));
  for (const lines of [0, ...selected, 0]) system.setByte(CIAB_PRB, ~(lines | (motor ? DriveLine.motor : 0)));
}

/** The first step, outwards, also tells the drive that its disk has been noticed. */
function seek(system: System, unit: number, offset: number): void {
  const { cylinder } = system.machine.drives.status(unit);
  const pulses = (count: number, way: number) =>
    Array.from({ length: count }, () => [way, way | DriveLine.step, way]).flat();
  signalDrive(system, unit, true, [
    ...pulses(cylinder + 1, 0),
    ...pulses(Math.floor(offset / CYLINDER_BYTES), DriveLine.inwards),
  ]);
}

function answer(system: System, request: number, actual: number | boolean): 0 {
  system.setLong(request + Offset.io_Actual, Number(actual));
  return 0;
}

function read(system: System, request: number): number {
  const [offset, length] = [system.long(request + Offset.io_Offset), system.long(request + Offset.io_Length)];
  const disk = system.machine.drives.contents(unitOf(system, request));
  if (!disk) return TDERR_DISK_CHANGED;
  if (offset + length > disk.tracks.length * TRACK_DATA_BYTES) return IOERR_BADLENGTH;
  system.charge(TRACK_CYCLES * Math.ceil(length / TRACK_DATA_BYTES));
  const bytes = readDisk(disk, offset, length);
  if (!bytes) return TDERR_NO_SECTOR_HEADER;
  seek(system, unitOf(system, request), Math.max(offset, offset + length - 1));
  system.setBytes(system.long(request + Offset.io_Data), bytes);
  return answer(system, request, length);
}

const statusOf = (system: System, request: number) => system.machine.drives.status(unitOf(system, request));

const commands: Commands = {
  [CMD_READ]: read,
  [CMD_UPDATE]: () => 0,
  [CMD_CLEAR]: () => 0,
  [TD_MOTOR](system, request) {
    const { motor } = statusOf(system, request);
    signalDrive(system, unitOf(system, request), system.long(request + Offset.io_Length) !== 0);
    return answer(system, request, motor);
  },
  [TD_SEEK](system, request) {
    const offset = system.long(request + Offset.io_Offset);
    if (offset >= DISK_BYTES) return IOERR_BADLENGTH;
    seek(system, unitOf(system, request), offset);
    return 0;
  },
  [TD_CHANGENUM]: (system, request) => answer(system, request, 0),
  [TD_CHANGESTATE]: (system, request) => answer(system, request, !statusOf(system, request).inserted),
  [TD_PROTSTATUS]: (system, request) =>
    answer(system, request, !!system.machine.drives.contents(unitOf(system, request))?.writeProtected),
};

const TDERR_BAD_UNIT = 32;
const open = (system: System, _: number, unit: number) =>
  unit < 4 && system.machine.drives.status(unit).connected ? 0 : TDERR_BAD_UNIT;

/** Fills in the open `request` and does it. The checksum is not looked at, so that a block being written runs too. */
export function readBootBlock(system: System, request: number, address: number): void {
  system.setWord(request + Offset.io_Command, CMD_READ);
  system.setLongs(request, [Offset.io_Data, address], [Offset.io_Length, BOOT_BLOCK_BYTES]);
  const block = read(system, request) === 0 ? system.bytes(address, BOOT_BLOCK_BYTES) : new Uint8Array();
  if (!hasBootCode(block)) throw new UserError('the disk in df0 has no boot block');
}

export const trackdisk = device(
  'trackdisk',
  {},
  { calls: directCalls, commands, open, places: { bootRequest: SizeOf.diskRequest } },
);
