/** Any part of the guest's memory, read as bitplanes. */
import type { Dimensions } from '../../base/geometry.ts';
import { hex } from '../../base/numbers.ts';
import type { Machine } from '../../machine/machine.ts';
import { colourAddress } from '../../machine/named-registers.ts';
import { Register } from '../../signals/registers.ts';
import type { Picture } from '../../video/picture.ts';

/**
 * What follows a plane's first word: the rest of that plane, the rest of its row, or the next plane's first word.
 * A `sprite` has two planes word by word, and further ones are those of the sprite that is attached to it.
 */
export const layouts = ['separate', 'interleaved', 'words', 'sprite'] as const;
export type PlaneLayout = (typeof layouts)[number];

export interface Planes extends Dimensions {
  readonly address: number;
  /** 1 by default. */
  readonly planes?: number;
  readonly layout?: PlaneLayout;
  /** Bytes to skip after each row of each plane. A row is whole words. */
  readonly modulo?: number;
  /** Bytes from one plane to the next, or from a sprite to the next, where the layout's own distance is not the right one. */
  readonly stride?: number;
  /** Bytes from the first plane to each of the others, where they lie unevenly. */
  readonly offsets?: readonly number[];
}

/** The colour registers, a ramp from black to white, the address of a table of $RGB words, or such words. */
export type Palette = 'registers' | 'grey' | number | readonly number[];

export interface Bitmap extends Planes {
  readonly palette?: Palette;
  /** Hold-and-modify, in which the fifth and sixth planes say what the first four mean. */
  readonly mode?: 'ham';
}

export const MAX_PLANES = 8;
export const MAX_SIDE = 2048;
export const COLOUR_REGISTERS = 32;
const HALF_BRITE_PLANES = 6;
const SPRITE_CONTROL_BYTES = 4;
const FIRST_SPRITE_COLOUR = 16;

/** A row is whole words. */
export const rowBytes = (width: number) => Math.ceil(width / 16) * 2;

/** In bytes: from a word to the next in its row, to the one below it, and to the same one in the next plane. */
export function distances({ width, height, planes = 1, layout = 'separate', modulo = 0, stride }: Planes) {
  const row = rowBytes(width) + modulo;
  if (layout === 'sprite') return { word: 4, row: 2 * row, plane: 2 };
  const plane = { separate: row * height, interleaved: row, words: 2 }[layout];
  return {
    word: layout === 'words' ? 2 * planes : 2,
    row: layout === 'separate' ? row : row * planes,
    plane: stride ?? plane,
  };
}

/** Unless it is told otherwise, an attached sprite follows the words that end the first, and its own control words. */
function planeOffset(bitmap: Planes, plane: number): number {
  const { layout, stride, height, offsets } = bitmap;
  const distance = distances(bitmap);
  if (layout !== 'sprite') return offsets?.[plane - 1] ?? plane * distance.plane;
  const apart = stride ?? height * distance.row + 2 * SPRITE_CONTROL_BYTES;
  return offsets?.[plane - 1] ?? (plane >> 1) * apart + (plane & 1) * distance.plane;
}

/** From live memory, one byte a pixel, with the first plane in bit 0. */
export function readPlanes(machine: Pick<Machine, 'peek'>, bitmap: Planes): Uint8Array {
  const { address, width, height, planes = 1 } = bitmap;
  const distance = distances(bitmap);
  const pixels = new Uint8Array(width * height);
  for (let plane = 0; plane < planes; plane++) {
    const start = address + planeOffset(bitmap, plane);
    for (let y = 0; y < height; y++) {
      const row = start + y * distance.row;
      for (let left = 0; left < width; left += 16) {
        let word = machine.peek(row + (left / 16) * distance.word, 2) << 16;
        for (let x = left; word !== 0 && x < width; x++, word <<= 1) {
          pixels[y * width + x] |= (word >>> 31) << plane;
        }
      }
    }
  }
  return pixels;
}

/** One plane is more often a mask or a font than a picture, and more than six have no registers. */
export function paletteOf({ planes = 1, layout, palette }: Bitmap): Palette {
  if (layout === 'sprite') return palette ?? colourAddress(FIRST_SPRITE_COLOUR);
  return palette ?? (planes === 1 || planes > HALF_BRITE_PLANES ? 'grey' : 'registers');
}

export const halfBrite = (colour: number) => (colour >> 1) & 0x777;

function colourOf(machine: Machine, palette: Palette, value: number, values: number): number {
  if (palette === 'grey') return Math.round((15 * value) / (values - 1)) * 0x111;
  if (typeof palette === 'number') return machine.peek(palette + 2 * value, 2) & 0xfff;
  const register = value % COLOUR_REGISTERS;
  const listed = palette === 'registers' ? undefined : palette.at(register);
  const colour = listed ?? machine.chips.customRegister(Register.COLOR00 + 2 * register) & 0xfff;
  return value & COLOUR_REGISTERS ? halfBrite(colour) : colour;
}

/** Where in $RGB a value goes that modifies blue, red or green. */
const HAM_SHIFTS = [undefined, 0, 8, 4];

export function holdAndModify(values: Uint8Array, width: number, table: readonly number[]): Uint16Array {
  let colour = 0;
  return new Uint16Array(values).map((value, at) => {
    const shift = HAM_SHIFTS[value >> 4];
    const held = at % width === 0 ? table[0] : colour;
    colour = shift === undefined ? table[value] : (held & ~(15 << shift)) | ((value & 15) << shift);
    return colour;
  });
}

export function bitmapPicture(machine: Machine, bitmap: Bitmap): Picture & { readonly isMask: boolean } {
  const { width, height, planes = 1 } = bitmap;
  const values = 1 << planes;
  const table = Array.from({ length: values }, (_, at) => colourOf(machine, paletteOf(bitmap), at, values));
  const registers = readPlanes(machine, bitmap);
  const colours =
    bitmap.mode === 'ham'
      ? holdAndModify(registers, width, table)
      : new Uint16Array(registers).map((value) => table[value]);
  const isMask = planes === 1 && paletteOf(bitmap) === 'grey';
  return { width, height, colours, registers, hires: false, woven: false, isMask };
}

function describePalette(palette?: Palette): string | undefined {
  if (typeof palette === 'object') return palette.map((colour) => hex(colour, 3)).join(':');
  return typeof palette === 'number' ? hex(palette) : palette;
}

/** What follows the address in the `bitmap` command that shows it. */
export function describeBitmap(bitmap: Bitmap): string {
  const { width, height, planes, layout, modulo, stride, offsets, mode, palette } = bitmap;
  const options = {
    planes,
    layout,
    modulo,
    stride,
    offsets: offsets?.join(':'),
    mode,
    palette: describePalette(palette),
  };
  const given = Object.entries(options).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${value}`,
  );
  return [`${width}x${height}`, ...given].join(' ');
}
