import { describe, expect, it } from 'vitest';
import { Painter } from '../../../../src/clients/screen/picture/painter.ts';
import { Quality } from '../../../../src/clients/screen/picture/quality.ts';
import { Viewport } from '../../../../src/clients/screen/picture/viewport.ts';
import { blockSets } from '../../../../src/formats/pictures/blocks.ts';

describe('on a thin link', () => {
  it('the quality falls while pictures are slow, and comes back when they are not', () => {
    const quality = new Quality();
    let now = 0;
    const after = (pictureMs: number) => {
      for (const end = now + 6000; now < end; now += 10) quality.observe(now % pictureMs === 0, now);
      return quality.tolerance;
    };
    expect([20, 150, 600, 150, 20].map(after)).toEqual([0, 0, 56, 56, 0]);
  });

  it('a coarse picture is far smaller, and comes in pieces of the size asked for', () => {
    const size = { width: 60, height: 20 };
    const ramps = Uint16Array.from(
      { length: 320 * 200 },
      (_, at) => (((at % 320) / 21) << 8) | ((at / 4001) << 4) | (at % 3),
    );
    const image = { width: 320, height: 200, colours: ramps, hires: false, woven: false };
    const pieces = (tolerance: number) => {
      const painter = new Painter(blockSets.half, 'truecolor', size);
      painter.show([new Viewport([]).place(image, { x: 0, y: 0, ...size })]);
      const lengths = [];
      while (!painter.isFinished) lengths.push(painter.paint(2000, tolerance).length);
      return lengths;
    };
    const total = (lengths: number[]) => lengths.reduce((sum, length) => sum + length);
    expect(Math.max(...pieces(0))).toBeLessThan(5000);
    expect(total(pieces(56))).toBeLessThan(total(pieces(0)) / 3);
  });
});
