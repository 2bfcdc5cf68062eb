/** Denise's eight sprite shifters, and how their pixels mix with the playfield's. */
import { Note } from '../chipset/notes.ts';
import { note } from '../chipset/probes.ts';
import { several, state } from '../core/declare.ts';
import { lowestBit } from '../core/integers.ts';
import { collideSprites } from './collisions.ts';
import { colourOf, paintCell, pairsInFront } from './playfield.ts';
import { ROW_END, ROW_STRIDE } from './geometry.ts';
import { raster, row } from './raster.ts';
import { planeBits, shifter } from './shifter.ts';

/** Not even the line before the first. */
const NO_LINE = -2;

export const sprites = state(
  'sprites',
  several(8, () => ({
    /** The beam count at which it starts. */
    count: 0,
    attached: false,
    dataA: 0,
    dataB: 0,
    /** Where it last began to show, and the last line that it has reached since. */
    originX: 0,
    originLine: -1,
    latestLine: NO_LINE,
  })),
);

/** Two bits for each sprite, in a cell for each lores pixel. */
const cells = state('sprites.cells', new Uint16Array(ROW_STRIDE / 2));
/** A bit for each armed sprite, and the cells that are in use. */
const layer = state('sprites.layer', { armed: 0, from: ROW_END, to: 0 });

/** `offset` is from SPR0POS. */
export function setSpriteRegister(offset: number, value: number): void {
  const index = offset >> 3;
  const sprite = sprites[index];
  switch (offset & 6) {
    case 0:
      sprite.count = (sprite.count & 1) | ((value & 0xff) << 1);
      break;
    case 2:
      sprite.count = (sprite.count & ~1) | (value & 1);
      sprite.attached = (value & 0x80) !== 0;
      layer.armed &= ~(1 << index);
      break;
    case 4:
      sprite.dataA = value;
      layer.armed |= 1 << index;
      break;
    default:
      sprite.dataB = value;
  }
}

/** In a new field a sprite begins anew, even on the line where it last ended. */
export function forgetSpriteLines(): void {
  for (const sprite of sprites) sprite.latestLine = NO_LINE;
}

function load(index: number, x: number): void {
  const sprite = sprites[index];
  if (row.line !== sprite.latestLine + 1 && row.line !== sprite.latestLine) {
    sprite.originX = x;
    sprite.originLine = row.line;
  }
  sprite.latestLine = row.line;
  note(Note.SpriteLoad, x, index, 0);

  const first = x >> 1;
  const others = ~(3 << (2 * index));
  for (let pixel = 0; pixel < 16; pixel++) {
    const bits = ((sprite.dataA >> (15 - pixel)) & 1) | (((sprite.dataB >> (15 - pixel)) & 1) << 1);
    cells[first + pixel] = (cells[first + pixel] & others) | (bits << (2 * index));
  }
  layer.from = Math.min(layer.from, first);
  layer.to = Math.max(layer.to, first + 16);
}

/** An armed sprite starts shifting one pixel after the beam has met its count. */
export function startSprites(from: number, to: number): void {
  for (let armed = layer.armed; armed !== 0; armed &= armed - 1) {
    const index = lowestBit(armed);
    const x = 2 * (sprites[index].count - 0x23);
    if (x >= from && x < to) load(index, x);
  }
}

function mix(cell: number, spriteCell: number): void {
  collideSprites(spriteCell, planeBits[cell]);
  if (!raster.drawing) return;
  const pair = lowestBit(spriteCell) >> 2;
  if (pair >= pairsInFront(planeBits[cell])) return;
  const bits = (spriteCell >> (4 * pair)) & 15;
  const register =
    16 + (sprites[2 * pair + 1].attached ? bits : 4 * pair + (bits & 3 ? bits & 3 : bits >> 2));
  paintCell(cell, register, colourOf(register));
  note(
    Note.SpritePixel,
    cell << row.shift,
    2 * pair + Number((bits & 3) === 0),
    Number(sprites[2 * pair + 1].attached),
  );
}

export function paintSprites(from: number, to: number): void {
  const end = Math.min(to >> 1, layer.to);
  for (let pixel = Math.max(Math.max(from, shifter.firstWordX) >> 1, layer.from); pixel < end; pixel++) {
    if (cells[pixel] === 0) continue;
    for (let cell = (2 * pixel) >> row.shift; cell < (2 * pixel + 2) >> row.shift; cell++)
      mix(cell, cells[pixel]);
  }
}

export function clearSpriteRow(): void {
  for (let pixel = layer.from; pixel < layer.to; pixel++) cells[pixel] = 0;
  layer.from = ROW_END;
  layer.to = 0;
}
