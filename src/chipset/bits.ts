/** Conventions that the custom registers share. */

/** Bit 15 says whether the other ones set or clear. */
export const setOrClear = (bits: number, value: number) =>
  value & 0x8000 ? bits | (value & 0x7fff) : bits & ~value;

/** Pointers are written a half at a time, and are always even. */
export const withHalf = (pointer: number, high: boolean, value: number) =>
  high ? (pointer & 0xffff) | (value << 16) : (pointer & ~0xffff) | (value & 0xfffe);

export const modulo = (value: number) => ((value & 0xfffe) << 16) >> 16;
