/**
 * Which pixels are of one ink: those of its colour, and those of its register. So a letter stays whole when the copper
 * shades it, and cannot be read when it has the colour of its paper.
 */
import type { Rect } from '../../base/geometry.ts';
import type { Picture } from '../../video/picture.ts';

const REGISTER_BITS = 8;
const REGISTER_MASK = (1 << REGISTER_BITS) - 1;
/** Stands for the colours and registers of an ink that has several. */
export const MIXED = (0x1000 << REGISTER_BITS) | REGISTER_MASK;

/** A picture in which each pixel has its colour and its register in one number. */
export interface Inked {
  readonly width: number;
  readonly height: number;
  readonly inks: Int32Array;
  readonly colours: Uint16Array;
}

export const registerOf = (ink: number) => ink & REGISTER_MASK;

/** 1 or 0, and without a branch, since a dithered picture would have each guessed wrong. */
export function sameInk(a: number, b: number): number {
  const difference = a ^ b;
  return ((difference - REGISTER_MASK - 1) | ((difference & REGISTER_MASK) - 1)) >>> 31;
}

export const isSameInk = (a: number, b: number) => sameInk(a, b) === 1;

/** The registers of `mixed` count as one ink. */
export function inked({ width, height, colours, registers }: Picture, mixed: readonly number[] = []): Inked {
  const inks = new Int32Array(colours.length);
  const mixedBits = mixed.reduce((bits, register) => bits | (1 << register), 0);
  for (let at = 0; at < inks.length; at++) {
    const register = registers[at];
    inks[at] = (mixedBits >> register) & 1 ? MIXED : (colours[at] << REGISTER_BITS) | register;
  }
  return { width, height, inks, colours };
}

/** The commonest first. */
export function inksIn(picture: Inked, { x, y, width, height }: Rect): number[] {
  const inks: number[] = [];
  const counts: number[] = [];
  for (let row = y; row < y + height; row++) {
    for (let at = row * picture.width + x; at < row * picture.width + x + width; at++) {
      let index = inks.indexOf(picture.inks[at]);
      if (index < 0) index = inks.push(picture.inks[at]) - 1;
      counts[index] = (counts[index] ?? 0) + 1;
    }
  }
  return inks.toSorted((a, b) => counts[inks.indexOf(b)] - counts[inks.indexOf(a)]);
}

/** The columns of a band of rows, with a bit for each pixel that has the ink. Each row is read `slant` further right. */
export function bandOf({ width, height, inks }: Inked, ink: number, top: number, slant: readonly number[]) {
  const columns = new Int32Array(width);
  for (let row = Math.max(0, -top); row < slant.length && top + row < height; row++) {
    const start = (top + row) * width + slant[row];
    const end = Math.min(width, width - slant[row]);
    for (let x = Math.max(0, -slant[row]); x < end; x++) columns[x] |= sameInk(inks[start + x], ink) << row;
  }
  return columns;
}
