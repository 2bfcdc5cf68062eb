/** Opening devices, and their requests. devices.s calls a device through its jump table. */
import { signedByte } from '../../../base/numbers.ts';
import { CallError } from '../../call-error.ts';
import { MemoryFlag, NodeType, Offset } from '../../structures.ts';
import type { LibraryCall, LibraryCalls, Part, System } from '../../system.ts';
import { since } from '../declare.ts';
import { findName, nodesOf, remove } from './lists.ts';
import { allocVec, freeVec } from './memory.ts';
import { builtIn, countOpening, withoutFolder } from './modules.ts';
import { reply, waitAndRetry } from './signals.ts';

const IOF_QUICK = 1;
export const IoError = { openFailed: -1, aborted: -2, noCommand: -3, badLength: -4 };
/** The commands that devices have in common. Their own begin at 9. */
export const Standard = { reset: 1, read: 2, write: 3, update: 4, clear: 5, stop: 6, start: 7, flush: 8 };
/** trackdisk.device's extended commands differ from the plain ones only in checking for a change of disk. */
const TDF_EXTCOM = 0x8000;

const deviceOf = (system: System, request: number) =>
  builtIn(system, system.long(request + Offset.io_Device));
const isQuick = (system: System, request: number) =>
  (system.byte(request + Offset.io_Flags) & IOF_QUICK) !== 0;
const isPending = (system: System, request: number) =>
  !isQuick(system, request) && system.byte(request + Offset.ln_Type) === NodeType.message;

export function setError(system: System, request: number, error: number): number {
  system.setByte(request + Offset.io_Error, error);
  return error;
}

/** Sets what the request has achieved, and returns that there is no error. */
export function answer(system: System, request: number, actual: number | boolean): 0 {
  system.setLong(request + Offset.io_Actual, Number(actual));
  return 0;
}

/** Takes a pending request out of its queue, and replies to it. */
export function complete(system: System, request: number, error = 0): void {
  remove(system, request);
  setError(system, request, error);
  reply(system, request);
}

export function abortAll(system: System, queue: number): 0 {
  for (const request of nodesOf(system, queue)) complete(system, request, IoError.aborted);
  return 0;
}

const noDevice = () => new CallError('was given a request for no open device');

function begin(system: System, request: number): number {
  const device = deviceOf(system, request);
  if (device?.kind !== 'device') throw noDevice();
  const number = system.word(request + Offset.io_Command) & ~TDF_EXTCOM;
  const command = device.parts.find(({ commands }) => commands?.[number])?.commands?.[number];
  const outcome = command ? command(system, request) : IoError.noCommand;
  if (!command) system.refuse(`command ${number} of ${device.name}`);
  if (outcome === 'pending') {
    system.setByte(request + Offset.io_Flags, system.byte(request + Offset.io_Flags) & ~IOF_QUICK);
    system.setByte(request + Offset.ln_Type, NodeType.message);
    return setError(system, request, 0);
  }
  setError(system, request, outcome);
  if (!isQuick(system, request)) reply(system, request);
  return outcome;
}

function abort(system: System, request: number): 0 {
  for (const part of deviceOf(system, request)?.parts ?? []) {
    const isQueued = part.queues?.some(
      (queue) => system.has(queue) && nodesOf(system, system.address(queue)).includes(request),
    );
    if (!isQueued) continue;
    if (part.abort) part.abort(system, request);
    else complete(system, request, IoError.aborted);
  }
  return 0;
}

/** Those of every device's own jump table. */
export const directCalls: LibraryCalls = {
  BeginIO: (system, { a1 }) => begin(system, a1),
  AbortIO: (system, { a1 }) => abort(system, a1),
};

function isOpen(system: System, request: number): boolean {
  const device = system.long(request + Offset.io_Device);
  return device !== 0 && device % 2 === 0 && system.byte(device + Offset.ln_Type) === NodeType.device;
}

/** In the first revision every request was done at once. */
function sending(flags: number, routine: string): LibraryCall {
  const throughVector: LibraryCall = (system, { a1 }) => {
    if (!isOpen(system, a1)) throw noDevice();
    system.continueAt(routine);
  };
  const send = since(2, throughVector, (system, { a1 }) => begin(system, a1));
  return (system, registers) => {
    system.setByte(registers.a1 + Offset.io_Flags, flags);
    return send(system, registers);
  };
}

