// A patch as a PNG with a palette, which pngjs cannot write. It is a third of the bytes, and of the time.
import { crc32, deflateSync } from 'node:zlib';
import { toRgb24 } from '../../../formats/pictures/blocks.ts';
import type { Patch } from './protocol.ts';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const BIT_DEPTH = 8;
const TRUECOLOUR = 2;
const INDEXED = 3;
const LARGEST_PALETTE = 256;
/** With this filter, a row of zeros repeats the one above. */
const FILTER_UP = 2;
/** The last of zlib's quick ones. */
const LEVEL = 3;

function chunk(type: string, data: Uint8Array): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4);
  bytes.set(data, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A pixel is its place in the palette, or else the three bytes that `rgb` has there. */
function scanlines({ width, height, samples, lefts, rowStarts }: Patch, rgb?: Buffer): Buffer {
  const stride = 1 + width * (rgb ? 3 : 1);
  const lines = Buffer.alloc(stride * height);
  for (let y = 0; y < height; y++) {
    const start = rowStarts[y];
    if (y > 0 && start === rowStarts[y - 1]) {
      lines[y * stride] = FILTER_UP;
      continue;
    }
    for (let x = 0, column = 0, at = y * stride + 1; x < width; x++) {
      if (x === lefts[column + 1]) column++;
      const place = samples[start + column];
      if (rgb) for (let channel = 0; channel < 3; channel++) lines[at++] = rgb[3 * place + channel];
      else lines[at++] = place;
    }
  }
  return lines;
}

export function patchPng(patch: Patch): Buffer {
  const isIndexed = patch.palette.length <= LARGEST_PALETTE;
  const rgb = Buffer.alloc(3 * patch.palette.length);
  patch.palette.forEach((colour, place) => rgb.writeUIntBE(toRgb24(colour), 3 * place, 3));
  const header = Buffer.alloc(13);
  header.writeUInt32BE(patch.width, 0);
  header.writeUInt32BE(patch.height, 4);
  header.set([BIT_DEPTH, isIndexed ? INDEXED : TRUECOLOUR], 8);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', header),
    ...(isIndexed ? [chunk('PLTE', rgb)] : []),
    chunk('IDAT', deflateSync(scanlines(patch, isIndexed ? undefined : rgb), { level: LEVEL })),
    chunk('IEND', new Uint8Array()),
  ]);
}
