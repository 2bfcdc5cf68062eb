import { describe, expect, it } from 'vitest';
import { compareImages, compareSerial, compareWords, toImage } from './compare.ts';

function image(width: number, colours: number[], shownWidth = width) {
  const height = colours.length / width;
  const registers = new Uint8Array(colours.length);
  return toImage(
    { width, height, colours: Uint16Array.from(colours), registers, hires: false, woven: false },
    shownWidth,
  );
}
const words = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');

describe('the conformance comparisons', () => {
  it('doubles lores pixels and scales nibbles by 17', () => {
    expect(image(2, [0xf81, 0x00a], 4).data.toString('hex')).toBe('ff8811ffff8811ff0000aaff0000aaff');
  });

  it('counts and bounds the pixels that differ', () => {
    const black = image(3, [0, 0, 0, 0, 0, 0]);
    expect(compareImages(black, black)).toEqual([]);
    expect(compareImages(black, image(3, [0, 0, 1, 0, 0xf00, 0]))[0].detail).toBe(
      '2 pixels differ, within 1,0 to 2,1; 2,0 is $000011, expected $000000',
    );
    expect(compareImages(black, image(2, [0, 0, 0, 0]))[0].detail).toBe('the picture is 2x2, expected 3x2');
  });

  it('lets each word differ by the tolerance and no more', () => {
    expect(compareWords(words('0100 600d'), words('00ff 600d'), 0, 1)).toEqual([]);
    expect(compareWords(words('0100 600d'), words('00ff 600d'), 0)).toHaveLength(1);
    expect(compareWords(words('600d 0100'), words('600d 0102'), 0x400, 1)[0].detail).toContain(
      'word 1 at $000402 is $0102, expected $0100',
    );
  });

  it('notices serial output that stops short', () => {
    expect(compareSerial(Buffer.from('OK\n'), Buffer.from('OK\n'))).toEqual([]);
    expect(compareSerial(Buffer.from('OK\n'), Buffer.from('O'))[0].detail).toContain('from byte 1');
  });
});
