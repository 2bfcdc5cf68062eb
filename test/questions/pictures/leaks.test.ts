import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { enclosure } from '../../../src/questions/pictures/leaks.ts';
import { COUNTER, guest } from '../../target/guest.ts';

const SIDE = 60;

/** The pixels of a shape that have a neighbour outside it, less the holes. */
function outlineOf(holds: (x: number, y: number) => boolean, holes: number[][] = []) {
  const pixels = new Uint8Array(SIDE * SIDE).map((_, at) => {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    return Number(holds(x, y) && !(holds(x - 1, y) && holds(x + 1, y) && holds(x, y - 1) && holds(x, y + 1)));
  });
  for (const [x, y] of holes) pixels[y * SIDE + x] = 0;
  return { pixels, width: SIDE, height: SIDE };
}

const box = (x: number, y: number) => x >= 5 && x <= 50 && y >= 5 && y <= 50;
const diamond = (x: number, y: number) => Math.abs(x - 30) + Math.abs(y - 30) <= 24;
const horseshoe = (x: number, y: number) => box(x, y) && !(x > 22 && x < 33 && y < 35);
const CORNER = { x: 6, y: 6 };

describe('enclosure', () => {
  it('counts the pixels inside a closed outline, even a thin slanting one', () => {
    expect(enclosure(outlineOf(box), CORNER)).toEqual({ result: 'inside', area: 44 * 44 });
    expect(enclosure(outlineOf(diamond), { x: 30, y: 7 })).toEqual({
      result: 'inside',
      area: 23 ** 2 + 24 ** 2,
    });
  });

  it.each([
    ['a side', box, CORNER, [50, 30]],
    ['the top, beside the start', box, CORNER, [6, 5]],
    ['a slant', diamond, { x: 30, y: 7 }, [42, 42]],
    ['a hollow, out of sight of the start', horseshoe, CORNER, [33, 20]],
  ])('finds a hole in %s', (_, shape, start, [x, y]) => {
    expect(enclosure(outlineOf(shape, [[x, y]]), start)).toMatchObject({ result: 'leaks', gaps: [{ x, y }] });
  });

  it('gives the middle and the size of each gap', () => {
    const wide = Array.from({ length: 9 }, (_, at) => [6 + at, 5]);
    const gaps = [
      { x: 10, y: 5, size: 9 },
      { x: 20, y: 50, size: 1 },
    ];
    expect(enclosure(outlineOf(box, [...wide, [20, 50]]), CORNER)).toEqual({ result: 'leaks', gaps });
  });

  it('finds a hole into a closed neighbour, but takes a free line for no wall', () => {
    const withWall = (holds: (y: number) => boolean) => {
      const outline = outlineOf(box);
      for (let y = 6; y < 50; y++) outline.pixels[y * SIDE + 35] = Number(holds(y));
      return enclosure(outline, CORNER);
    };
    for (const y of [20, CORNER.y]) {
      expect(withWall((row) => row !== y)).toEqual({ result: 'leaks', gaps: [{ x: 35, y, size: 1 }] });
    }
    expect(withWall((y) => y > 20 && y < 30)).toEqual({ result: 'inside', area: 44 * 44 - 9 });
  });

  it('tells a start point that is in no outline, on one, or off the image', () => {
    const blank = outlineOf(() => false);
    expect(enclosure(blank, CORNER)).toEqual({ result: 'leaks', gaps: [] });
    expect(enclosure(outlineOf(box), { x: 5, y: 5 }).result).toBe('on contour');
    expect(enclosure(blank, { x: SIDE, y: 0 }).result).toBe('off image');
  });

  it('agrees with a plain flood fill on noise', () => {
    const noise = fc.array(fc.integer({ min: 0, max: 1 }), { minLength: 121, maxLength: 121 });
    const agrees = (bits: number[]) => {
      const pixels = Uint8Array.from(bits).fill(0, 60, 61);
      const flood = new Set([60]);
      const onEdge = (at: number) => at < 11 || at >= 110 || at % 11 === 0 || at % 11 === 10;
      for (const at of flood) {
        for (const next of onEdge(at) ? [] : [at - 1, at + 1, at - 11, at + 11])
          if (!pixels[next]) flood.add(next);
      }
      const verdict = enclosure({ pixels, width: 11, height: 11 }, { x: 5, y: 5 });
      if (verdict.result === 'inside')
        expect([verdict.area, [...flood].some(onEdge)]).toEqual([flood.size, false]);
      else
        expect(verdict).toMatchObject({ result: 'leaks', gaps: expect.arrayContaining([expect.anything()]) });
    };
    fc.assert(fc.property(noise, agrees), { seed: 5, numRuns: 150 });
  });
});

describe('the contour commands', () => {
  const RING = `
start:  nop
fill:   lea     ring,a0
        btst    #5,4(a0)
idle:   bra.s   idle
ring:   dc.w    0,$7800,$4800,$4800,$7800,0
points: dc.w    2,2,1,1
`;

  it('check the points of a starts line, in memory as it is now', () => {
    const { run } = guest(RING, { hooks: 'contour ring 16x6\nstarts points 2' });
    expect(run('contour check').lines).toEqual([
      'start 0 at 2,2 stays inside, 4 pixels',
      'start 1 at 1,1 is on the contour, so nothing fills',
    ]);
    expect(run('poke.w ring+6 $4000; contour check 2,2').lines).toEqual([
      'start 0 at 2,2 leaks at 4,3 (a gap of 1 pixel)',
    ]);
    expect(run('hooks').hooks).toContain('starts points 2');
  });

  it('take the start point from the fill itself, and show it before it is read', () => {
    const { run, attempt, target } = guest(RING, { hooks: 'contour ring 16x6\nfill fill' });
    expect(attempt('contour check').text).toMatch(/"starts ADDR COUNT"/);
    run('until fill');
    expect(target.fills.contour.focus).toMatchObject({ on: 'start', at: { x: 2, y: 2 } });
    expect(run('until idle; contour check').starts).toEqual([{ x: 2, y: 2, result: 'inside', area: 4 }]);
  });

  it('save any image that they are told to use', () => {
    const { run, attempt, file } = guest(COUNTER);
    expect(attempt(`contour save ${file('none.png')}`).text).toMatch(/contour use/);
    run(`poke.w buffer $a000 $4000; contour use buffer 3x2; contour save ${file('bits.idx')}`);
    expect([...fs.readFileSync(file('bits.idx'))]).toEqual([1, 0, 1, 0, 1, 0]);
  });
});
