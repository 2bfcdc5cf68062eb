import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { drive, romWith, scratch } from '../guest.ts';

const [MOVEQ_42_D0, BRA_SELF, RTS] = [0x702a, 0x60fe, 0x4e75];
const rom = romWith([MOVEQ_42_D0, BRA_SELF]);
const key = Buffer.from('a key of any length');
const cloanto = Buffer.concat([Buffer.from('AMIROMTYPE1'), rom.map((byte, i) => byte ^ key[i % key.length])]);

describe('ROMs', () => {
  test.each([
    ['256 KiB', rom],
    ['512 KiB', Buffer.concat([rom, rom])],
    ['gzipped', gzipSync(rom)],
    ['byte-swapped', Buffer.from(rom).swap16()],
    ['Cloanto', cloanto],
  ])('%s is known by its content, and finds its hook file', (_, bytes) => {
    const file = scratch({ 'game.x.s': bytes, 'rom.key': key, 'game.hooks': 'idle = $fc000a' });
    for (const options of [{ file: file('game.x.s') }, { rom: file('game.x.s') }]) {
      const { run, value } = drive(openTarget(options));
      expect([run('frame').symbol, value('d0')]).toEqual(['idle', 42]);
    }
  });

  test('an extended ROM is at $E00000, and no ROM can be poked', () => {
    const file = scratch({ rom, ext: romWith([0x1234]) });
    const { value, attempt } = drive(openTarget({ rom: file('rom'), ext: file('ext') }));
    expect(value('[$e00008].w')).toBe(0x1234);
    expect(attempt('poke.w $fc0000 0').text).toMatch(/is in ROM/);
  });
});

test('raw bytes start at their address', () => {
  const file = scratch({ raw: Buffer.from([MOVEQ_42_D0, RTS].flatMap((word) => [word >> 8, word])) });
  const { run, value } = drive(openTarget({ file: file('raw'), at: 0x30000 }));
  expect([value('pc'), run('continue').returned]).toEqual([0x30000, 42]);
});

test('a source takes definitions and include folders, and keeps its constants out of listings', () => {
  const library = scratch({ 'answer.i': 'ANSWER equ BASE+2' });
  const file = scratch({ 'MAIN.ASM': ' include "answer.i"\n moveq #ANSWER,d0\n tst.w 42.w\n rts' });
  const { run, value } = drive(
    openTarget({ file: file('MAIN.ASM'), defines: ['BASE=40'], includeDirs: [library()] }),
  );
  expect(run('disasm').text).not.toContain('ANSWER');
  expect([value('ANSWER'), run('continue').returned]).toEqual([42, 42]);
});

test.each([
  ['an empty file', { f: '' }, /is empty/],
  ['a part of a hunk executable', { f: Buffer.from('000003f300000000', 'hex') }, /is cut short/],
  ['a part of an ELF file', { f: '\x7fELF\x01\x02' }, /is cut short/],
  ['unknown bytes', { f: 'hello' }, /add --at ADDR/],
  ['a ROM cut short', { f: rom.subarray(0, 1000) }, /256 or 512 KiB, and this has 1000 bytes/],
  ['a gzip file cut short', { f: gzipSync(rom).subarray(0, 50) }, /damaged gzip/],
  ['a gzip bomb', { f: gzipSync(Buffer.alloc(33 << 20)) }, /unpacks to over 32 MiB/],
  ['a Cloanto ROM with no key', { f: cloanto }, /rom\.key is missing/],
  ['a Cloanto ROM with another key', { f: cloanto, 'rom.key': 'wrong' }, /not the key/],
])('%s is refused by name', (_, files, message) => {
  const file = scratch(files);
  expect(() => openTarget({ file: file('f') })).toThrow(message);
  expect(() => openTarget({ file: file('f') })).toThrow(file('f'));
});
