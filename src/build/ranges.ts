/** The least and the greatest value that JavaScript can give an integer expression. */

export interface Range {
  readonly low: number;
  readonly high: number;
}

export const between = (low: number, high: number): Range => ({ low, high });
export const BIT = between(0, 1);
export const INT32 = between(-(2 ** 31), 2 ** 31 - 1);
export const UINT32 = between(0, 2 ** 32 - 1);
/** Beyond this JavaScript rounds. */
export const EXACT = between(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

export const isWithin = (inner: Range, outer: Range) => inner.low >= outer.low && inner.high <= outer.high;
export const includes = ({ low, high }: Range, value: number) => low <= value && value <= high;
export const isInt32 = (value: unknown) => Number.isInteger(value) && includes(INT32, value as number);
export const union = (a: Range, b: Range) => between(Math.min(a.low, b.low), Math.max(a.high, b.high));
export const magnitude = ({ low, high }: Range) => Math.max(-low, high);
/** What is left after taking the low 32 bits as signed or as unsigned. */
export const wrapped = (range: Range, into = INT32) => (isWithin(range, into) ? range : into);

export const sum = (a: Range, b: Range) => between(a.low + b.low, a.high + b.high);
export const difference = (a: Range, b: Range) => between(a.low - b.high, a.high - b.low);

export function product(a: Range, b: Range): Range {
  const corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
  return between(Math.min(...corners), Math.max(...corners));
}

/** From zero to the range's ends. */
const shrunk = (range: Range) => union(range, between(0, 0));

export const quotient = (a: Range, b: Range) =>
  b.low >= 0 ? shrunk(a) : between(-magnitude(a), magnitude(a));

export function remainder(a: Range, b: Range): Range {
  const largest = magnitude(b) - 1;
  return between(Math.max(shrunk(a).low, -largest), Math.min(shrunk(a).high, largest));
}

export function commonBits(a: Range, b: Range): Range {
  const masks = [wrapped(a), wrapped(b)].filter(({ low }) => low >= 0);
  return masks.length > 0 ? between(0, Math.min(...masks.map(({ high }) => high))) : INT32;
}

export function mergedBits(a: Range, b: Range): Range {
  const { low, high } = union(wrapped(a), wrapped(b));
  return low < 0 ? INT32 : between(0, 2 ** (32 - Math.clz32(high)) - 1);
}

/** What a shift multiplies or divides by, if its count is known. */
const factorOf = ({ low, high }: Range) => (low === high ? 2 ** (low & 31) : undefined);

export function shiftedLeft(range: Range, count: Range): Range {
  const factor = factorOf(count);
  return factor ? wrapped(between(range.low * factor, range.high * factor)) : INT32;
}

export function shiftedRight(range: Range, count: Range): Range {
  const factor = factorOf(count);
  return factor ? between(Math.floor(range.low / factor), Math.floor(range.high / factor)) : shrunk(range);
}
