import fs from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../debugger/guest.ts';
import { romOf } from '../machine/guest.ts';
import { halfbrite } from './halfbrite.ts';

const { rom } = romOf(' move.w #64,AUD1VOL(a6)\n move.w #$4040,AUD1DAT(a6)');

test('--audio saves a stereo WAV as long as the run', () => {
  const file = scratch({ rom });
  halfbrite(['run', 'rom', '--frames', '50', '--audio', 'out.wav'], { cwd: file() });
  const wav = fs.readFileSync(file('out.wav'));
  expect(wav.toString('hex', 8, 40)).toBe('57415645666d7420100000000100020044ac000010b102000400100064617461');
  expect([wav.readUInt32LE(4), wav.readUInt32LE(40)]).toEqual([wav.length - 8, wav.length - 44]);
  expect((wav.length - 44) / 4 / 44_100).toBeCloseTo((50 * 313 * 227) / 3_546_895, 3);
  expect([wav.readInt16LE(4044), wav.readInt16LE(4046)]).toEqual([0, 8192]);
});

test('a run that ends in a mistake leaves the old file, and no draft', () => {
  const file = scratch({ rom, 'out.wav': 'old' });
  const { status } = halfbrite(['run', 'rom', '-x', 'frame 5; oops', '--audio', 'out.wav'], { cwd: file() });
  expect([status, fs.readdirSync(file()), fs.readFileSync(file('out.wav'), 'utf8')]).toEqual([
    2,
    ['out.wav', 'rom'],
    'old',
  ]);
});
