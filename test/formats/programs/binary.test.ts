import { expect, test } from 'vitest';
import { encodeBinary } from '../../../src/formats/programs/binary.ts';
import { build, hex } from '../../asm/helpers.ts';

const image = (source) => hex(encodeBinary(build(source.replaceAll('|', '\n'))));

test('an image runs from the lowest address to the highest', () => {
  expect(image(' org $104| rts| org $100| nop')).toBe('4e7100004e75');
});

test('other sections follow on long words, and a final bss takes no room', () => {
  expect(image(' org $100| nop| data|a dc.l a,b| bss|b ds.b 100')).toBe('4e710000000001040000010c');
});

test('sections may not overlap or lie too far apart', () => {
  expect(() => image(' org 0| dc.l 1| org 2| nop')).toThrow('overlap at $2');
  expect(() => image(' org 0| nop| org $7f000000| nop')).toThrow('more than 16 MiB');
});
