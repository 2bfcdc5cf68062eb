import fs from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodeAdf } from '../../src/formats/disks/adf.ts';
import { encodeTrack, readDisk } from '../../src/formats/disks/mfm.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { BUFFER, MOTOR_ON, transfer } from '../chipset/floppy.ts';
import { patterned, same } from '../formats/disks/disks.ts';
import { romOf } from '../machine/guest.ts';
import { drive, scratch } from '../target/guest.ts';
import { halfbrite } from './halfbrite.ts';

const image = patterned(901_120);
const written = Buffer.concat([Buffer.alloc(5632, 'new'), image.subarray(5632)]);
const { rom } = romOf(MOTOR_ON + transfer('write', 6334));
const track = encodeTrack(0, written).data;
const WRITE = `frame; loadmem track ${BUFFER}; frame 40`;

function afterWriting(files = {}, options = {}) {
  const file = scratch({ rom, track, 'a.adf': image, 'b.adf': image, ...files });
  const guest = drive(openTarget({ file: file('a.adf'), rom: file('rom'), ...options }));
  guest.run(WRITE.replace('track', `"${file('track')}"`));
  return {
    ...guest,
    file,
    holds: (name: string, bytes: Uint8Array) => same(fs.readFileSync(file(name)), bytes),
  };
}

describe("the guest's writes", () => {
  test.each([
    [[], image, /writes to a.adf were not saved/],
    [['--save-disks'], written, /^wrote a.adf\n$/],
    [['--save-disks', '--write-protect'], image, /^$/],
  ])('reach the image only if asked for: %j', (options, bytes, message) => {
    const file = scratch({ rom, track, 'a.adf': image });
    const { status, stderr } = halfbrite(['run', '--rom', 'rom', '--df0', 'a.adf', '-x', WRITE, ...options], {
      cwd: file(),
    });
    expect([status, stderr, same(fs.readFileSync(file('a.adf')), bytes)]).toEqual([
      0,
      expect.stringMatching(message),
      true,
    ]);
  });

  test('replace a gzipped image by a new gzipped file', () => {
    const { run, file } = afterWriting({ 'a.adf': gzipSync(image) });
    fs.linkSync(file('a.adf'), file('old'));
    expect(run('disk save df0; disks').unsaved).toEqual([]);
    const unpacked = (name: string) => gunzipSync(fs.readFileSync(file(name)));
    expect([same(unpacked('a.adf'), written), same(unpacked('old'), image)]).toEqual([true, true]);
  });

  test('outlast a swap, which says so', () => {
    const { run, file, holds } = afterWriting();
    expect(run(`insert df0 "${file('b.adf')}"`).text).toMatch(/a.adf has unsaved writes/);
    expect(run(`eject df0; insert df1 "${file('a.adf')}"`).unsaved).toEqual([file('a.adf')]);
    run(`disk save df1 "${file('c.adf')}"`);
    expect([holds('a.adf', image), holds('c.adf', written)]).toEqual([true, true]);
  });

  test('go to their own image after a rewind to before a swap', () => {
    const { run, file, holds } = afterWriting();
    run(`frame 5; insert df0 "${file('b.adf')}"; frame 2; rewind 4`);
    expect(run('disk save df0; disks').unsaved).toEqual([]);
    expect([holds('a.adf', written), holds('b.adf', image)]).toEqual([true, true]);
  });

  test('stay in the drive when the next disk is bad', () => {
    const { attempt, run, file } = afterWriting();
    expect(attempt(`insert df0 "${file('rom')}"`).text).toMatch(/is a ROM, and no disk image/);
    expect(run('disks').drives).toMatchObject([{ file: file('a.adf'), modified: true }]);
  });

  test('go over neither another input nor an image that has changed since', () => {
    const { attempt, file, holds } = afterWriting();
    expect(attempt(`disk save df0 "${file('rom')}"`).text).toMatch(/it is an input/);
    fs.writeFileSync(file('a.adf'), track);
    expect([attempt('disk save df0').text, holds('a.adf', track)]).toEqual([
      expect.stringMatching(/has changed/),
      true,
    ]);
  });

  test('of a custom format are saved as an extended ADF', () => {
    const { run, file } = afterWriting({ track: patterned(12_668) });
    expect(run('disk save df0').text).toMatch(/extended ADF/);
    const disk = decodeAdf(fs.readFileSync(file('a.adf')));
    expect([readDisk(disk, 0, 512), same(readDisk(disk, 5632, 512), image.subarray(5632, 6144))]).toEqual([
      undefined,
      true,
    ]);
  });

  test.each([
    ['short', image.subarray(0, 20_001)],
    ['with bytes over', Buffer.concat([image, Buffer.from('a greeting')])],
  ])('change nothing else in an image that is %s', (_, original) => {
    const { run, file, holds } = afterWriting({ 'a.adf': original });
    run(`disk save df0; disk save df0 "${file('c.adf')}"`);
    const expected = Buffer.concat([written.subarray(0, 5632), original.subarray(5632)]);
    expect([holds('a.adf', expected), holds('c.adf', expected)]).toEqual([true, true]);
  });

  test('that could not be saved are found out before the run', () => {
    const file = scratch({ rom, 'a.adf': image });
    const options = { rom: file('rom'), disks: [file('a.adf'), file('a.adf')], saveDisks: true };
    expect(() => openTarget(options)).toThrow(/is in df1 already/);
  });
});

test.each([
  ['a short UAE--ADF', Buffer.from('UAE--ADF\0\0'), /cut short/],
  ['a short IPF', Buffer.from('CAPS\0\0\0\x0c'), /a damaged IPF image/],
  ['a short DMS', Buffer.from('DMS! PRO'), /a damaged DMS archive/],
  ['high density', Buffer.alloc(1_802_240), /high-density/],
])('%s is refused by name, as FILE and in a drive', (_, bytes, message) => {
  const file = scratch({ rom, disk: bytes });
  for (const options of [
    { file: file('disk') },
    { file: file('disk'), rom: file('rom') },
    { rom: file('rom'), disks: [undefined, file('disk')] },
  ])
    expect(() => openTarget(options)).toThrow(message);
});

test('an image that ends within its boot block boots, gzipped or not', () => {
  const block = Buffer.from('444f5300' + '00000000' + '00000370' + '7a2a60fe', 'hex');
  const file = scratch({ plain: block, packed: gzipSync(block) });
  for (const name of ['plain', 'packed']) {
    const target = openTarget({ file: file(name) });
    expect(drive(target).run('frame 2; print d5').text).toMatch(/= 42/);
  }
});
