import { state } from '../core/declare.ts';
import { bus } from './bus.ts';
import { SUPERVISOR, TRACE } from './status.ts';

/** d0-d7, then a0-a7. */
export const registers = state('cpu.registers', new Int32Array(16));
export const A0 = 8;
export const SP = 15;

export const cpu = state('cpu', {
  /** The address of the word in `prefetched`. Between instructions that is two past the next opcode. */
  pc: 0,
  prefetched: 0,
  nextOpcode: 0,
  /** The instruction being executed, and its address. */
  opcode: 0,
  opcodeAddress: 0,

  extend: false,
  negative: false,
  zero: false,
  overflow: false,
  carry: false,
  interruptMask: 7,
  supervisor: true,
  tracing: false,
  /** The stack pointer of the mode that the processor is not in. */
  otherStack: 0,

  traceDue: false,
  waiting: false,
  halted: false,
  lastInterruptLevel: 0,
});

export const nextInstruction = () => (cpu.pc - 2) | 0;

function conditionCodes(): number {
  return (
    (Number(cpu.extend) << 4) |
    (Number(cpu.negative) << 3) |
    (Number(cpu.zero) << 2) |
    (Number(cpu.overflow) << 1) |
    Number(cpu.carry)
  );
}

export function setConditionCodes(bits: number): void {
  cpu.extend = (bits & 16) !== 0;
  cpu.negative = (bits & 8) !== 0;
  cpu.zero = (bits & 4) !== 0;
  cpu.overflow = (bits & 2) !== 0;
  cpu.carry = (bits & 1) !== 0;
}

export function statusRegister(): number {
  return (
    (Number(cpu.tracing) << 15) | (Number(cpu.supervisor) << 13) | (cpu.interruptMask << 8) | conditionCodes()
  );
}

export function setStatusRegister(bits: number): void {
  'out of line';
  setConditionCodes(bits);
  cpu.interruptMask = (bits >> 8) & 7;
  cpu.tracing = (bits & TRACE) !== 0;
  setSupervisor((bits & SUPERVISOR) !== 0);
  bus.alert();
}

export function setSupervisor(supervisor: boolean): void {
  if (supervisor === cpu.supervisor) return;
  const stack = registers[SP];
  registers[SP] = cpu.otherStack;
  cpu.otherStack = stack;
  cpu.supervisor = supervisor;
}

/** Conditions come in pairs, of which the odd one is the opposite of the even one. */
export function holds(condition: number): boolean {
  if (condition & 1) return !holds(condition - 1);
  switch (condition >> 1) {
    case 0:
      return true;
    case 1:
      return !cpu.carry && !cpu.zero;
    case 2:
      return !cpu.carry;
    case 3:
      return !cpu.zero;
    case 4:
      return !cpu.overflow;
    case 5:
      return !cpu.negative;
    case 6:
      return cpu.negative === cpu.overflow;
    default:
      return cpu.negative === cpu.overflow && !cpu.zero;
  }
}
