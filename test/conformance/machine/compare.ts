import { PNG } from 'pngjs';
import { toRgb24 } from '../../../src/formats/pictures/blocks.ts';
import type { Picture } from '../../../src/video/picture.ts';
import type { Difference } from './case.ts';

const WORDS_SHOWN = 6;
const opaque = (rgb: number) => rgb * 256 + 255;
const hex = (value: number, digits: number) => `$${value.toString(16).padStart(digits, '0')}`;

/** The picture at the given width, with lores pixels doubled if that is twice its own. */
export function toImage(picture: Picture, width = picture.width): PNG {
  const image = new PNG({ width, height: picture.height });
  for (let pixel = 0; pixel < width * picture.height; pixel++) {
    const colour = picture.colours[Math.floor((pixel * picture.width) / width)];
    image.data.writeUInt32BE(opaque(toRgb24(colour)), pixel * 4);
  }
  return image;
}

export function compareImages(expected: PNG, actual: PNG): Difference[] {
  const { width, height } = expected;
  if (actual.width !== width || actual.height !== height) {
    const detail = `the picture is ${actual.width}x${actual.height}, expected ${width}x${height}`;
    return [{ detail, files: { 'actual.png': actual } }];
  }
  const colourAt = (image: PNG, x: number, y: number) => image.data.readUIntBE((y * width + x) * 4, 3);
  const marked = new PNG({ width, height });
  const wrong: { x: number; y: number }[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const same = colourAt(expected, x, y) === colourAt(actual, x, y);
      const shown = same ? (colourAt(expected, x, y) >> 2) & 0x3f3f3f : 0xff00ff;
      marked.data.writeUInt32BE(opaque(shown), (y * width + x) * 4);
      if (!same) wrong.push({ x, y });
    }
  }
  if (wrong.length === 0) return [];

  const [first] = wrong;
  const left = wrong.reduce((least, { x }) => Math.min(least, x), width);
  const right = wrong.reduce((most, { x }) => Math.max(most, x), 0);
  const [is, shouldBe] = [actual, expected].map((image) => hex(colourAt(image, first.x, first.y), 6));
  const detail =
    `${wrong.length} pixels differ, within ${left},${first.y} to ${right},${wrong[wrong.length - 1].y}; ` +
    `${first.x},${first.y} is ${is}, expected ${shouldBe}`;
  return [{ detail, files: { 'actual.png': actual, 'difference.png': marked } }];
}

export function compareWords(expected: Buffer, actual: Buffer, address: number, tolerance = 0): Difference[] {
  const wrong: string[] = [];
  for (let offset = 0; offset < expected.length; offset += 2) {
    const [is, shouldBe] = [actual.readUInt16BE(offset), expected.readUInt16BE(offset)];
    if (Math.abs(is - shouldBe) <= tolerance) continue;
    wrong.push(
      `word ${offset / 2} at ${hex(address + offset, 6)} is ${hex(is, 4)}, expected ${hex(shouldBe, 4)}`,
    );
  }
  if (wrong.length === 0) return [];

  const heading = `${wrong.length} of ${expected.length / 2} words differ${tolerance ? ` by more than ${tolerance}` : ''}`;
  return [
    { detail: [heading, ...wrong.slice(0, WORDS_SHOWN)].join('\n    '), files: { 'actual.bin': actual } },
  ];
}

export function compareSerial(expected: Buffer, actual: Buffer): Difference[] {
  if (actual.equals(expected)) return [];
  let offset = 0;
  while (actual[offset] === expected[offset]) offset++;
  const [is, shouldBe] = [actual, expected].map((text) =>
    JSON.stringify(text.toString('latin1', offset, offset + 40)),
  );
  const detail = `from byte ${offset} the serial output is ${is}, expected ${shouldBe}`;
  return [{ detail, files: { 'serial.txt': actual } }];
}