const errorOf = (system: System, request: number) => signedByte(system.byte(request + Offset.io_Error));

const waitIo: LibraryCall = (system, { a1: request }) => {
  if (isQuick(system, request)) return errorOf(system, request);
  const port = system.long(request + Offset.mn_ReplyPort);
  if (isPending(system, request)) return waitAndRetry(system, 1 << system.byte(port + Offset.mp_SigBit));
  const replies = port + Offset.mp_MsgList;
  if (port && system.long(replies) && nodesOf(system, replies).includes(request)) remove(system, request);
  return errorOf(system, request);
};

const firstWaitIo: LibraryCall = (system, { a1 }) => {
  if (system.byte(a1 + Offset.ln_Type) === NodeType.replyMessage) remove(system, a1);
  system.setByte(a1 + Offset.ln_Type, NodeType.message);
  return errorOf(system, a1);
};

/** One of the stand-in's own. `io_Unit` holds the unit's number, unless the device puts something else there. */
export function openDevice(system: System, name: string, unit: number, request: number): number {
  const base = findName(system, system.exec + Offset.DeviceList, withoutFolder(name));
  const device = builtIn(system, base);
  const isFirstRevision = system.rom.revision < 2;
  let error = device ? 0 : IoError.openFailed;
  if (device) {
    system.setLongs(request, [Offset.io_Device, base], [Offset.io_Unit, unit]);
    error = device.parts.find(({ open }) => open)?.open?.(system, request, unit) ?? 0;
  }
  if (error !== 0) {
    system.refuse(`unit ${unit} of ${name}`);
    if (device) system.setLongs(request, [Offset.io_Device, 0], [Offset.io_Unit, 0]);
    return setError(system, request, isFirstRevision ? IoError.openFailed : error);
  }
  countOpening(system, base, 1);
  // So that it does not seem to be pending before it has been used.
  if (!isFirstRevision) system.setByte(request + Offset.ln_Type, NodeType.replyMessage);
  return setError(system, request, 0);
}

/** Returns what is to be in d0: the error, or the unit if the ROM goes on with the call. */
export const openDeviceInMemory: LibraryCall = (system, { a0, d0: unit, a1: request }) => {
  const name = system.text(a0);
  const base = findName(system, system.exec + Offset.DeviceList, withoutFolder(name));
  if (base === 0 || builtIn(system, base)) return openDevice(system, name, unit, request);
  system.setLong(request + Offset.io_Device, base);
  setError(system, request, 0);
  system.continueAt('open_device');
  return unit;
};

const closeDevice: LibraryCall = (system, { a1: request }) => {
  if (system.rom.revision < 2 || !isOpen(system, request)) return;
  const device = deviceOf(system, request);
  if (!device) return system.continueAt('close_device');
  for (const { close } of device.parts) close?.(system, request);
  countOpening(system, system.base(device.key), -1);
};

const calls: LibraryCalls = {
  CloseDevice: closeDevice,
  DoIO: sending(IOF_QUICK, 'do_io'),
  SendIO: sending(0, 'begin_io'),
  AbortIO(system, { a1 }) {
    if (system.has('abort_io') && isOpen(system, a1)) system.continueAt('abort_io');
  },
  CheckIO: since(
    2,
    (system, { a1 }) => (isPending(system, a1) ? 0 : a1),
    (_, { a1 }) => a1,
  ),
  WaitIO: since(2, waitIo, firstWaitIo),
  CreateIORequest(system, { a0, d0 }) {
    const request = a0 && allocVec(system, d0, MemoryFlag.clear);
    if (request === 0) return 0;
    if (system.rom.revision >= 2) system.setByte(request + Offset.ln_Type, NodeType.replyMessage);
    system.setLong(request + Offset.mn_ReplyPort, a0);
    system.setWord(request + Offset.mn_Length, d0);
    return request;
  },
  DeleteIORequest: (system, { a0 }) => freeVec(system, a0),
};

export const devices: Part = {
  calls,
  hooks: {
    wait_io: { within: 'DoIO', call: waitIo },
  },
};
