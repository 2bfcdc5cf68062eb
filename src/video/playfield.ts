/** From plane bits to colours: the palette, extra half-brite, hold-and-modify and dual playfields. */
import { state } from '../core/declare.ts';
import { colourRegisters, colours, raster } from './raster.ts';
import { planeBits, planeQuads } from './shifter.ts';

/** The upper half is the lower at half brightness, where a sixth plane leads. */
export const palette = state('playfield.palette', new Int32Array(64));
export const playfield = state('playfield', { dual: false, ham: false, priorities: 0, heldColour: 0 });

const colourPairs = new DataView(colours.buffer);
const registerQuads = new DataView(colourRegisters.buffer);

export function setColour(register: number, value: number): void {
  palette[register] = value & 0xfff;
  palette[register + 32] = (value & 0xeee) >> 1;
}

/** The colour register that the planes select, and how many pairs of sprites come in front of it. */
function resolve(dual: boolean, bplcon2: number, bits: number): [register: number, depth: number] {
  const everyOther = (from: number) =>
    ((bits >> from) & 1) | ((bits >> (from + 1)) & 2) | ((bits >> (from + 2)) & 4);
  const first = { register: everyOther(0), depth: bplcon2 & 7 };
  const second = { register: everyOther(1) && everyOther(1) + 8, depth: (bplcon2 >> 3) & 7 };
  // Depths above four are not documented, but programs use what they do.
  if (!dual) return [second.depth > 4 && bits & 16 ? bits & 48 : bits, bits === 0 ? 4 : second.depth];
  const front = (bplcon2 & 0x40 ? [second, first] : [first, second]).find(({ register }) => register !== 0);
  return front ? [front.depth > 4 ? 0 : front.register, front.depth] : [0, 4];
}

const [registerTable, depthTable] = [0, 1].map((part) =>
  Uint8Array.from(
    { length: 1 << 14 },
    (_, key) => resolve(key >= 1 << 13, (key >> 6) & 0x7f, key & 63)[part],
  ),
);
const tableRow = () => (Number(playfield.dual) << 13) | (playfield.priorities << 6);

export const pairsInFront = (bits: number) => depthTable[tableRow() | bits];

export function paintCell(cell: number, register: number, colour: number): void {
  colourRegisters[raster.rowStart + cell] = register;
  colours[raster.rowStart + cell] = colour;
}

function paintQuad(at: number, registers: number, firstPair: number, secondPair: number): void {
  registerQuads.setInt32(at, registers, true);
  colourPairs.setInt32(2 * at, firstPair, true);
  colourPairs.setInt32(2 * at + 4, secondPair, true);
}

// Spans are painted from left to right, so one may run over into the next.

export function paintBorder(from: number, to: number): void {
  const pair = palette[0] * 0x10001;
  const end = raster.rowStart + to;
  for (let at = raster.rowStart + from; at < end; at += 4) paintQuad(at, 0, pair, pair);
  playfield.heldColour = palette[0];
}

const pairAt = (cell: number) => palette[planeBits[cell]] | (palette[planeBits[cell + 1]] << 16);

function paintPlain(from: number, to: number): void {
  const start = raster.rowStart;
  for (let cell = from; cell < to; cell += 4) {
    paintQuad(start + cell, planeQuads.getInt32(cell, true), pairAt(cell), pairAt(cell + 2));
  }
}

function paintResolved(from: number, to: number): void {
  const table = tableRow();
  for (let cell = from; cell < to; cell++) {
    const register = registerTable[table | planeBits[cell]];
    paintCell(cell, register, palette[register]);
  }
}

/** By the top two planes: what stays of the colour before, and where the other four planes go. */
const hamKeeps = Int32Array.of(0x000, 0xff0, 0x0ff, 0xf0f);
const hamPlaces = Int32Array.of(0x000, 0x001, 0x100, 0x010);

function paintHam(from: number, to: number): void {
  const table = tableRow();
  let colour = playfield.heldColour;
  for (let cell = from; cell < to; cell++) {
    const bits = planeBits[cell];
    const value = (playfield.dual ? registerTable[table | bits] : bits) & 15;
    const fromPalette = palette[value] & -Number(bits < 16);
    colour = (colour & hamKeeps[bits >> 4]) | (value * hamPlaces[bits >> 4]) | fromPalette;
    paintCell(cell, value, colour);
  }
  playfield.heldColour = colour;
}

export function paintPlayfield(from: number, to: number): void {
  if (playfield.ham) paintHam(from, to);
  else if (playfield.dual || (playfield.priorities & 0x38) > 0x20) paintResolved(from, to);
  else paintPlain(from, to);
}
