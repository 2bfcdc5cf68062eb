import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { attempt } from '../../../src/base/errors.ts';
import { Archives } from '../../../src/formats/archives/archive.ts';
import { crc16 } from '../../../src/formats/archives/checksums.ts';
import { unpackDms } from '../../../src/formats/archives/dms.ts';
import { unpackLha } from '../../../src/formats/archives/lha-methods.ts';
import { decodeDiskImage } from '../../../src/formats/disks/image.ts';
import { decodeTrack } from '../../../src/formats/disks/mfm.ts';
import { fileOf, isFolder } from '../../../src/formats/tree.ts';
import {
  bits,
  dmsOf,
  dmsRecord,
  ipfOf,
  lhaMember,
  lhaOf,
  longs,
  noise,
  partitionOf,
  rdbOf,
  words,
  zipOf,
} from './archives.ts';

const text = (bytes) => Buffer.from(bytes).toString('latin1');
const contents = (folder) =>
  Object.fromEntries(
    folder.list().map((item) => [item.name, isFolder(item) ? contents(item) : text(item.read())]),
  );
const open = (bytes) => new Archives().open(fileOf('file', bytes));

const FILES = { 'Game/data/one': 'first', 'Game/Grüße': 'second' };
const TREE = { Game: { data: { one: 'first' }, Grüße: 'second' } };
const EXTRACTOR = Buffer.concat([longs(0x3f3), Buffer.from('an SFX program')]);

describe('archives', () => {
  it.each([
    ['zip', zipOf(FILES)],
    ...[0, 1, 2].map((level) => [`LHA of level ${level}`, lhaOf(FILES, { level })]),
    ['gzipped LHA', gzipSync(lhaOf(FILES))],
    ['self-extracting LHA', Buffer.concat([EXTRACTOR, lhaOf({ usage: 'x' }), noise(2000), lhaOf(FILES)])],
  ])('reads a %s', (_, bytes) => expect(contents(open(bytes))).toEqual(TREE));

  it('takes a program that holds an archive for its own use as a program', () =>
    expect(open(Buffer.concat([longs(0x3f3), lhaOf(FILES)]))).toBeUndefined());

  it("keeps an Amiga file's comment, protection and date", () =>
    expect(open(lhaOf({ 'a\0note': '' }, { level: 1 })).list()).toMatchObject([
      { name: 'a', comment: 'note', protection: 0x10, date: 5479 * 86400 * 50 },
    ]));

  it.each([zipOf, lhaOf])('keeps every name inside', (pack) =>
    expect(contents(open(pack({ '../../a': '1', '/etc/b': '2', 'dh0:..\\c': '3' })))).toEqual({
      a: '1',
      etc: { b: '2' },
      dh0: { c: '3' },
    }),
  );

  const stored = zipOf({ a: noise(200) });
  it.each([
    [lhaOf(FILES).subarray(0, 60), 'a damaged LHA archive: it is cut short'],
    [lhaOf(FILES, { crc: 1 }), "cannot unpack 'Game\\data\\one': its checksum is wrong"],
    [lhaOf(FILES).fill(1, 15, 16), 'the header at offset 0 is wrong'],
    [lhaOf(FILES, { method: 'lz5' }), 'its method is lz5'],
    [lhaOf(FILES, { method: 'lh5', size: 200 << 20 }), 'unpacks to over 256 MiB'],
    [lhaOf({ ['a/'.repeat(40)]: '' }), 'has folders over 32 deep'],
    [Buffer.concat(Array(20_001).fill(lhaMember('a', Buffer.alloc(0)))), 'has over 20,000 files'],
    [stored.subarray(0, 100), 'a damaged zip archive'],
    [Buffer.from(stored).fill(0, 100, 110), "cannot unpack 'a': its data is damaged"],
  ])('refuses bad archive %#', (bytes, message) => expect(() => open(bytes)).toThrow(message));
});

describe('the methods of LHA', () => {
  // "a" and a copy of three bytes have codes of one bit, and all distances are of the last byte.
  const lh5 = (none) =>
    `0000000000000010 00100 000 000 001 00 001 100000001 0 001001101 1 0 010001010 1 ${none} 0 1`;
  it.each([
    ['lh4', lh5('0000 0000')],
    ['lh5', lh5('0000 0000')],
    ['lh6', lh5('00000 00000')],
    ['lh7', lh5('00000 00000')],
    [
      'lh3',
      `0000000000000010 ${'0'.repeat(97)} 10000 ${'0'.repeat(158)} 10000 ${'0'.repeat(29)} 0 0 1 00 000000`,
    ],
  ])('unpacks %s', (method, packed) => expect(text(unpackLha(method, bits(packed), 4))).toBe('aaaa'));

  // Any bits are valid in these. Debian's lhasa gives the same for lh1.
  it.each([
    ['lh1', 0x89e6],
    ['lh2', 0x4f79],
  ])('unpacks %s past the halving of its weights', (method, crc) =>
    expect(crc16(unpackLha(method, noise(200_000), 600_000))).toBe(crc),
  );
});

