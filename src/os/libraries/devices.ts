/** Device requests. Each is done at once, so none is ever waited for or aborted. */
import { signedByte } from '../../cpu/numbers.ts';
import type { LibraryName } from '../layout.ts';
import { findName, remove } from './lists.ts';
import { allocVec, freeVec } from './memory.ts';
import { reply } from './signals.ts';
import { Offset, MemoryFlag, NodeType } from '../structures.ts';
import { CallError, needless, unsupported, type LibraryCalls, type System } from '../system.ts';
import { trackdiskCommands } from './trackdisk.ts';

/** Returns the request's error number. */
export type Commands = Readonly<Partial<Record<number, (system: System, request: number) => number>>>;

const IOF_QUICK = 1;
const IOERR_OPENFAIL = -1;
/** trackdisk.device's extended commands differ from the plain ones only in checking for a change of disk. */
const TDF_EXTCOM = 0x8000;
const [IND_ADDHANDLER, IND_REMHANDLER] = [9, 10];
const [ADCMD_FREE, ADCMD_SETPREC, ADCMD_ALLOCATE] = [9, 10, 32];

const granted = () => 0;

/** Programs use input.device to keep input from the OS, and audio.device to keep the channels from other programs. */
const devices: [LibraryName, Commands][] = [
  ['trackdisk', trackdiskCommands],
  ['input', { [IND_ADDHANDLER]: granted, [IND_REMHANDLER]: granted }],
  ['audio', { [ADCMD_ALLOCATE]: granted, [ADCMD_SETPREC]: granted, [ADCMD_FREE]: granted }],
  ['keyboard', {}],
  ['timer', {}],
];

function finish(system: System, request: number, error: number): number {
  system.setByte(request + Offset.io_Error, error);
  return error;
}

function perform(system: System, request: number): number {
  const device = devices.find(([name]) => system.base(name) === system.long(request + Offset.io_Device));
  if (!device) throw new CallError('was given a request for no open device');
  const [name, commands] = device;
  const number = system.word(request + Offset.io_Command) & ~TDF_EXTCOM;
  const command = commands[number];
  if (!command) throw unsupported(`with command ${number} of ${name}.device `);
  return finish(system, request, command(system, request));
}

function begin(system: System, request: number): number {
  const error = perform(system, request);
  if (!(system.byte(request + Offset.io_Flags) & IOF_QUICK)) reply(system, request);
  return error;
}

function send(system: System, request: number, flags: number): number {
  system.setByte(request + Offset.io_Flags, flags);
  return begin(system, request);
}

/** `io_Unit` holds the unit's number. */
export function openDevice(system: System, name: string, unit: number, request: number): number {
  const device = findName(system, system.exec + Offset.DeviceList, name);
  const lacksDrive =
    device === system.base('trackdisk') && !(unit < 4 && system.machine.drives.status(unit).connected);
  if (device === 0 || lacksDrive) {
    system.refuse(`unit ${unit} of ${name}`);
    return finish(system, request, IOERR_OPENFAIL);
  }
  system.setLongs(request, [Offset.io_Device, device], [Offset.io_Unit, unit]);
  return finish(system, request, 0);
}

/** Those of every device's own jump table. */
export const directCalls: LibraryCalls = { BeginIO: (system, { a1 }) => begin(system, a1), AbortIO: () => 0 };

export const deviceCalls: LibraryCalls = {
  ...needless('CloseDevice', 'AbortIO'),
  OpenDevice: (system, { a0, d0, a1 }) => openDevice(system, system.text(a0), d0, a1),
  DoIO: (system, { a1 }) => send(system, a1, IOF_QUICK),
  SendIO: (system, { a1 }) => send(system, a1, 0),
  CheckIO: (_, { a1 }) => a1,
  WaitIO(system, { a1 }) {
    if (system.byte(a1 + Offset.ln_Type) === NodeType.replyMessage) remove(system, a1);
    system.setByte(a1 + Offset.ln_Type, NodeType.message);
    return signedByte(system.byte(a1 + Offset.io_Error));
  },
  CreateIORequest(system, { a0, d0 }) {
    const request = a0 && allocVec(system, d0, MemoryFlag.clear);
    if (request === 0) return 0;
    system.setLong(request + Offset.mn_ReplyPort, a0);
    system.setWord(request + Offset.mn_Length, d0);
    return request;
  },
  DeleteIORequest: (system, { a0 }) => freeVec(system, a0),
};
