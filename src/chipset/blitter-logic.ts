/** The blitter's registers, and what it calculates for one word of an area or one dot of a line. */
import { several, state } from '../core/declare.ts';

export const channels = state(
  'blitter.channels',
  several(4, () => ({ pointer: 0, modulo: 0, data: 0 })),
);
/** In the order of their registers. */
export const [C, B, A, D] = channels;
export type BlitterChannel = typeof A;

export const logic = state('blitter.logic', {
  control0: 0,
  control1: 0,
  firstMask: 0,
  lastMask: 0,
  previousA: 0,
  previousB: 0,
  shiftedB: 0,
  fillCarry: 0,
  rowHasDot: false,
  allZero: false,
});

export enum Control0 {
  UseD = 0x100,
  UseC = 0x200,
  UseB = 0x400,
  UseA = 0x800,
}

export enum Control1 {
  Line = 0x01,
  Descending = 0x02,
  FillCarry = 0x04,
  InclusiveFill = 0x08,
  ExclusiveFill = 0x10,
}

/** BLTCON1 in line mode. */
enum LineControl {
  OneDot = 0x02,
  MajorBackwards = 0x04,
  MinorBackwards = 0x08,
  MajorIsX = 0x10,
  Sign = 0x40,
}
export const FILL = Control1.InclusiveFill | Control1.ExclusiveFill;

const term = (bit: number) => -((logic.control0 >> bit) & 1);
const choose = (selector: number, ifSet: number, ifClear: number) => ifClear ^ (selector & (ifSet ^ ifClear));
const twoTerms = (low: number, c: number) => choose(c, term(low + 1), term(low));
const fourTerms = (low: number, b: number, c: number) => choose(b, twoTerms(low + 2, c), twoTerms(low, c));
const minterm = (a: number, b: number, c: number) =>
  choose(a, fourTerms(4, b, c), fourTerms(0, b, c)) & 0xffff;

function shift(previous: number, word: number, control: number): number {
  const count = control >> 12;
  const pair =
    logic.control1 & Control1.Descending
      ? ((word << 16) | previous) >> (16 - count)
      : ((previous << 16) | word) >> count;
  return pair & 0xffff;
}

/** B is shifted when it is loaded, by DMA or by a write. A is shifted afresh for every word. */
export function loadB(word: number): void {
  B.data = word;
  logic.shiftedB = shift(logic.previousB, word, logic.control1);
  logic.previousB = word;
}

/** A bit is inside if the ones at and to the right of it are odd in number. */
function fill(word: number): number {
  let inside = word ^ logic.fillCarry;
  inside ^= inside << 1;
  inside ^= inside << 2;
  inside ^= inside << 4;
  inside ^= inside << 8;
  logic.fillCarry = (inside >> 15) & 1;
  return (logic.control1 & Control1.ExclusiveFill ? inside : inside | word) & 0xffff;
}

function output(word: number): void {
  D.data = word;
  if (word !== 0) logic.allZero = false;
}

export function calculateWord(startsRow: boolean, endsRow: boolean): void {
  let a = A.data;
  if (startsRow) {
    a &= logic.firstMask;
    logic.fillCarry = logic.control1 & Control1.FillCarry ? 1 : 0;
  }
  if (endsRow) a &= logic.lastMask;
  const word = minterm(shift(logic.previousA, a, logic.control0), logic.shiftedB, C.data);
  logic.previousA = a;
  output(logic.control1 & FILL ? fill(word) : word);
}

/** The dot's place within its word is A's shift count. */
function stepX(backwards: boolean): void {
  const moved = logic.control0 + (backwards ? -0x1000 : 0x1000);
  logic.control0 = moved & 0xffff;
  C.pointer += (moved >> 16) * 2;
}

function stepY(backwards: boolean): void {
  C.pointer += backwards ? -C.modulo : C.modulo;
  logic.rowHasDot = false;
}

/** Bresenham's step, with the error term in A's pointer. Returns whether the dot is to be written. */
export function calculateDot(): boolean {
  const control = logic.control1;
  output(
    minterm((A.data & logic.firstMask) >> (logic.control0 >> 12), -((B.data >> (control >> 12)) & 1), C.data),
  );
  const wanted = !(control & LineControl.OneDot && logic.rowHasDot);
  logic.rowHasDot = true;

  const straight = (control & LineControl.Sign) !== 0;
  const majorBackwards = (control & LineControl.MajorBackwards) !== 0;
  const minorBackwards = (control & LineControl.MinorBackwards) !== 0;
  if (control & LineControl.MajorIsX) {
    stepX(majorBackwards);
    if (!straight) stepY(minorBackwards);
  } else {
    stepY(majorBackwards);
    if (!straight) stepX(minorBackwards);
  }
  if (logic.control0 & Control0.UseA) A.pointer += straight ? B.modulo : A.modulo;
  const nextTextureBit = (control - 0x1000) & 0xffff;
  logic.control1 = (nextTextureBit & ~LineControl.Sign) | (A.pointer & 0x8000 ? LineControl.Sign : 0);
  return wanted;
}
