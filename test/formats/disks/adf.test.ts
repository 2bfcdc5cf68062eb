import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeAdf, encodeAdf } from '../../../src/formats/disks/adf.ts';
import { decodeDiskImage } from '../../../src/formats/disks/image.ts';
import { decodeTrack, encodeTrack, readDisk } from '../../../src/formats/disks/mfm.ts';
import { extendedAdf, patterned, same } from './disks.ts';

const sectors = patterned(5632);
const bitsOf = ({ data, bits }) =>
  [...data]
    .map((byte) => byte.toString(2).padStart(8, '0'))
    .join('')
    .slice(0, bits);
const trackOf = (bits: string) => ({
  bits: bits.length,
  data: Uint8Array.from(bits.match(/.{1,8}/g) ?? [], (byte) => parseInt(byte.padEnd(8, '0'), 2)),
});

describe('a track', () => {
  test('of zeros begins as every blank AmigaDOS disk does', () => {
    const mfm = Buffer.from(encodeTrack(0, new Uint8Array(5632)).data);
    // Sync, then $FF, track 0, sector 0 and 11 sectors to the gap: odd bits, and even bits.
    expect(mfm.toString('hex', 0, 16)).toBe('aaaaaaaa' + '44894489' + '552aaaa5' + '552aaaa9');
    expect(mfm.toString('hex', 48, 64)).toBe('aaaaaaaa' + 'aaaaaaa4' + 'aaaaaaaa' + 'aaaaaaaa');
  });

  test('keeps the rules of MFM, and decodes from wherever the ring is cut', () => {
    const data = fc.uint8Array({ minLength: 5632, maxLength: 5632 });
    const property = fc.property(data, fc.nat(167), fc.nat(101_343), (bytes, number, cut) => {
      const bits = bitsOf(encodeTrack(number, bytes));
      expect(bits + bits.slice(0, 4)).not.toMatch(/11|0000/);
      expect(same(decodeTrack(number, trackOf(bits.slice(cut) + bits.slice(0, cut))), bytes)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 10 });
  });

  test.each([
    ['header', 20],
    ['data', 500],
  ])('does not decode with a wrong bit in a %s', (_, offset) => {
    const track = encodeTrack(3, sectors);
    track.data[5 * 1088 + offset] ^= 1;
    expect(decodeTrack(3, track)).toBeUndefined();
  });

  test('does not decode as another track', () =>
    expect(decodeTrack(4, encodeTrack(3, sectors))).toBeUndefined());
});

describe('a plain ADF', () => {
  test.each([5633, 889_856, 901_121, 902_144, 950_000])(
    'of %i bytes is a whole disk, and comes back as it was',
    (length) => {
      const image = patterned(length);
      const disk = decodeAdf(image);
      const { bytes, extended } = encodeAdf(disk, image);
      expect([extended, same(bytes, image)]).toEqual([false, true]);
      expect(same(readDisk(disk, 0, 901_120), Buffer.concat([image], 901_120))).toBe(true);
    },
  );

  test('that is short grows to a whole disk when it is written beyond its end', () => {
    const image = patterned(1000);
    const tracks = decodeAdf(image).tracks.with(9, encodeTrack(9, sectors));
    const expected = Buffer.concat([image], 901_120).fill(sectors, 9 * 5632, 10 * 5632);
    expect(same(encodeAdf({ tracks, writeProtected: false }, image).bytes, expected)).toBe(true);
  });

  test.each([
    ['boot.bin', Buffer.from('DOS\0code'), undefined],
    ['DATA.ADF', patterned(700), undefined],
    ['data.img', patterned(1536), undefined],
    ['notes.txt', patterned(700), 'is no disk image'],
    ['a.adf', Buffer.alloc(0), 'is empty'],
    ['a.adf', Buffer.from('LZX\0'), 'is an LZX archive'],
    ['a.adf', Buffer.from('000003f3', 'hex'), 'is a program'],
    ['a.adf', Buffer.alloc(1_802_240), 'high-density'],
    ['a.hdf', Buffer.concat([Buffer.from('DOS')], 4 << 20), 'too large'],
  ])('is told from other files: %s, %#', (name, bytes, refusal) => {
    if (refusal) expect(() => decodeDiskImage(bytes, name)).toThrow(refusal);
    else expect(decodeDiskImage(bytes, name).tracks).toHaveLength(160);
  });

  test('is read by offset, across tracks but not beyond its end', () => {
    const image = patterned(901_120);
    const disk = decodeAdf(image);
    expect(same(readDisk(disk, 5120, 12_288), image.subarray(5120, 5120 + 12_288))).toBe(true);
    expect(readDisk(disk, 901_120 - 512, 1024)).toBeUndefined();
  });
});

describe('an extended ADF', () => {
  const raw = { type: 1, data: patterned(12_800), bits: 102_395 };
  const image = extendedAdf([
    { type: 0, data: sectors, bits: 45_056 },
    raw,
    { type: 1, data: new Uint8Array(), bits: 0 },
  ]);

  test('holds sectors, raw tracks that are not whole bytes, and unformatted ones', () => {
    const { tracks } = decodeAdf(image);
    expect([
      same(decodeTrack(0, tracks[0]), sectors),
      bitsOf(tracks[1]) === bitsOf(raw),
      tracks[2].bits,
    ]).toEqual([true, true, 0]);
  });

  test("is known by its magic even at a plain one's size", () => {
    expect(decodeAdf(Buffer.concat([image], 901_120)).tracks).toHaveLength(3);
  });

  test('is what a disk is saved as once a track is not a standard one', () => {
    const { tracks } = decodeAdf(patterned(901_120));
    const longer = trackOf(bitsOf(tracks[7]) + '10101');
    for (const changed of [raw, longer]) {
      const { bytes, extended } = encodeAdf({ tracks: tracks.with(7, changed), writeProtected: false });
      const back = decodeAdf(bytes).tracks;
      expect([
        extended,
        back.length,
        bitsOf(back[7]) === bitsOf(changed),
        same(back[8].data, tracks[8].data),
      ]).toEqual([true, 160, true, true]);
    }
  });

  test('either loads or is refused in words, whatever is wrong with its headers', () => {
    const property = fc.property(fc.integer({ min: 8, max: 47 }), fc.nat(255), (offset, byte) => {
      try {
        for (const { data, bits } of decodeAdf(image.with(offset, byte)).tracks)
          expect(bits).toBeLessThanOrEqual(8 * data.length);
      } catch (error) {
        expect(error.constructor.name).toBe('UserError');
      }
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test('may have more room on a track than its sectors take', () => {
    const { tracks } = decodeAdf(extendedAdf([{ type: 0, data: patterned(12_784), bits: 102_272 }]));
    expect(same(decodeTrack(0, tracks[0]), patterned(12_784).subarray(0, 5632))).toBe(true);
  });

  test.each([
    [image.subarray(0, 9000), /cut short/],
    [extendedAdf([{ ...raw, bits: 200_000 }]), /track 0 has more bits/],
    [extendedAdf([{ type: 0, data: patterned(11_264), bits: 90_112 }]), /high-density/],
  ])('is refused with the cause: %#', (bytes, message) => expect(() => decodeAdf(bytes)).toThrow(message));
});
