import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { layOut, paneNames, type Needs } from '../../../../src/clients/screen/scene/layout.ts';

const usual: Needs = { present: paneNames, idle: [], clockRows: 13, isTall: false, favoursSource: false };

/** Where the first tab of each place is, in a terminal of this size. */
function firsts(width: number, height: number, needs: Partial<Needs> = {}) {
  const { tiles } = layOut({ width, height: height - 2 }, { ...usual, ...needs });
  return Object.fromEntries(tiles.map(({ content, rect }) => [content[0], rect]));
}

describe('the layout', () => {
  it('gives the picture the top left 80x25 of 120x40, with Registers, Clocks and Contour beside it', () => {
    const { display, registers, clocks, contour, ...rest } = firsts(120, 40);
    expect(display).toEqual({ x: 0, y: 0, width: 80, height: 25 });
    expect([registers.x, clocks.x, contour.x]).toEqual([80, 80, 80]);
    expect(Object.keys(rest)).toEqual(['disassembly', 'console']);
  });

  it('gives a large terminal to the picture, and what is left to more panes', () => {
    expect(firsts(200, 61).display).toMatchObject({ width: 160, height: 50 });
    expect(firsts(360, 111).display).toMatchObject({ width: 320, height: 100 });
    const behindTabs = (width, height) => paneNames.filter((name) => !(name in firsts(width, height)));
    expect(behindTabs(200, 50)).toEqual(['variables', 'source']);
    expect(behindTabs(400, 120)).toEqual(['variables']);
  });

  it('gives the picture the room of a side that is folded away', () => {
    expect(firsts(120, 60, { present: ['display', 'disassembly', 'console'] }).display).toMatchObject({
      width: 120,
      height: 37,
    });
  });

  it('gives a picture of 320x256 its 80 columns at 120x40, and moves the code beside it', () => {
    const { display, disassembly } = firsts(120, 40, { isTall: true });
    expect(display).toEqual({ x: 0, y: 0, width: 80, height: 32 });
    expect(disassembly).toMatchObject({ x: 80, height: 19 });
    // As under tmux's status line.
    expect(firsts(120, 39, { isTall: true }).display).toEqual(display);
  });

  it('gives the code the room of panes that have nothing to show', () => {
    const present = paneNames.filter((name) => name !== 'source');
    const places = firsts(240, 67, { present, idle: ['contour', 'breakpoints'], clockRows: 6 });
    expect(Object.keys(places)).not.toContain('contour');
    expect(places.disassembly).toMatchObject({ width: 80, height: 49 });
  });

  it('covers each cell once and has one place for each pane, at any size and however the dividers are moved', () => {
    const side = (max: number) => fc.integer({ min: 1, max });
    const some = fc.oneof(fc.constant([...paneNames]), fc.subarray([...paneNames], { minLength: 1 }));
    const needs = fc.record({
      present: some,
      idle: fc.subarray(['contour' as const, 'breakpoints' as const]),
      clockRows: side(40),
      isTall: fc.boolean(),
      favoursSource: fc.boolean(),
    });
    const shifts = fc.func(fc.oneof(fc.constant(0), fc.integer({ min: -200, max: 200 })));
    const property = fc.property(side(420), side(130), needs, shifts, (width, height, wanted, moved) => {
      const { present } = wanted;
      const { tiles } = layOut({ width, height }, wanted, moved);
      const covered = new Uint8Array(width * height);
      let area = 0;
      for (const { rect } of tiles) {
        expect(Math.min(rect.width, rect.height)).toBeGreaterThan(0);
        area += rect.width * rect.height;
        for (let y = rect.y; y < rect.y + rect.height; y++)
          covered.fill(1, y * width + rect.x, y * width + rect.x + rect.width);
      }
      expect([area, covered.includes(0)]).toEqual([width * height, false]);
      expect(tiles.flatMap(({ content }) => content).sort()).toEqual(present.toSorted());
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
