/** Signals and messages, for a system with one task. The calls that wait are in exec.s. */
import { Offset, MemoryFlag, NodeType, SizeOf } from '../../structures.ts';
import type { LibraryCalls, Part, System } from '../../system.ts';
import { cause } from './interrupts.ts';
import { addTail, enqueue, findName, newList, remove } from './lists.ts';
import { allocVec, freeVec } from './memory.ts';

const NO_SIGNAL = 0xff;
/** What a port does when a message arrives, in the low bits of its flags. The third choice is nothing. */
const PortAction = { mask: 3, signal: 0, softInterrupt: 1 };

/** Sets the bits of `mask` in a long word of the task to those of `bits`. Returns the word as it was. */
function changeBits(system: System, field: number, bits: number, mask: number): number {
  const old = system.long(system.process + field);
  system.setLong(system.process + field, (old & ~mask) | (bits & mask));
  return old;
}

export const setSignals = (system: System, bits: number, mask: number) =>
  changeBits(system, Offset.tc_SigRecvd, bits, mask);

function allocSignal(system: System, wanted: number): number {
  const free = ~system.long(system.process + Offset.tc_SigAlloc);
  const signal = wanted === NO_SIGNAL ? 31 - Math.clz32(free) : wanted;
  if (!(free & (1 << signal))) return -1;
  changeBits(system, Offset.tc_SigAlloc, -1, 1 << signal);
  setSignals(system, 0, 1 << signal);
  return signal;
}

function freeSignal(system: System, signal: number): void {
  if (signal !== NO_SIGNAL) changeBits(system, Offset.tc_SigAlloc, 0, 1 << signal);
}

export function initPort(system: System, port: number, signal: number): void {
  system.setByte(port + Offset.ln_Type, NodeType.msgPort);
  system.setByte(port + Offset.mp_SigBit, signal);
  system.setLong(port + Offset.mp_SigTask, system.process);
  newList(system, port + Offset.mp_MsgList);
}

function putMessage(system: System, port: number, message: number, type: number): void {
  system.setByte(message + Offset.ln_Type, type);
  if (port === 0) return;
  const list = port + Offset.mp_MsgList;
  // Programs that only ever call DoIO get away with a port whose list they never set up.
  if (system.long(list) === 0) newList(system, list);
  addTail(system, list, message);
  const action = system.byte(port + Offset.mp_Flags) & PortAction.mask;
  if (action === PortAction.signal) setSignals(system, -1, 1 << system.byte(port + Offset.mp_SigBit));
  if (action === PortAction.softInterrupt && system.has('run_soft_interrupts')) {
    const interrupt = system.long(port + Offset.mp_SoftInt);
    if (interrupt) cause(system, interrupt);
  }
}

export function reply(system: System, message: number): void {
  const port = system.long(message + Offset.mn_ReplyPort);
  const isFreed = port === 0 && system.rom.revision >= 2;
  putMessage(system, port, message, isFreed ? NodeType.freeMessage : NodeType.replyMessage);
}

const calls: LibraryCalls = {
  SetSignal: (system, { d0, d1 }) => setSignals(system, d0, d1),
  Signal: (system, { d0 }) => setSignals(system, d0, d0),
  AllocSignal: (system, { d0 }) => allocSignal(system, d0 & 0xff),
  FreeSignal: (system, { d0 }) => freeSignal(system, d0 & 0xff),

  CreateMsgPort(system) {
    const signal = allocSignal(system, NO_SIGNAL);
    const port = signal < 0 ? 0 : allocVec(system, SizeOf.msgPort, MemoryFlag.clear);
    if (port) initPort(system, port, signal);
    return port;
  },
  DeleteMsgPort(system, { a0 }) {
    if (a0) freeSignal(system, system.byte(a0 + Offset.mp_SigBit));
    freeVec(system, a0);
  },
  AddPort(system, { a1 }) {
    if (system.rom.revision >= 2) system.setByte(a1 + Offset.ln_Type, NodeType.msgPort);
    newList(system, a1 + Offset.mp_MsgList);
    enqueue(system, system.exec + Offset.PortList, a1);
  },
  RemPort: (system, { a1 }) => remove(system, a1),
  FindPort: (system, { a1 }) => findName(system, system.exec + Offset.PortList, system.text(a1)),
  PutMsg: (system, { a0, a1 }) => putMessage(system, a0, a1, NodeType.message),
  GetMsg: (system, { a0 }) => remove(system, system.long(a0 + Offset.mp_MsgList)),
  ReplyMsg: (system, { a1 }) => reply(system, a1),
};

export const signals: Part = { calls };
