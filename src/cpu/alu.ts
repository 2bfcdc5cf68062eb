/** What the arithmetic and logic instructions calculate, flags included. None of it takes time. */
import { bitsIn, unsigned } from './addressing.ts';
import { Size } from './operands.ts';
import { cpu } from './state.ts';

/** With its sign in bit 31 a value of any size is an int32, and what lay above its size is gone. */
const aligned = (size: Size, value: number) => value << (32 - bitsIn(size));
export const isNegative = (size: Size, value: number) => aligned(size, value) < 0;

export function setSignAndZero(size: Size, value: number): void {
  cpu.negative = isNegative(size, value);
  cpu.zero = aligned(size, value) === 0;
}

export function tested(size: Size, value: number): number {
  setSignAndZero(size, value);
  cpu.overflow = false;
  cpu.carry = false;
  return value;
}

export const and = (size: Size, source: number, target: number) => tested(size, target & source);
export const or = (size: Size, source: number, target: number) => tested(size, target | source);
export const eor = (size: Size, source: number, target: number) => tested(size, target ^ source);
export const not = (size: Size, _: number, target: number) => tested(size, ~target);
export const clear = (size: Size) => tested(size, 0);

export function add(size: Size, source: number, target: number): number {
  const result = (target + source) | 0;
  setSignAndZero(size, result);
  cpu.overflow = isNegative(size, (source ^ result) & (target ^ result));
  cpu.carry = aligned(size, result) >>> 0 < aligned(size, source) >>> 0;
  cpu.extend = cpu.carry;
  return result;
}

export function compare(size: Size, source: number, target: number): number {
  const result = (target - source) | 0;
  setSignAndZero(size, result);
  cpu.overflow = isNegative(size, (source ^ target) & (target ^ result));
  cpu.carry = aligned(size, target) >>> 0 < aligned(size, source) >>> 0;
  return result;
}

export function subtract(size: Size, source: number, target: number): number {
  const result = compare(size, source, target);
  cpu.extend = cpu.carry;
  return result;
}

/** The flags of one step of a multi-precision operation, in which zero can only be cleared. */
function chained(size: Size, result: number, carry: boolean, overflow: boolean): number {
  cpu.negative = isNegative(size, result);
  if (aligned(size, result) !== 0) cpu.zero = false;
  cpu.overflow = overflow;
  cpu.carry = carry;
  cpu.extend = carry;
  return result;
}

/** The carry out of each bit of a sum, and the borrow out of each bit of a difference. */
const carries = (source: number, target: number, sum: number) =>
  (source & target) | (~sum & (source | target));
const borrows = (source: number, target: number, difference: number) => carries(source, difference, target);

export function addExtended(size: Size, source: number, target: number): number {
  const result = (target + source + Number(cpu.extend)) | 0;
  const overflow = isNegative(size, (source ^ result) & (target ^ result));
  return chained(size, result, isNegative(size, carries(source, target, result)), overflow);
}

export function subtractExtended(size: Size, source: number, target: number): number {
  const result = (target - source - Number(cpu.extend)) | 0;
  const overflow = isNegative(size, (source ^ target) & (target ^ result));
  return chained(size, result, isNegative(size, borrows(source, target, result)), overflow);
}

/** Six for each digit whose top bit is set in `digits`. */
const decimalCorrection = (digits: number) => (digits & 0x88) - ((digits & 0x88) >> 2);

/** A binary sum, then a correction. The "undefined" overflow flag is that of the correction. */
export function addDecimal(size: Size, source: number, target: number): number {
  const sum = unsigned(size, source) + unsigned(size, target) + Number(cpu.extend);
  const binaryCarries = carries(source, target, sum);
  const aboveNine = (((sum + 0x66) ^ sum) & 0x110) >> 1;
  const result = sum + decimalCorrection(binaryCarries | aboveNine);
  return chained(
    size,
    result,
    isNegative(size, binaryCarries | (sum & ~result)),
    isNegative(size, ~sum & result),
  );
}

export function subtractDecimal(size: Size, source: number, target: number): number {
  const difference = unsigned(size, target) - unsigned(size, source) - Number(cpu.extend);
  const binaryBorrows = borrows(source, target, difference);
  const result = difference - decimalCorrection(binaryBorrows);
  const borrow = isNegative(size, binaryBorrows | (~difference & result));
  return chained(size, result, borrow, isNegative(size, difference & ~result));
}

export const negate = (size: Size, _: number, target: number) => subtract(size, target, 0);
export const negateExtended = (size: Size, _: number, target: number) => subtractExtended(size, target, 0);
export const negateDecimal = (size: Size, _: number, target: number) => subtractDecimal(size, target, 0);
