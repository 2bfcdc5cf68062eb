/** Shifts and rotates. Each calculation takes a count from 0 to 63 as its source. */
import { bitsIn, modify, readOperand, signed, unsigned, type Calculation } from '../addressing.ts';
import { isNegative, setSignAndZero } from '../alu.ts';
import { bus } from '../bus.ts';
import { Size } from '../operands.ts';
import { cpu } from '../state.ts';
import type { Variant } from '../variants.ts';

// The host's shifts take their count modulo 32.
const left = (value: number, count: number) => (count > 31 ? 0 : value << count);
const right = (value: number, count: number) => (count > 31 ? 0 : (value >>> count) | 0);

function rotated(size: Size, result: number, carry: boolean): number {
  setSignAndZero(size, result);
  cpu.overflow = false;
  cpu.carry = carry;
  return result;
}

function shifted(size: Size, result: number, lastOut: boolean): number {
  cpu.extend = lastOut;
  return rotated(size, result, lastOut);
}

export function lsl(size: Size, count: number, value: number): number {
  if (count === 0) return rotated(size, value, false);
  const oneShort = left(value, count - 1);
  return shifted(size, oneShort << 1, isNegative(size, oneShort));
}

export function lsr(size: Size, count: number, value: number): number {
  if (count === 0) return rotated(size, value, false);
  const oneShort = right(unsigned(size, value), count - 1);
  return shifted(size, oneShort >>> 1, (oneShort & 1) !== 0);
}

export function asl(size: Size, count: number, value: number): number {
  const result = lsl(size, count, value);
  // The sign changed on the way if shifting back does not give the value again.
  cpu.overflow = signed(size, result) >> Math.min(count, 31) !== signed(size, value);
  return result;
}

export function asr(size: Size, count: number, value: number): number {
  if (count === 0) return rotated(size, value, false);
  const oneShort = signed(size, value) >> Math.min(count - 1, 31);
  return shifted(size, oneShort >> 1, (oneShort & 1) !== 0);
}

function turnLeft(size: Size, count: number, value: number): number {
  const last = bitsIn(size) - 1;
  return (value << (count & last)) | (unsigned(size, value) >>> (-count & last));
}

export function rol(size: Size, count: number, value: number): number {
  const result = turnLeft(size, count, value);
  return rotated(size, result, count !== 0 && (result & 1) !== 0);
}

export function ror(size: Size, count: number, value: number): number {
  const result = turnLeft(size, -count, value);
  return rotated(size, result, count !== 0 && isNegative(size, result));
}

/** The extend flag is one more bit of the ring. */
export function roxl(size: Size, count: number, value: number): number {
  const ring = bitsIn(size) + 1;
  const steps = count % ring;
  if (steps === 0) return rotated(size, value, cpu.extend);
  const result =
    left(value, steps) | (Number(cpu.extend) << (steps - 1)) | right(unsigned(size, value), ring - steps);
  return shifted(size, result, isNegative(size, value << (steps - 1)));
}

export function roxr(size: Size, count: number, value: number): number {
  const ring = bitsIn(size) + 1;
  return roxl(size, ring - (count % ring), value);
}

export function shift(calculate: Calculation, { size, operands }: Variant): void {
  if (operands.length === 1) return modify(size, operands[0], calculate, 1);
  const count = readOperand(size, operands[0]) & 63;
  modify(size, operands[1], calculate, count);
  bus.idle((size === Size.Long ? 4 : 2) + 2 * count);
}
