import { expect, test } from 'vitest';
import { build, code, failure } from './helpers.ts';

const FAR = '\n ds.b 40000\nfar: rts';

test.each([
  ['bra', '4ef900009c46'],
  ['bsr', '4eb900009c46'],
  ['beq', '66064ef900009c48'],
  ['bgt', '6f064ef900009c48'],
])('%s with no size becomes a jump if it does not reach', (branch, bytes) => {
  const { sections, messages } = build(` ${branch} far${FAR}`);
  expect(code(` ${branch} far${FAR}`).slice(0, bytes.length)).toBe(bytes);
  expect(sections[0].relocations).toEqual([{ offset: bytes.length / 2 - 4, target: 0 }]);
  expect(messages).toEqual([expect.stringContaining('becomes a jump')]);
});

test('so does one that goes back, to another section or to a fixed address', () => {
  expect(code('back: ds.b 40000\n bra back').slice(80_000)).toBe('4ef900000000');
  expect(code(' bsr other\n section two\n nop\nother: rts')).toBe('4eb9000000024e714e75');
  expect(code(' org $20000\n bra $70000')).toBe('4ef900070000');
});

test('the furthest that a branch reaches stays a branch', () => {
  expect(code(' bra far\n ds.b 32764\nfar:').slice(0, 8)).toBe('60007ffe');
  expect(code('back: ds.b 32766\n bra back').slice(-8)).toBe('60008000');
});

test('a jump can put another branch out of reach', () => {
  const source = ` bra edge\n bra far\n ds.b 32760\nedge:${FAR}`;
  expect(code(source).slice(0, 16)).toBe('4ef9000080044ef9');
});

test('each use of a macro is judged by itself', () => {
  expect(code(`go macro\n bra \\1\n endm\nnear: go near\n go far${FAR}`).slice(0, 12)).toBe('6000fffe4ef9');
});

test('a chain of them that is longer than the passes is refused', () => {
  const count = 12;
  const branches = Array.from({ length: count }, (_, index) => ` bra to${index}`);
  const targets = Array.from({ length: count }, (_, index) => `to${index}: ds.b 6`);
  const source = [...branches, ` ds.b ${32770 - 4 * count - 2 * (count - 1)}`, ...targets].join('\n');
  expect(failure(source).message).toContain('puts another out of reach');
});
