/** Cuts pictures out of the last complete field or fields. */
import {
  FIELDS,
  ROW_STRIDE,
  ROWS,
  topLine,
  VISIBLE_LEFT,
  VISIBLE_RIGHT,
  xOfCount,
} from '../signals/geometry.ts';
import type { Crop, Picture } from './picture.ts';
import type * as rasterModule from './raster.ts';

type Raster = Pick<typeof rasterModule, 'raster' | 'fields' | 'colours' | 'colourRegisters' | 'hiresRows'>;

/** In hires pixels and beam lines. */
export interface Bounds {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const STANDARD: Bounds = { left: xOfCount(0x81), right: xOfCount(0x1c1), top: 0x2c, bottom: 0x12c };
const fieldsAgo = ({ raster }: Raster, age: number) => (raster.field + FIELDS - age) % FIELDS;

export const isDrawn = (source: Raster) => [1, 2].every((age) => source.fields[fieldsAgo(source, age)].drawn);

/** A program that has opened no window gets the standard one. */
export function boundsOf(source: Raster, crop: Crop, ntsc: boolean): Bounds {
  if (crop === 'full')
    return { left: VISIBLE_LEFT, right: VISIBLE_RIGHT, top: topLine(ntsc), bottom: ntsc ? 263 : ROWS };
  const { left, right, top, bottom } = source.fields[fieldsAgo(source, 1)];
  return crop === 'window' && left < right ? { left, right, top, bottom } : STANDARD;
}

/** How many frames ago each field of the picture was drawn, the upper first. */
function shownAges(source: Raster, crop: Crop): number[] {
  const [last, before] = [1, 2].map((age) => source.fields[fieldsAgo(source, age)]);
  const woven = crop !== 'standard' && last.interlaced && last.long !== before.long;
  // The long field has the upper line of each pair.
  return !woven ? [1] : last.long ? [1, 2] : [2, 1];
}

/** Where the beam was when it drew a pixel of the `window` crop. `x` counts hires pixels. */
export function locatePixel(source: Raster, { hires }: Picture, x: number, y: number, ntsc: boolean) {
  const { left, top } = boundsOf(source, 'window', ntsc);
  const ages = shownAges(source, 'window');
  return {
    age: ages[y % ages.length],
    line: top + Math.floor(y / ages.length),
    x: left + (hires ? x : 2 * x),
  };
}

export function cropPicture(source: Raster, crop: Crop, ntsc: boolean): Picture {
  const { fields, hiresRows } = source;
  const { left, right, top, bottom } = boundsOf(source, crop, ntsc);
  const shown = shownAges(source, crop).map((age) => fieldsAgo(source, age));
  const hires = shown.some((field) =>
    hiresRows.subarray(field * ROWS, field * ROWS + fields[field].end).includes(1),
  );

  const step = hires ? 1 : 2;
  const [width, height] = [(right - left) / step, (bottom - top) * shown.length];
  const [colours, registers] = [new Uint16Array(width * height), new Uint8Array(width * height)];
  const [allColours, allRegisters] = [source.colours, source.colourRegisters];
  for (let y = 0; y < height; y++) {
    const [field, line] = [shown[y % shown.length], top + Math.floor(y / shown.length)];
    if (line >= fields[field].end) continue;
    const [start, shift] = [(field * ROWS + line) * ROW_STRIDE, 1 - hiresRows[field * ROWS + line]];
    for (let x = 0; x < width; x++) {
      const cell = start + ((left + x * step) >> shift);
      colours[y * width + x] = allColours[cell];
      registers[y * width + x] = allRegisters[cell] & 31;
    }
  }
  return { width, height, colours, registers, hires, woven: shown.length > 1 };
}
