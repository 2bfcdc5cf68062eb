import {
  inMemory,
  modify,
  readOperand,
  registerOf,
  signed,
  stepForward,
  strideOf,
  type Calculation,
} from '../addressing.ts';
import { compare, negateDecimal, tested } from '../alu.ts';
import { bus, Space } from '../bus.ts';
import { prefetch, read, requireEven, writeBack } from '../cycles.ts';
import { Mode, Size, type Operand } from '../operands.ts';
import { registers } from '../state.ts';
import type { Variant } from '../variants.ts';

/** The ALU is 16 bits wide. Part of a long's second pass hides behind the reading of a memory operand. */
const secondPass = (source: Operand) => (inMemory(source.mode) ? 2 : 4);

/** ADD, SUB, AND, OR and EOR, with their immediate and quick forms. */
export function binary(
  calculate: Calculation,
  { operation, size, operands: [source, target] }: Variant,
): void {
  modify(size, target, calculate, readOperand(size, source), operation === 'addi' || operation === 'subi');
  if (size === Size.Long && target.mode === Mode.DataRegister) bus.idle(secondPass(source));
}

/** NEG, NEGX, NBCD, NOT and CLR, which reads its operand like the others. */
export function unary(calculate: Calculation, { size, operands: [target] }: Variant): void {
  modify(size, target, calculate, 0);
  if (target.mode === Mode.DataRegister && (size === Size.Long || calculate === negateDecimal)) bus.idle(2);
}

/** ADDA, SUBA, and ADDQ and SUBQ on an address register: always 32 bits, and no flags. */
export function adjustAddress(direction: number, { size, operands: [source, target] }: Variant): void {
  const amount = signed(size, readOperand(size, source));
  registers[registerOf(target)] += direction * amount;
  prefetch();
  bus.idle(size === Size.Long ? secondPass(source) : 4);
}

export function comparison({ size, operands: [source, target] }: Variant): void {
  const value = readOperand(size, source);
  const wide = target.mode === Mode.AddressRegister;
  if (wide) compare(Size.Long, signed(size, value), registers[registerOf(target)]);
  else compare(size, value, readOperand(size, target));
  prefetch();
  if (wide || (size === Size.Long && target.mode === Mode.DataRegister)) bus.idle(2);
}

export function compareMemory({ size, operands: [source, target] }: Variant): void {
  const from = registerOf(source);
  const address = registers[from];
  // The source register steps a word at a time, and before each read.
  registers[from] += size === Size.Long ? 2 : strideOf(size, from);
  const value = read(size, address, 2);
  if (size === Size.Long) registers[from] += 2;
  bus.sampleInterrupts(0);
  const other = read(size, registers[registerOf(target)], 2);
  stepForward(size, target);
  compare(size, value, other);
  prefetch(false);
}

export function test({ size, operands: [source] }: Variant): void {
  tested(size, readOperand(size, source));
  prefetch();
}

/** A long comes low word first, and its register steps only once that has been read. */
function readBackwards(size: Size, index: number): number {
  if (size !== Size.Long) {
    registers[index] -= strideOf(size, index);
    return read(size, registers[index], 2);
  }
  requireEven((registers[index] - 2) | 0, Space.Data, false, 2);
  registers[index] -= 4;
  const low = bus.read(Size.Word, registers[index] + 2, Space.Data);
  return (bus.read(Size.Word, registers[index], Space.Data) << 16) | low;
}

/** ADDX, SUBX, ABCD and SBCD. */
export function multiPrecision(calculate: Calculation, decimal: boolean, variant: Variant): void {
  const {
    size,
    operands: [source, target],
  } = variant;
  if (target.mode === Mode.DataRegister) {
    binary(calculate, variant);
    if (decimal) bus.idle(2);
    return;
  }
  bus.idle(2);
  const value = readBackwards(size, registerOf(source));
  bus.sampleInterrupts(0);
  const result = calculate(size, value, readBackwards(size, registerOf(target)));
  const address = registers[registerOf(target)];
  if (size === Size.Long) writeBack(Size.Word, address + 2, result, true);
  prefetch(false);
  if (size === Size.Long) writeBack(Size.Word, address, result >>> 16);
  else writeBack(size, address, result);
}
