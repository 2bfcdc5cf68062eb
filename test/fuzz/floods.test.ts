/** What would grow for ever is cut off. */
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodePng, encodePng } from '../../src/formats/pictures/png.ts';
import { decodeExecutable } from '../../src/formats/programs/executables.ts';
import { decodeState, encodeState } from '../../src/formats/state-file.ts';
import { elf, longs } from '../formats/programs/elf-files.ts';
import { program } from '../os/programs.ts';
import { COUNTER, guest } from '../target/guest.ts';

test('a program that prints all the address space is stopped', () => {
  const { run } = program(
    ' library dos\nagain: call Output\n move.l d0,d1\n moveq #0,d2\n move.l #$f00000,d3\n call Write\n bra again',
  );
  expect(run('frame 1')).toMatchObject({
    reason: 'crash',
    text: expect.stringMatching(/Write prints over 8 MiB/),
  });
});

test('logs that nobody takes end in a line that says so', () => {
  const { target, run } = guest(COUNTER);
  const { logged } = target.breakpoints;
  for (let count = 0; count < 499_999; count++) logged.add('earlier');
  run('log loop "lap"; frame 1');
  expect(logged.take(499_999)).toEqual(['lap', 'lines after the first 500000 are left out']);
});

const MANY = 500_001;
const repeated = (record: Buffer) => Buffer.alloc(record.length * MANY, record);
const hunkWith = (...blocks: Buffer[]) =>
  Buffer.concat([longs(0x3f3, 0, 1, 0, 0, 1, 0x3e9, 1, 0), ...blocks]);

test.each([
  ['hunk', 'symbols', () => hunkWith(longs(0x3f0), repeated(longs(1, 0x61000000, 0)))],
  ['hunk', 'relocations', () => hunkWith(longs(0x3ec, MANY, 0), repeated(longs(0)))],
  [
    'hunk',
    'source lines',
    () => hunkWith(longs(0x3f1, 3 + 2 * MANY, 0, 0x4c494e45, 0), repeated(longs(1, 0))),
  ],
  ['ELF', 'relocations', () => elf({ more: [{ name: '.rela', type: 4, data: repeated(longs(0, 0, 0)) }] })],
])('a %s file with too many %s is refused', (_, kind, file) =>
  expect(() => decodeExecutable(file())).toThrow(`has over 500,000 ${kind}`),
);

test('a state cannot unfold to more than it holds', () => {
  const array = { $array: ['Uint8Array', 0, 4] };
  expect(() => decodeState(encodeState(1, [new Uint8Array(4), array]), 1)).toThrow(/do not fit/);
  expect(() => encodeState(1, [','.repeat(3_000_001)])).toThrow(/at most 3000000 values/);
});

test('a PNG is not unpacked past the limit', () => {
  const sound = encodePng(1, 1, Buffer.alloc(3));
  const packed = deflateSync(Buffer.alloc(33 << 20), { level: 1 });
  const chunk = [longs(packed.length), Buffer.from('IDAT'), packed, longs(0)];
  const file = Buffer.concat([sound.subarray(0, 33), ...chunk, sound.subarray(-12)]);
  expect(() => decodePng(file)).toThrow(/larger than 33554432 bytes/);
});
