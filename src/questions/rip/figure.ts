/** A bob, a tile or a sprite, as colour numbers. It is kept once, with every palette that it has been seen in. */
import { crc32 } from 'node:zlib';
import type { Dimensions } from '../../base/geometry.ts';
import type { Image } from '../../formats/pictures/image.ts';
import { halfBrite, holdAndModify, COLOUR_REGISTERS } from '../../target/pictures/bitmap.ts';
import type { Colours } from './displays.ts';

/** In place of a colour's number. */
export const CLEAR = 0xff;

export interface Shape extends Dimensions {
  readonly pixels: Uint8Array;
  readonly isHam?: boolean;
}

export interface Figure extends Shape {
  readonly kind: 'bob' | 'tile' | 'sprite';
  readonly address: number;
  /** In which it was first drawn. */
  readonly frame: number;
  /** From a row of its source to the next, if the blitter drew it. */
  readonly pitch?: number;
  /** How often it was seen in each. */
  readonly palettes: Map<Colours, number>;
}

/** It leaves out the clear margins. Nothing, if the shape has nothing to show. */
function keyOf({ width, height, pixels }: Shape): string | undefined {
  if (pixels.every((pixel) => pixel === CLEAR) || pixels.every((pixel) => pixel === 0)) return undefined;
  const rows = Array.from({ length: height }, (_, y) => pixels.subarray(y * width, (y + 1) * width));
  const isShown = (pixel: number) => pixel !== CLEAR;
  const top = rows.findIndex((row) => row.some(isShown));
  const shown = rows.slice(top, rows.findLastIndex((row) => row.some(isShown)) + 1);
  const left = Math.min(...shown.map((row) => row.findIndex(isShown)).filter((x) => x >= 0));
  const right = Math.max(...shown.map((row) => row.findLastIndex(isShown)));
  return `${right - left} ${shown.reduce((sum, row) => crc32(row.subarray(left, right + 1), sum), 0)}`;
}

export const MOST_FIGURES = 10_000;

export class Figures {
  isFull = false;
  private readonly byKey = new Map<string, Figure>();

  get all(): Figure[] {
    return [...this.byKey.values()];
  }

  /** Returns the one that stands for it. */
  add(found: Omit<Figure, 'palettes'>): Figure | undefined {
    const key = keyOf(found);
    if (key === undefined) return undefined;
    this.isFull ||= !this.byKey.has(key) && this.byKey.size >= MOST_FIGURES;
    if (!this.byKey.has(key) && !this.isFull) this.byKey.set(key, { ...found, palettes: new Map() });
    return this.byKey.get(key);
  }
}

export function countPalette({ palettes }: Figure, colours: Colours): void {
  palettes.set(colours, (palettes.get(colours) ?? 0) + 1);
}

const colourOf = (colours: Colours, value: number) =>
  value < COLOUR_REGISTERS
    ? colours.charCodeAt(value)
    : halfBrite(colours.charCodeAt(value % COLOUR_REGISTERS));

/** The one that it had for longest. One that tells fewer of its colours apart, as in a fade, counts for less. */
function paletteOf({ pixels, palettes }: Figure): Colours {
  const used = [...new Set(pixels)].filter((value) => value !== CLEAR);
  const counts = new Map<string, { colours: Colours; score: number }>();
  for (const [colours, count] of palettes) {
    const own = used.map((value) => colourOf(colours, value));
    const entry = counts.get(own.join()) ?? { colours, score: 0 };
    entry.score += count * new Set(own.filter((colour) => colour !== 0)).size ** 2;
    counts.set(own.join(), entry);
  }
  return [...counts.values()].sort((a, b) => b.score - a.score).at(0)?.colours ?? '';
}

export function imageOf(figure: Figure): Image {
  const { width, height, pixels, isHam } = figure;
  const palette = paletteOf(figure);
  const table = Array.from({ length: 2 * COLOUR_REGISTERS }, (_, value) => colourOf(palette, value));
  const values = pixels.map((value) => (value === CLEAR ? 0 : value));
  const colours = isHam
    ? holdAndModify(values, width, table)
    : Uint16Array.from(values, (value) => table[value]);
  return { width, height, colours, isClear: (at) => pixels[at] === CLEAR };
}
