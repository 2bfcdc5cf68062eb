/** IFF ILBM, the Amiga's own picture format. */
import type { Picture } from '../../video/picture.ts';
import { toRgb24 } from './blocks.ts';

const MAX_PALETTE = 256;
const DEEP_PLANES = 24;
const CAMG_HIRES = 0x8000;
const CAMG_LACE = 0x0004;
/** Tells readers that the palette uses all eight bits of each byte. */
const BMHD_FULL_RANGE = 0x80;

interface Planar {
  readonly planes: number;
  /** A pixel's bit 0 goes in the first plane. */
  readonly pixels: ArrayLike<number>;
  readonly palette?: readonly number[];
}

function indexed(pixels: ArrayLike<number>, palette: readonly number[]): Planar {
  const planes = Math.max(1, Math.ceil(Math.log2(palette.length)));
  // Many readers take six planes for HAM or half-brite, whatever the file says.
  return { planes: planes === 6 ? 7 : planes, pixels, palette };
}

/** Keeps the colour registers as the palette if each had one colour all frame, as it has unless the copper changed it. */
function choosePlanes({ colours, registers }: Picture): Planar {
  const byRegister: number[] = [];
  if (colours.every((colour, i) => (byRegister[registers[i]] ??= colour) === colour)) {
    return indexed(registers, byRegister);
  }
  const numbers = new Map([...new Set(colours)].map((colour, number) => [colour, number]));
  if (numbers.size <= MAX_PALETTE) {
    return indexed(
      colours.map((colour) => numbers.get(colour) ?? 0),
      [...numbers.keys()],
    );
  }
  // A deep picture has red in its first eight planes and blue in its last.
  const reversed = (colour: number) => ((colour & 0xf) << 8) | (colour & 0xf0) | (colour >> 8);
  return { planes: DEEP_PLANES, pixels: Uint32Array.from(colours, (colour) => toRgb24(reversed(colour))) };
}

function long(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** Every chunk written here has an even length, so none needs a pad byte. */
function chunk(id: string, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(id), long(content.length), content]);
}

function header({ width, height, hires, woven }: Picture, planes: number): Buffer {
  const bytes = Buffer.alloc(20);
  const size = long(width * 0x10000 + height);
  bytes.set(size, 0);
  bytes.set([planes, 0, 0, BMHD_FULL_RANGE], 8);
  bytes.set([hires ? 1 : 2, woven ? 1 : 2], 14);
  bytes.set(size, 16);
  return bytes;
}

function colourMap(palette: readonly number[], planes: number): Buffer {
  const bytes = Buffer.alloc(3 << planes);
  palette.forEach((colour, index) => bytes.writeUIntBE(toRgb24(colour), index * 3, 3));
  return bytes;
}

function body({ width, height }: Picture, { planes, pixels }: Planar): Buffer {
  const rowBytes = Math.ceil(width / 16) * 2;
  const bytes = Buffer.alloc(rowBytes * planes * height);
  for (let y = 0; y < height; y++) {
    for (let plane = 0; plane < planes; plane++) {
      const row = (y * planes + plane) * rowBytes;
      for (let x = 0; x < width; x++)
        bytes[row + (x >> 3)] |= ((pixels[y * width + x] >> plane) & 1) << (~x & 7);
    }
  }
  return bytes;
}

export function encodeIlbm(picture: Picture): Buffer {
  const planar = choosePlanes(picture);
  const { planes, palette } = planar;
  return chunk(
    'FORM',
    Buffer.from('ILBM'),
    chunk('BMHD', header(picture, planes)),
    ...(palette ? [chunk('CMAP', colourMap(palette, planes))] : []),
    chunk('CAMG', long((picture.hires ? CAMG_HIRES : 0) | (picture.woven ? CAMG_LACE : 0))),
    chunk('BODY', body(picture, planar)),
  );
}
