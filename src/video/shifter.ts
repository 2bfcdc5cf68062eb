/** Denise's bitplane shifters: they turn the words that arrive into a row of cells with a bit for each plane. */
import { Note } from '../chipset/notes.ts';
import { note } from '../chipset/probes.ts';
import { state } from '../core/declare.ts';
import { ROW_END, ROW_STRIDE } from './geometry.ts';
import { raster, row } from './raster.ts';

export const planeBits = state('shifter.planeBits', new Uint8Array(ROW_STRIDE));
export const planeQuads = new DataView(planeBits.buffer);

export const PLANES = [0, 1, 2, 3, 4, 5];
/** BPL1DAT to BPL6DAT, and their copies that wait for the shifters. */
export const planeData = state('shifter.planeData', new Int32Array(6));
const waiting = state('shifter.waiting', new Int32Array(6));

/** The planes that BPLCON1 delays together, as bits of a cell. */
const [ODD, EVEN] = [0b010101, 0b101010];
const BOTH = ODD | EVEN;

export const shifter = state('shifter', {
  hires: false,
  planes: 0,
  scroll: 0,
  /** The planes whose words wait to be loaded, and the first column not yet checked for that. */
  pending: 0,
  unchecked: 0,
  /** Sprites show only from the first word of a row on. */
  firstWordX: ROW_END,
  filled: false,
});

/** For each plane and each byte of it: its left and its right four pixels, as that plane's bit in four cells. */
const spread = PLANES.map((plane) =>
  [4, 0].map((shift) =>
    Int32Array.from({ length: 256 }, (_, byte) =>
      [0, 1, 2, 3].reduce(
        (quad, cell) => quad | (((byte >> (shift + 3 - cell)) & 1) << (8 * cell + plane)),
        0,
      ),
    ),
  ),
);

function putQuad(cell: number, group: number, quad: number): void {
  const kept = group === BOTH ? 0 : planeQuads.getInt32(cell, true) & ((BOTH ^ group) * 0x01010101);
  planeQuads.setInt32(cell, kept | quad, true);
}

function putWord(cell: number, group: number): void {
  'inline';
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (const plane of PLANES) {
    if (plane >= shifter.planes) break;
    if (!(group & (1 << plane))) continue;
    const [left, right] = spread[plane];
    const word = waiting[plane];
    first |= left[word >> 8];
    second |= right[word >> 8];
    third |= left[word & 0xff];
    fourth |= right[word & 0xff];
  }
  putQuad(cell, group, first);
  putQuad(cell + 4, group, second);
  putQuad(cell + 8, group, third);
  putQuad(cell + 12, group, fourth);
}

/** Doubles the group's bits in the `count` cells from `start`. */
function widen(start: number, count: number, group: number): void {
  'out of line';
  for (let index = 2 * count - 1; index > 0; index--) {
    planeBits[start + index] =
      (planeBits[start + index] & ~group) | (planeBits[start + (index >> 1)] & group);
  }
}

/** A word is loaded when the beam's low bits equal its delay, which counts lores pixels. */
function loadIfDue(group: number, delay: number, column: number): void {
  'inline';
  // Column 0 is slot $12, two past a multiple of eight.
  const at = shifter.unchecked + (((delay >> 1) - 2 - shifter.unchecked) & (shifter.hires ? 3 : 7));
  if (at > column) return;
  shifter.pending &= ~group;
  if (!raster.needsPlanes) return;
  const x = 4 * at + 2 + 2 * (delay & 1);
  if (shifter.hires && row.shift === 1) {
    row.shift = 0;
    if (shifter.filled) widen(0, (x >> 1) + 17, BOTH);
  }
  shifter.filled = true;
  note(Note.PlaneLoad, x, group & ((1 << shifter.planes) - 1), Number(shifter.hires));
  putWord(x >> row.shift, group);
  if (!shifter.hires && row.shift === 0) widen(x, 16, group);
}

/** Does the loads that fall in columns up to this one. */
export function shiftThrough(column: number): void {
  'inline';
  const oddDelay = shifter.scroll & 15;
  const evenDelay = shifter.scroll >> 4;
  if (shifter.pending === BOTH && oddDelay === evenDelay) loadIfDue(BOTH, oddDelay, column);
  else {
    if (shifter.pending & ODD) loadIfDue(ODD, oddDelay, column);
    if (shifter.pending & EVEN) loadIfDue(EVEN, evenDelay, column);
  }
  shifter.unchecked = column + 1;
}

/** The first plane's word sends all six on their way. */
export function sendPlaneData(column: number): void {
  'inline';
  shiftThrough(column);
  for (const plane of PLANES) waiting[plane] = planeData[plane];
  shifter.pending = BOTH;
  shifter.firstWordX = Math.min(shifter.firstWordX, 4 * column + 4);
}

export function setShifterPlanes(bplcon0: number, column: number): void {
  shiftThrough(column);
  shifter.planes = (bplcon0 >> 12) & 7;
}

/** The resolution changes in the column in which Agnus's fetches do. */
export function setShifterResolution(hires: boolean, column: number): void {
  shiftThrough(column - 1);
  shifter.hires = hires;
}

export function setScroll(bplcon1: number, column: number): void {
  shiftThrough(column);
  shifter.scroll = bplcon1 & 0xff;
}

export function clearShifterRow(): void {
  if (shifter.filled) planeBits.fill(0);
  shifter.filled = false;
  shifter.firstWordX = ROW_END;
  shifter.unchecked = 0;
  row.shift = 1;
}