describe('DMS', () => {
  const CYLINDER = 11264;
  const filled = (byte) => Buffer.alloc(CYLINDER, byte);
  const literals = (bytes) => bytes.map((byte) => `1 ${byte.toString(2).padStart(8, '0')}`).join(' ');
  const RUN = [0x90, 0xff, 7, 0x2c, 0];

  it('passes over banners, and leaves missing cylinders empty', () => {
    const extras = [dmsRecord(0xffff, noise(3000)), dmsRecord(0, noise(1024)), dmsRecord(80, noise(300))];
    const image = unpackDms(
      Buffer.concat([dmsOf(...extras, dmsRecord(2, filled(5))), Buffer.from('call us')]),
    );
    expect(Buffer.compare(image, Buffer.concat([filled(0), filled(0), filled(5)], 901_120))).toBe(0);
  });

  const heavy = `000001000 ${'00000 '.repeat(7)} 00001 00000 00000 ${'0'.repeat(CYLINDER)}`;
  it.each([
    ['simple', { mode: 1, packed: Buffer.from(RUN) }],
    [
      'quick',
      {
        mode: 2,
        middle: 9,
        packed: bits(`${literals([7])} 0 01 00000000 ${literals([0x90, 0xff, 7, 0x2b, 0xfc])}`),
      },
    ],
    [
      'medium',
      {
        mode: 3,
        middle: 9,
        packed: bits(`${literals([7])} 0 000 000 00000000 ${literals([0x90, 0xff, 7, 0x2b, 0xfc])}`),
      },
    ],
    ['heavy 1', { mode: 5, flags: 2, packed: bits(heavy) }],
    ['heavy 2', { mode: 6, flags: 2, packed: bits(heavy) }],
  ])('unpacks the %s mode', (_, options) =>
    expect(
      Buffer.compare(unpackDms(dmsOf(dmsRecord(0, filled(7), options))).subarray(0, CYLINDER), filled(7)),
    ).toBe(0),
  );

  it('unpacks the deep mode as xdms does', () => {
    const record = dmsRecord(0, filled(0), { mode: 4, packed: noise(9000), middle: 20_000, sum: 0x1c9c });
    expect(crc16(unpackDms(dmsOf(record)).subarray(0, CYLINDER))).toBe(0x2291);
  });

  it.each([
    [dmsOf(dmsRecord(3, filled(1), { sum: 1 })), 'a damaged DMS archive: cylinder 3: its checksum is wrong'],
    [dmsOf(dmsRecord(3, filled(1))).subarray(0, 999), 'a damaged DMS archive: is cut short'],
    [dmsOf().fill(2, 11, 12), 'a password'],
  ])('refuses bad file %#', (bytes, message) => expect(() => unpackDms(bytes)).toThrow(message));
});

const SYNCED = { data: [0x21, 2, 0x44, 0x89, 0x22, 1, 0x0f, 0], dataBits: 32 };
const GAPPED = { ...SYNCED, flags: 3, gapBits: 64, gap: [0x21, 8, 0x22, 8, 0xff, 0, 0x22, 8, 0, 0] };

describe('IPF', () => {
  const trackOf = (...given) => decodeDiskImage(ipfOf(...given), 'a').tracks[0];
  const hex = ({ data }) => Buffer.from(data).toString('hex');

  it('gives data its clock bits, and fills gaps', () => {
    expect(hex(trackOf([{ ...SYNCED, gapBits: 32 }], { encoder: 1 }))).toBe('44892a552aaaaaaa');
    expect(hex(trackOf([GAPPED]))).toBe('44892a5555552aaaaaaaaaaa');
  });

  it('begins at the index, and keeps weak bits', () => {
    const track = trackOf([SYNCED, { data: [0x25, 2, 0], dataBits: 32 }], { startBit: 16 });
    expect(hex(track)).toBe('000044892a550000');
    expect(track.weak).toEqual([
      { start: 48, end: 64 },
      { start: 0, end: 16 },
    ]);
  });

  it('keeps the densities of a Copylock and of a Speedlock', () => {
    expect(trackOf(Array(7).fill(GAPPED), { density: 3 }).densities).toEqual([
      { start: 320, end: 416, cellTime: 945 },
      { start: 416, end: 512, cellTime: 995 },
      { start: 512, end: 608, cellTime: 1045 },
    ]);
    expect(trackOf(Array(3).fill(GAPPED), { density: 6 }).densities).toEqual([
      { start: 96, end: 128, cellTime: 1100 },
      { start: 192, end: 224, cellTime: 900 },
    ]);
  });

  it('refuses a wrong checksum', () =>
    expect(() => decodeDiskImage(ipfOf([SYNCED]).fill(9, 50, 51), 'a')).toThrow(
      /^a damaged IPF image: .* checksum$/,
    ));
});

