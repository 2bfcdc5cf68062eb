/** The formats in which a frame can be saved. */
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { Picture } from '../../video/picture.ts';
import { encodeAns, toRgb24 } from './blocks.ts';
import { encodeIlbm } from './ilbm.ts';
import { encodePng } from './png.ts';

type Encoder = (picture: Picture) => Uint8Array | string;

function rgbBytes({ colours }: Picture): Buffer {
  const bytes = Buffer.alloc(colours.length * 3);
  for (let index = 0; index < colours.length; index++) {
    const rgb = toRgb24(colours[index]);
    bytes[3 * index] = rgb >> 16;
    bytes[3 * index + 1] = rgb >> 8;
    bytes[3 * index + 2] = rgb;
  }
  return bytes;
}

const encoders = new Map<string, Encoder>([
  ['.png', (picture) => encodePng(picture.width, picture.height, rgbBytes(picture))],
  [
    '.ppm',
    (picture) =>
      Buffer.concat([Buffer.from(`P6\n${picture.width} ${picture.height}\n255\n`), rgbBytes(picture)]),
  ],
  ['.iff', encodeIlbm],
  ['.ans', encodeAns],
  ['.idx', (picture) => picture.registers],
]);

export const pictureExtensions = [...encoders.keys()];

/** By the file's extension, in any letter case. */
export function pictureEncoder(file: string): Encoder {
  const encoder = encoders.get(path.extname(file).toLowerCase());
  if (!encoder) throw new UserError(`the name ${file} must end in one of ${pictureExtensions.join(' ')}`);
  return encoder;
}
