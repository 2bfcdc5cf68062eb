/** Instructions on single bits and truth values. */
import { bitsIn, inMemory, locate, modify, readAt, readOperand, type Calculation } from '../addressing.ts';
import { tested } from '../alu.ts';
import { bus } from '../bus.ts';
import { prefetch, writeBack } from '../cycles.ts';
import { Mode, Size } from '../operands.ts';
import { cpu, holds } from '../state.ts';
import type { Variant } from '../variants.ts';

function probe(size: Size, bit: number, value: number): number {
  const mask = 1 << (bit & (bitsIn(size) - 1));
  cpu.zero = (value & mask) === 0;
  return mask;
}

export const flipBit = (size: Size, bit: number, value: number) => value ^ probe(size, bit, value);
export const clearBit = (size: Size, bit: number, value: number) => value & ~probe(size, bit, value);
export const setBit = (size: Size, bit: number, value: number) => value | probe(size, bit, value);

const sizeOf = (mode: Mode) => (mode === Mode.DataRegister ? Size.Long : Size.Byte);

export function testBit({ operands: [source, target] }: Variant): void {
  const size = sizeOf(target.mode);
  probe(size, readOperand(Size.Byte, source), readOperand(size, target));
  prefetch();
  if (!inMemory(target.mode)) bus.idle(2);
}

export function changeBit(calculate: Calculation, { operands: [source, target] }: Variant): void {
  const bit = readOperand(Size.Byte, source);
  modify(sizeOf(target.mode), target, calculate, bit);
  if (target.mode === Mode.DataRegister) bus.idle((calculate === clearBit ? 4 : 2) + (bit & 16 ? 2 : 0));
}

/** For instructions that read their target only to ignore it. */
export const replace = (_: Size, source: number) => source;

export function setIf({ condition, operands: [target] }: Variant): void {
  const truth = holds(condition);
  modify(Size.Byte, target, replace, truth ? 0xff : 0);
  if (target.mode === Mode.DataRegister && truth) bus.idle(2);
}

const markTested = (size: Size, _: number, value: number) => tested(size, value) | 0x80;

/** In memory the read and the write are one ten-cycle bus cycle, with the prefetch after it. */
export function testAndSet({ size, operands: [target] }: Variant): void {
  if (target.mode === Mode.DataRegister) return modify(size, target, markTested, 0);
  const address = locate(size, target);
  const result = markTested(size, 0, readAt(size, target, address));
  bus.idle(2);
  writeBack(size, address, result);
  prefetch();
}