const OLD_ADF = Buffer.concat([
  Buffer.from('UAE--ADF'),
  words(0, 5632, 0x8914, 4),
  Buffer.alloc(4 * 158),
  noise(5632),
  words(1, 2),
]);

it('reads the sectors and raw tracks of a UAE--ADF', () => {
  const { tracks } = decodeDiskImage(OLD_ADF, 'a');
  expect(text(decodeTrack(0, tracks[0]))).toBe(text(noise(5632)));
  expect(tracks[1]).toEqual({ data: words(0x8914, 1, 2), bits: 48 });
});

describe('hard disk files', () => {
  const work = partitionOf('Work', { a: 'one' });
  it('reads a plain one, and one or several partitions', () => {
    expect(contents(open(work))).toEqual({ a: 'one' });
    expect(contents(open(rdbOf(work, noise(1 << 20))))).toEqual({ a: 'one' });
    expect(contents(open(rdbOf(work, partitionOf('Games', { b: 'two' }))))).toEqual({
      Work: { a: 'one' },
      Games: { b: 'two' },
    });
  });
  it('refuses a damaged table', () =>
    expect(() => open(rdbOf(work).fill(1, 1100, 1101))).toThrow('partition table'));
});

describe('damage of any kind is a mistake of one line, or does not matter', () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const changed = (bytes, edits, reach = bytes.length) => {
    const copy = Buffer.from(bytes);
    for (const [place, byte] of edits) copy[place % reach] = byte;
    return copy;
  };
  const fuzz = (arbitrary, read, numRuns = 300) =>
    fc.assert(
      fc.property(arbitrary, (value) => {
        const result = attempt(() => read(value));
        if (result instanceof Error) expect(result.message).toMatch(/^[^\n]+$/);
      }),
      { seed: 15, numRuns },
    );

  it.each([
    ['zip', zipOf({ ...FILES, long: 'ab'.repeat(50) })],
    ...[0, 1, 2].map((level) => [`LHA of level ${level}`, lhaOf(FILES, { level })]),
  ])('in a %s', (_, bytes) => {
    fuzz(changes, (edits) => open(changed(bytes, edits)));
    fuzz(fc.nat(bytes.length), (length) => open(bytes.subarray(0, length)));
  });
  it('in packed data', () => {
    const cases = fc.tuple(
      fc.integer({ min: 1, max: 7 }),
      fc.nat(7),
      fc.uint8Array({ maxLength: 400, size: 'max' }),
    );
    fuzz(cases, ([method, , packed]) => unpackLha(`lh${method}`, packed, 500));
    fuzz(cases, ([mode, flags, packed]) =>
      unpackDms(dmsOf(dmsRecord(0, packed, { mode, flags, size: 3000, middle: 200 }))),
    );
  });
  it('in an IPF', () => {
    fuzz(changes, (edits) =>
      decodeDiskImage(
        ipfOf([GAPPED, SYNCED], { density: 4, damage: (content) => changed(content, edits) }),
        'a',
      ),
    );
    fuzz(changes, (edits) => decodeDiskImage(changed(ipfOf([GAPPED]), edits), 'a'));
  });
  it('in a UAE--ADF', () =>
    fuzz(changes, (edits) => decodeDiskImage(changed(OLD_ADF, edits, 40), 'a.adf'), 30));
  it('in a partition table', () => {
    const disk = rdbOf(partitionOf('Work', { a: 'one' }));
    // A block that sums no longs has no checksum to stop the damage.
    const unsummed = Buffer.from(disk).fill(0, 1028, 1032);
    fuzz(
      changes,
      (edits) =>
        contents(
          open(
            changed(
              unsummed,
              edits.map(([place, byte]) => [1028 + (place % 172), byte]),
            ),
          ),
        ),
      100,
    );
  });
});
