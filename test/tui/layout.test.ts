import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { layOut, paneNames } from '../../src/tui/layout.ts';

describe('the layout', () => {
  it('gives the picture the top left 80x25 of a 120x40 terminal, and shows every pane', () => {
    const layout = layOut({ width: 120, height: 38 }, 'display', 10);
    expect(layout.display).toEqual({ x: 0, y: 0, width: 80, height: 25 });
    expect([layout.registers?.x, layout.clocks?.x, layout.contour?.x]).toEqual([80, 80, 80]);
    expect(Object.keys(layout).sort()).toEqual(paneNames.filter((name) => name !== 'source').sort());
  });

  it('puts the source in place of the disassembly, or beside it where there is room', () => {
    const [small, large] = [
      { width: 120, height: 38 },
      { width: 160, height: 90 },
    ];
    const { disassembly, ...others } = layOut(small, 'display', 4);
    expect(layOut(small, 'display', 4, 'source')).toEqual({ ...others, source: disassembly });
    expect(Object.keys(layOut(large, 'display', 4, 'source')).sort()).toEqual([...paneNames].sort());
  });

  it('gives a large terminal to the picture', () => {
    expect(layOut({ width: 200, height: 59 }, 'display', 10).display).toMatchObject({
      width: 160,
      height: 50,
    });
    expect(layOut({ width: 360, height: 109 }, 'display', 10).display).toMatchObject({
      width: 320,
      height: 100,
    });
  });

  it('covers each cell once and shows the focused pane, at any size', () => {
    const side = (max: number) => fc.integer({ min: 1, max });
    const property = fc.property(
      side(420),
      side(130),
      fc.constantFrom(...paneNames),
      side(40),
      (width, height, focus, clocks) => {
        const layout = layOut({ width, height }, focus, clocks);
        const covered = new Uint8Array(width * height);
        let area = 0;
        for (const rect of Object.values(layout)) {
          expect(Math.min(rect.width, rect.height)).toBeGreaterThan(0);
          area += rect.width * rect.height;
          for (let y = rect.y; y < rect.y + rect.height; y++)
            covered.fill(1, y * width + rect.x, y * width + rect.x + rect.width);
        }
        expect([area, covered.includes(0)]).toEqual([width * height, false]);
        expect(layout[focus]).toBeDefined();
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
