/** The status register, privileged instructions and traps. */
import { fieldOf, modify, readOperand, registerOf, signed, type Calculation } from '../addressing.ts';
import { isNegative, tested } from '../alu.ts';
import { bus } from '../bus.ts';
import { jump, nextWord, prefetch } from '../cycles.ts';
import { enterSupervisor, raise, refuse, stackAndVector, Vector } from '../exceptions.ts';
import { Mode, Size, type Operand } from '../operands.ts';
import {
  cpu,
  nextInstruction,
  registers,
  setConditionCodes,
  setStatusRegister,
  statusRegister,
} from '../state.ts';
import type { Variant } from '../variants.ts';
import { replace } from './bits.ts';

export function privileged(execute: () => void): void {
  if (cpu.supervisor) execute();
  else refuse(Vector.Privilege);
}

/** The queue is fetched again, since the address space may have changed. */
function setStatus(target: Operand, value: number): void {
  if (target.mode === Mode.StatusRegister) setStatusRegister(value);
  else setConditionCodes(value);
  jump(cpu.pc, cpu.pc);
}

export function logicOnStatus(calculate: Calculation, { operands: [, target] }: Variant): void {
  const result = calculate(Size.Word, nextWord(), statusRegister());
  bus.idle(8);
  setStatus(target, result);
}

export function moveToStatus({ size, operands: [source, target] }: Variant): void {
  const value = readOperand(size, source);
  bus.idle(4);
  setStatus(target, value);
}

export function moveFromStatus({ size, operands: [, target] }: Variant): void {
  modify(size, target, replace, statusRegister(), true);
  if (target.mode === Mode.DataRegister) bus.idle(2);
}

export function moveUserStack({ operands: [source, target] }: Variant): void {
  if (target.mode === Mode.UserStackPointer) cpu.otherStack = registers[registerOf(source)];
  else registers[registerOf(target)] = cpu.otherStack;
  prefetch();
}

export function stop(): void {
  setStatusRegister(cpu.prefetched);
  // Nothing is fetched: the exception that ends the wait refills the queue.
  cpu.pc = (cpu.pc + 4) | 0;
  cpu.waiting = true;
  bus.idle(4);
}

export function reset(): void {
  bus.idle(128);
  prefetch();
  bus.resetDevices();
}

export function trap({ operands: [number] }: Variant): void {
  bus.idle(4);
  raise(Vector.Trap + fieldOf(number), cpu.pc);
}

export function trapOnOverflow(): void {
  if (!cpu.overflow) return prefetch();
  // The prefetch still happens, but already in supervisor mode.
  const status = enterSupervisor();
  prefetch();
  stackAndVector(Vector.Overflow, status, nextInstruction());
}

export function checkBounds({ size, operands: [source, target] }: Variant): void {
  const bound = signed(size, readOperand(size, source));
  const value = tested(size, signed(size, registers[registerOf(target)]));
  if (value > bound || value < 0) {
    // The first test also fires when a negative value overflows the subtraction.
    bus.idle(value > bound || isNegative(size, bound - value) ? 8 : 10);
    return raise(Vector.Check, cpu.pc);
  }
  bus.idle(6);
  prefetch();
}
