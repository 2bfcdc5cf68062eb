import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BlockPen, blockSets, encodeAns, toRgb24 } from '../../../src/formats/pictures/blocks.ts';
import { Viewer } from '../../clients/screen/viewer.ts';

describe('the block pen', () => {
  it('never sends a colour that is already set', () => {
    const pen = new BlockPen(blockSets.half.glyphs, 'truecolor');
    expect(pen.cell(1, 0xff0000, 0x0000ff)).toBe('\x1b[38;2;255;0;0;48;2;0;0;255m▀');
    expect(pen.cell(1, 0x0000ff, 0xff0000)).toBe('▄');
    expect(pen.cell(1, 0xff0000, 0xff0000)).toBe('█');
    expect(pen.cell(1, 0x0000ff, 0x0000ff)).toBe(' ');
    expect(pen.cell(1, 0x010203, 0xff0000)).toBe('\x1b[48;2;1;2;3m▄');
  });

  it('speaks 256 and 16 colours', () => {
    expect(new BlockPen(blockSets.half.glyphs, '256').cell(1, 196, 21)).toBe('\x1b[38;5;196;48;5;21m▀');
    expect(new BlockPen(blockSets.half.glyphs, '16').cell(1, 9, 4)).toBe('\x1b[91;44m▀');
  });

  it('has the sextants where Unicode put them', () => {
    const { glyphs } = blockSets.sextant;
    const masks = [0b000001, 0b010100, 0b010110, 0b101011, 0b111110];
    expect(masks.map((mask) => glyphs[mask].codePointAt(0))).toEqual([
      0x1fb00, 0x1fb13, 0x1fb14, 0x1fb28, 0x1fb3b,
    ]);
  });
});

describe('an .ans dump', () => {
  it('makes each nibble a byte', () => {
    expect(toRgb24(0xf80)).toBe(0xff8800);
  });

  it('shows every pixel in a terminal', async () => {
    const row = fc.array(fc.constantFrom(0x000, 0xf80, 0x123, 0xfff), { minLength: 9, maxLength: 9 });
    const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 7 }), async (rows) => {
      const colours = Uint16Array.from(rows.flat());
      const registers = new Uint8Array(colours.length);
      const text = encodeAns({
        width: 9,
        height: rows.length,
        colours,
        registers,
        hires: false,
        woven: false,
      });
      const viewer = new Viewer(20, 6);
      await viewer.write(text.replaceAll('\n', '\r\n'));
      const shown = rows.map((pixels, y) => pixels.map((_, x) => viewer.halves(x, y >> 1)?.[y & 1]));
      expect(shown).toEqual(rows.map((pixels) => pixels.map(toRgb24)));
      expect(viewer.cell(9, 0).isBgDefault()).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
