import { state } from '../core/declare.ts';
import { bus, Space } from './bus.ts';
import { fault, fetchFrom, prefetch, read, requireEven } from './cycles.ts';
import { Size } from './operands.ts';
import { cpu, nextInstruction, registers, setSupervisor, SP, statusRegister } from './state.ts';
import { SUPERVISOR } from './status.ts';

export enum Vector {
  AddressError = 3,
  IllegalInstruction,
  DivideByZero,
  Check,
  Overflow,
  Privilege,
  Trace,
  LineA,
  LineF,
  Autovector = 24,
  Trap = 32,
}

/** For the debugger: the latest exception, and the instruction during or after which it came. */
export const lastException = state('cpu.lastException', { vector: 0, pc: 0 });

/** Returns the status to be stacked. */
export function enterSupervisor(): number {
  const status = statusRegister();
  setSupervisor(true);
  cpu.tracing = false;
  cpu.waiting = false;
  return status;
}

const stackWord = (offset: number, word: number) => bus.write(Size.Word, registers[SP] + offset, word);

/** A frame's three words go out in the order: low half of the long, the word, high half. */
function beginFrame(long: number): void {
  registers[SP] -= 6;
  requireEven((registers[SP] + 4) | 0, Space.Data, true, 0);
  stackWord(4, long);
}

function endFrame(word: number, long: number): void {
  stackWord(0, word);
  stackWord(2, long >>> 16);
}

function takeVector(vector: number, status: number, site: number): void {
  'out of line';
  lastException.vector = vector;
  lastException.pc = cpu.opcodeAddress;
  fetchFrom(read(Size.Long, vector * 4), vector * 4);
  bus.idle(2);
  prefetch();
  const frameSize = vector === Vector.AddressError ? 14 : 6;
  bus.entered(vector, status & SUPERVISOR ? (registers[SP] + frameSize) | 0 : cpu.otherStack, site);
}

export function stackAndVector(vector: number, status: number, stackedPc: number): void {
  beginFrame(stackedPc);
  endFrame(status, stackedPc);
  takeVector(vector, status, cpu.opcodeAddress);
}

export function raise(vector: number, stackedPc: number): void {
  'out of line';
  stackAndVector(vector, enterSupervisor(), stackedPc);
}

/** An instruction that is not executed at all is not traced either. */
export function refuse(vector: Vector): void {
  cpu.traceDue = false;
  bus.idle(4);
  raise(vector, cpu.opcodeAddress);
}

/** Every interrupt is autovectored. */
export function interrupt(level: number): void {
  const status = enterSupervisor();
  const next = nextInstruction();
  cpu.interruptMask = level;
  bus.idle(6);
  beginFrame(next);
  bus.idle(8);
  endFrame(status, next);
  takeVector(Vector.Autovector + level, status, next);
}

/** An address error while this one is stacked halts the processor. */
export function raiseAddressError(): void {
  cpu.traceDue = false;
  try {
    const status = enterSupervisor();
    bus.idle(8);
    beginFrame(fault.pc);
    endFrame(status, fault.pc);
    registers[SP] -= 2;
    stackWord(0, cpu.opcode);
    beginFrame(fault.address);
    endFrame((cpu.opcode & 0xffe0) | fault.access, fault.address);
    takeVector(Vector.AddressError, status, cpu.opcodeAddress);
  } catch {
    cpu.halted = true;
    bus.alert();
  }
}
