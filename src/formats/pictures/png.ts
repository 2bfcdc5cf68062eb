import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { UserError } from '../../base/errors.ts';
import { MAX_UNPACKED_BYTES } from '../gzip.ts';
import { startsWith } from '../magic.ts';

const SIGNATURE = '\x89PNG\r\n\x1a\n';
const SIZE_OFFSET = 16;
const TRUECOLOUR = 2;
/** Flat colours pack well enough unfiltered, and trying every filter takes several times as long. */
const NO_FILTER = 0;
/** The highest of zlib's quick levels. */
const QUICK_DEFLATE = 3;

/** From three bytes a pixel. */
export function encodePng(width: number, height: number, rgb: Buffer): Buffer {
  const png = Object.assign(new PNG(), { width, height, data: rgb });
  return PNG.sync.write(png, {
    colorType: TRUECOLOUR,
    inputColorType: TRUECOLOUR,
    inputHasAlpha: false,
    filterType: NO_FILTER,
    deflateStrategy: 0,
    deflateLevel: QUICK_DEFLATE,
  });
}

/** Reads only the header, so that a picture of the wrong size is never unpacked. */
export function pngSize(bytes: Uint8Array): { width: number; height: number } {
  const header = Buffer.from(bytes.subarray(0, SIZE_OFFSET + 8));
  if (header.length < SIZE_OFFSET + 8 || !startsWith(header, SIGNATURE)) {
    throw new UserError('not a PNG file');
  }
  return { width: header.readUInt32BE(SIZE_OFFSET), height: header.readUInt32BE(SIZE_OFFSET + 4) };
}

/** pngjs unpacks an interlaced picture with no limit, and lets a second header give another size. */
function checkUnpackedSize(file: Buffer): void {
  const packed = [];
  for (let at = SIGNATURE.length, type; type !== 'IEND'; at += 12 + file.readUInt32BE(at)) {
    type = file.toString('latin1', at + 4, at + 8);
    if (type === 'IHDR' && at > SIGNATURE.length) throw new Error('it has two headers');
    if (type === 'IDAT') packed.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  inflateSync(Buffer.concat(packed), { maxOutputLength: MAX_UNPACKED_BYTES });
}

/** To 0xRRGGBB a pixel. */
export function decodePng(bytes: Uint8Array): Uint32Array {
  try {
    const file = Buffer.from(bytes);
    checkUnpackedSize(file);
    const { data } = PNG.sync.read(file);
    return Uint32Array.from({ length: data.length / 4 }, (_, i) => data.readUIntBE(i * 4, 3));
  } catch (error) {
    throw new UserError(`a damaged PNG file (${(error as Error).message})`);
  }
}
