/** Device requests. Each is done at once, so none is ever waited for or aborted. */
import { signedByte } from '../../../base/numbers.ts';
import { CallError, unsupported } from '../../call-error.ts';
import { MemoryFlag, NodeType, Offset } from '../../structures.ts';
import type { LibraryCalls, Part, System } from '../../system.ts';
import { needless } from '../declare.ts';
import { findName, remove } from './lists.ts';
import { allocVec, freeVec } from './memory.ts';
import { reply } from './signals.ts';

const IOF_QUICK = 1;
const IOERR_OPENFAIL = -1;
/** trackdisk.device's extended commands differ from the plain ones only in checking for a change of disk. */
const TDF_EXTCOM = 0x8000;

function finish(system: System, request: number, error: number): number {
  system.setByte(request + Offset.io_Error, error);
  return error;
}

function perform(system: System, request: number): number {
  const base = system.long(request + Offset.io_Device);
  const device = system.libraries.find(
    ({ key, kind }) => kind === 'device' && system.has(`${key}_base`) && system.base(key) === base,
  );
  if (!device) throw new CallError('was given a request for no open device');
  const number = system.word(request + Offset.io_Command) & ~TDF_EXTCOM;
  const command = device.parts.find(({ commands }) => commands?.[number])?.commands?.[number];
  if (!command) throw unsupported(`with command ${number} of ${device.name} `);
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

const calls: LibraryCalls = {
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

export const devices: Part = { calls };
