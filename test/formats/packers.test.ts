import { expect, test } from 'vitest';
import { packedSizes, unpack } from '../../src/formats/packers/index.ts';
import { PACKED } from './packed.ts';

test.each(Object.entries(PACKED))('%s is unpacked', (_, { packed, text }) => {
  expect(Buffer.from(unpack(packed)).toString('latin1')).toBe(text);
  expect(packedSizes(packed).unpacked).toBe(text.length);
});

test('other bytes are not packed, and a wrong CRC is damage', () => {
  expect([unpack(Buffer.from('RNC\x03')), unpack(new Uint8Array())]).toEqual([undefined, undefined]);
  expect(() => unpack(Buffer.from(PACKED.rnc2.packed).fill(0, 12, 14))).toThrow('damaged');
});
