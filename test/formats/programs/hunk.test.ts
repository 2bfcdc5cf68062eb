import { expect, test } from 'vitest';
import { encodeHunk } from '../../../src/formats/programs/hunk.ts';
import { build, hex } from '../../asm/helpers.ts';

const longs = (source) =>
  hex(encodeHunk(build(source)))
    .match(/.{8}/g)
    .map((long) => long.replace(/^0+(?=.)/, ''))
    .join(' ');

test('an executable has its hunks, relocations, symbols and lines', () => {
  const source = ' section unused,data\n code\nmain jmp buffer+2\n bss_c\nbuffer ds.b 5';
  const lines = (line) => `3f1 7 0 4c494e45 2 6d61696e 2e730000 ${line} 0`;
  expect(longs(source)).toBe(
    [
      '3f3 0 2 0 1 2 40000002',
      `3e9 2 4ef90000 24e71 3ec 1 1 2 0 3f0 1 6d61696e 0 0 ${lines(3)} 3f2`,
      `3eb 2 3f0 2 62756666 65720000 0 0 ${lines(5)} 3f2`,
    ].join(' '),
  );
});

test('a group of relocations is no larger than the loader can count', () => {
  expect(longs('a dcb.l 65537,a')).toMatch(/ 3ec ffff 0 0 4 .* 3fff8 2 0 3fffc 40000 0 3f0 /);
});

test('org has no place in an executable', () => {
  expect(() => longs(' org $100\n nop')).toThrow('--format bin');
});
