import fs from 'node:fs';
import { expect, test } from 'vitest';
import { romOf } from '../machine/guest.ts';
import { scratch } from '../target/guest.ts';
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

test('a run that ends in a mistake keeps what it has played, and leaves no draft', () => {
  const file = scratch({ rom, 'out.wav': 'old' });
  const { status } = halfbrite(['run', 'rom', '-x', 'frame 5; oops', '--audio', 'out.wav'], { cwd: file() });
  expect([status, fs.readdirSync(file()), fs.readFileSync(file('out.wav'), 'latin1').slice(0, 4)]).toEqual([
    2,
    ['out.wav', 'rom'],
    'RIFF',
  ]);
});

test('going back and over the same ground again changes no sample', () => {
  const tone = `
 move.l #$40c06000,$1000
 move.l #$1000,AUD0LCH(a6)
 move.w #2,AUD0LEN(a6)
 move.w #300,AUD0PER(a6)
 move.w #64,AUD0VOL(a6)
 move.w #$8201,DMACON(a6)`;
  const file = scratch({ rom: romOf(tone).rom });
  const [plain, debugged] = ['frame 20', 'frame 10; rewind 7; rstep 50; frame 20-frame'].map((commands) => {
    halfbrite(['run', 'rom', '-x', commands, '--audio', 'out.wav'], { cwd: file() });
    return fs.readFileSync(file('out.wav'));
  });
  expect(new Set(plain).size).toBeGreaterThan(20);
  expect(debugged.equals(plain)).toBe(true);
});
