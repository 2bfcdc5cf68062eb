/** From a word of each plane to a byte for each of their sixteen pixels. */
import { and, equal, everyWord, LANES, load, minus, plus, shuffle, type Lanes } from '../core/lanes.ts';

/** A word's bytes lie in a vector by turns, the low one first. These pick a pixel from each. */
const pixelBits = Uint8Array.from({ length: LANES }, (_, lane) => 0x80 >> (lane >> 1));

/** Shifts each cell up, and adds its pixel's bit of the word. */
export function withNextPlane(cells: Lanes, word: number): Lanes {
  const bits = load(pixelBits, 0);
  return minus(plus(cells, cells), equal(and(everyWord(word), bits), bits));
}

const sorted = shuffle((pixel) => 2 * (pixel & 7) + Number(pixel < 8));

/** Once all the planes are in. */
export const inPixelOrder = (cells: Lanes) => sorted(cells, cells);
