/** The calls that load and save. Each leaves its error's number in d1. */
import { readDisk } from '../../../formats/disks/mfm.ts';
import { packedSizes } from '../../../formats/packers/index.ts';
import { SlaveFlag } from '../../../formats/programs/slave.ts';
import type { Origin } from '../../../machine/origin.ts';
import { CallError } from '../../call-error.ts';
import { DosError, DosFailure, fail, trying } from '../../files/errors.ts';
import { printable } from '../../files/paths.ts';
import { TEXT_BYTES } from '../../layout.ts';
import type { LibraryCall, Part, Registers, System } from '../../system.ts';
import { examineNext, fillInfo, listFolder } from '../dos/examining.ts';
import { factsAt } from '../dos/locks.ts';
import { deleteFile, pathOf, pathsOf, readFile, writeFile, writePart } from './data-folders.ts';
import { unpacked } from './memory.ts';
import { hasFlag, takeTime } from './settings.ts';
import { tagItems } from '../utility/tags.ts';

const TRUE = -1;
const DRIVE_TAG = 0x88200000;

/** It may throw a DosFailure. */
type FileCall = (system: System, name: string, registers: Registers) => number;

const nameInA0 = (system: System, { a0 }: Registers) => system.text(a0, TEXT_BYTES);

function report(system: System, action: () => number): number | DosFailure {
  system.setLong(system.address('slaveIoErr'), 0);
  const result = trying(action);
  const code = result instanceof DosFailure ? result.code : 0;
  if (code) system.setLong(system.address('slaveIoErr'), code);
  system.machine.setRegister('d1', code);
  return result;
}

/** A call whose failure is an answer like any other. */
const asking =
  (call: FileCall): LibraryCall =>
  (system, registers) => {
    const result = report(system, () => call(system, nameInA0(system, registers), registers));
    return result instanceof DosFailure ? 0 : result;
  };

/** A call whose failure ends the game, if the slave has said that it checks for none. */
const doing =
  (verb: string, call: FileCall, nameOf = nameInA0): LibraryCall =>
  (system, registers) => {
    const name = nameOf(system, registers);
    const result = report(system, () => call(system, name, registers));
    if (!(result instanceof DosFailure)) return result;
    if (!hasFlag(system, SlaveFlag.noError)) return system.refuse(name);
    throw new CallError(`could not ${verb} ${printable(name)}: ${result.message}`);
  };

function load(system: System, address: number, bytes: Uint8Array, origin?: Origin): number {
  takeTime(system, 'copying', bytes.length);
  system.setBytes(address, bytes, origin);
  return bytes.length;
}

const originIn = (system: System, name: string, offset = 0): Origin => ({
  kind: 'file',
  path: system.freeOfCharge(() => pathOf(system, name)),
  offset,
});

function loadPart(system: System, address: number, name: string, offset: number, size: number): number {
  const file = readFile(system, name);
  if (offset + size > file.length) fail(DosError.Seek);
  load(system, address, file.subarray(offset, offset + size), originIn(system, name, offset));
  return TRUE;
}

const diskLoadDev: FileCall = (system, _, { d0: offset, d1: size, a0, a1 }) => {
  const drive = [...tagItems(system, a1)].find(({ tag }) => tag === DRIVE_TAG)?.data ?? 0;
  const disk = (drive < 4 && system.machine.drives.contents(drive)) || fail(DosError.NoDisk);
  load(system, a0, readDisk(disk, offset, size) ?? fail(DosError.Seek), { kind: 'disk', drive, offset });
  return TRUE;
};

/** Folders are left out. Only the IOERR tag tells whether all names had room. */
const listFiles: FileCall = (system, name, { d0: room, a1: buffer }) => {
  const names = listFolder(system, pathsOf(system, name)[0]).filter(({ size }) => size !== undefined);
  let used = 0;
  for (const [count, { name }] of names.entries()) {
    if (used + name.length >= room) {
      system.setLong(system.address('slaveIoErr'), DosError.NoFreeStore);
      return count;
    }
    system.setText(buffer + used, name);
    used += name.length + 1;
  }
  return names.length;
};

/** ExNext gets only the block, so the block's last long word leads to its folder's name in a table. */
const FIB_FOLDER = 256;
const EXAMINED_BYTES = 4096;

/** Returns where in the table the name is. */
function remember(system: System, name: string): number {
  const table = system.address('slaveExamined');
  const entry = `${name.toLowerCase()}/`;
  for (let offset = 0; offset + entry.length < EXAMINED_BYTES;) {
    const found = system.text(table + offset, TEXT_BYTES + 1);
    if (found === '') system.setText(table + offset, entry, Infinity);
    if (found === '' || found === entry) return table + offset;
    offset += found.length + 1;
  }
  return fail(DosError.NoFreeStore);
}

const examine: FileCall = (system, name, { a1: block }) => {
  const facts = factsAt(system, pathOf(system, name));
  fillInfo(system, block, facts);
  if (facts.size === undefined) system.setLong(block + FIB_FOLDER, remember(system, name));
  return TRUE;
};

const exNext: FileCall = (system, _, { a0: block }) => {
  const entry = system.long(block + FIB_FOLDER) || fail(DosError.WrongType);
  examineNext(system, pathOf(system, system.text(entry, TEXT_BYTES + 1).slice(0, -1)), block);
  system.setLong(block + FIB_FOLDER, entry);
  return TRUE;
};

function toSave(system: System, address: number, size: number): Uint8Array {
  takeTime(system, 'copying', size);
  return system.bytes(address, size);
}

export const files: Part = {
  places: { slaveExamined: EXAMINED_BYTES },
  calls: {
    SaveFile: doing('write', (system, name, { d0, a1 }) => {
      writeFile(system, name, toSave(system, a1, d0));
      return TRUE;
    }),
    SaveFileOffset: doing('write', (system, name, { d0, d1, a1 }) => {
      writePart(system, name, d1, toSave(system, a1, d0));
      return TRUE;
    }),
    DeleteFile: doing('delete', (system, name) => {
      deleteFile(system, name);
      return TRUE;
    }),
    ListFiles: doing('list', listFiles),
    Examine: asking(examine),
    ExNext: asking(exNext),
    LoadFile: doing('read', (system, name, { a1 }) =>
      load(system, a1, readFile(system, name), originIn(system, name)),
    ),
    LoadFileDecrunch: doing('read', (system, name, { a1 }) => {
      const file = readFile(system, name);
      const plain = unpacked(system, file, printable(name));
      return plain ? load(system, a1, plain) : load(system, a1, file, originIn(system, name));
    }),
    LoadFileOffset: doing('read', (system, name, { d0, d1, a1 }) => loadPart(system, a1, name, d1, d0)),
    DiskLoad: doing(
      'read',
      (system, name, { d0, d1, a0 }) => loadPart(system, a0, name, d0, d1),
      (_, { d2 }) => `Disk.${d2 & 0xff}`,
    ),
    DiskLoadDev: doing('read', diskLoadDev, () => 'a floppy disk'),
    GetFileSize: asking((system, name) => readFile(system, name).length),
    GetFileSizeDec: asking((system, name) => {
      const file = readFile(system, name);
      return packedSizes(file)?.unpacked ?? file.length;
    }),
  },
};
