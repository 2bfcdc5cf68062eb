import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeAdf } from '../../../src/formats/disks/adf.ts';
import { Volume } from '../../../src/formats/disks/volume.ts';
import { patterned, same } from './disks.ts';
import { dosImage, headerOf, longOf, setLong } from './dos-disks.ts';

const open = (image) => new Volume(decodeAdf(image));
const read = (volume, path) => volume.read(volume.find(path.split('/')));
const names = (volume) => volume.list().entries.map(({ path }) => path.join('/'));

test('gives back the files that were put on a disk', () => {
  const sizes = fc.oneof(fc.constantFrom(0, 488, 72 * 488, 72 * 488 + 1), fc.nat(80_000));
  const folder = fc.dictionary(fc.stringMatching(/^[a-z .]{1,30}$/), sizes.map(patterned), { maxKeys: 6 });
  const property = fc.property(folder, (files) => {
    const volume = open(dosImage({ Data: files }));
    expect(volume.list().entries).toHaveLength(1 + Object.keys(files).length);
    for (const [name, bytes] of Object.entries(files))
      expect(same(read(volume, `dATA/${name.toUpperCase()}`), bytes)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 6 });
});

test('reads the fast file system, whose data blocks have no header', () => {
  const [image, content] = [dosImage({ level: patterned(900) }), patterned(900).reverse()];
  const header = headerOf(image, 'level');
  image[3] = 1;
  image.set(content.subarray(0, 512), 512 * longOf(image, header, 77));
  image.set(content.subarray(512), 512 * longOf(image, header, 76));
  expect(same(read(open(image), 'level'), content)).toBe(true);
});

test.each([
  [0, false],
  [2, true],
])('DOS%i takes accented letters in any case: %s', (type, found) => {
  const image = dosImage({ É: '' });
  image[3] = type;
  expect([!!open(image).find(['É']), !!open(image).find(['é'])]).toEqual([true, found]);
});

test('follows hard links, but lists a folder once', () => {
  const image = dosImage({ real: 'text', link: '', data: { back: {} } });
  for (const [name, subtype, target] of [
    ['link', -4, 'real'],
    ['back', 4, 'data'],
  ] as const) {
    setLong(image, headerOf(image, name), 127, subtype);
    setLong(image, headerOf(image, name), 117, headerOf(image, target));
  }
  expect(String(read(open(image), 'link'))).toBe('text');
  expect(names(open(image))).toEqual(['data', 'data/back', 'link', 'real']);
});

test.each([
  [/leads off the disk/, (image, header) => setLong(image, header, 77, 1760)],
  [/part of a loop/, (image, header) => setLong(image, header, 76, longOf(image, header, 77))],
  [/wrong kind/, (image, header) => setLong(image, header, 126, header)],
  [/larger than the disk/, (image, header) => setLong(image, header, 81, -1)],
  [/wrong checksum/, (image, header) => image[512 * longOf(image, header, 77) + 100]++],
])('a damaged file is refused, and the others are not: %s', (message, damage) => {
  const image = dosImage({ level: patterned(40_000), other: 'sound' });
  damage(image, headerOf(image, 'level'));
  expect(() => read(open(image), 'level')).toThrow(message);
  expect(String(read(open(image), 'other'))).toBe('sound');
});

test.each([124, 6])('a folder that loops through field %i is listed as far as it goes', (field) => {
  const image = dosImage({ data: {}, other: '' });
  setLong(image, headerOf(image, 'data'), field, headerOf(image, 'data'));
  expect([names(open(image)), open(image).list().damage]).toEqual([
    ['data', 'other'],
    expect.stringContaining('loop'),
  ]);
});

test('a disk with no root block has no file system', () => {
  expect(() => open(dosImage({}).fill(0, 1024))).toThrow(/no AmigaDOS file system/);
});
