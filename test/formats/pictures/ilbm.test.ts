import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeIlbm } from '../../../src/formats/pictures/ilbm.ts';

/** A reader by the IFF specification. Colours come back as $RGB. */
function readIlbm(file) {
  expect([file.toString('latin1', 0, 4), file.readUInt32BE(4)]).toEqual(['FORM', file.length - 8]);
  const chunks = {};
  for (let at = 12, size; at < file.length; at += 8 + size + (size & 1)) {
    size = file.readUInt32BE(at + 4);
    chunks[file.toString('latin1', at, at + 4)] = file.subarray(at + 8, at + 8 + size);
  }
  const { BMHD, CMAP, BODY } = chunks;
  const [width, height, planes] = [BMHD.readUInt16BE(0), BMHD.readUInt16BE(2), BMHD[8]];
  const stride = ((width + 15) >> 4) * 2;
  const values = Array.from({ length: width * height }, (_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    const bit = (plane) => (BODY[(y * planes + plane) * stride + (x >> 3)] >> (7 - (x % 8))) & 1;
    return Array.from({ length: planes }, (_, plane) => bit(plane) << plane).reduce((a, b) => a | b);
  });
  const rgb = (value) =>
    CMAP ? [...CMAP.subarray(value * 3, value * 3 + 3)] : [0, 8, 16].map((s) => (value >> s) & 255);
  return {
    planes,
    values,
    colours: values.map((value) => rgb(value).reduce((sum, byte) => sum * 16 + byte / 17, 0)),
  };
}

const picture = (width, colours, registers) => ({
  width,
  height: colours.length / width,
  colours: Uint16Array.from(colours),
  registers: Uint8Array.from(registers),
  hires: false,
  woven: false,
});

test('a steady palette keeps its register numbers', () => {
  const read = readIlbm(encodeIlbm(picture(3, [0xf00, 0x123, 0xf00], [0, 9, 2])));
  expect(read).toEqual({ planes: 4, values: [0, 9, 2], colours: [0xf00, 0x123, 0xf00] });
});

test.each([
  [2, 1],
  [40, 7],
  [256, 8],
  [257, 24],
])('%i colours from one register take %i planes', (count, planes) => {
  const colours = Array.from({ length: count }, (_, index) => index * 13);
  expect(
    readIlbm(
      encodeIlbm(
        picture(
          1,
          colours,
          colours.map(() => 0),
        ),
      ),
    ),
  ).toMatchObject({ planes, colours });
});

test('any picture keeps its colours', () => {
  const pixel = fc.tuple(fc.nat(0xfff), fc.nat(31));
  const property = fc.property(fc.array(pixel, { minLength: 1, maxLength: 200, size: 'max' }), (row) => {
    const pixels = [...row, ...row.toReversed()];
    const [colours, registers] = [0, 1].map((part) => pixels.map((both) => both[part]));
    expect(readIlbm(encodeIlbm(picture(row.length, colours, registers))).colours).toEqual(colours);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
