import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toBraille } from '../../../src/questions/pictures/braille.ts';

describe('braille', () => {
  it('gives a dot to each pixel when there is room', () => {
    const bits = Uint8Array.from([...('1000' + '0101' + '0001' + '1011')], Number);
    expect(toBraille(bits, { width: 4, height: 4 }, { width: 9, height: 9 })).toEqual(['⡑⣰']);
  });

  it('loses no pixel, however far it shrinks', () => {
    const area = fc.record({
      width: fc.integer({ min: 1, max: 200 }),
      height: fc.integer({ min: 1, max: 60 }),
    });
    const property = fc.property(fc.nat(320 * 200 - 1), area, (pixel, { width, height }) => {
      const bits = new Uint8Array(320 * 200).fill(1, pixel, pixel + 1);
      const rows = toBraille(bits, { width: 320, height: 200 }, { width, height });
      expect(rows.join('').trim()).toHaveLength(1);
      expect(rows.length).toBeLessThanOrEqual(height);
      expect(rows[0].length).toBeLessThanOrEqual(width);
    });
    fc.assert(property, { seed: 1 });
  });
});
