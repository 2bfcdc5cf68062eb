import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { axis, strips } from '../../../src/target/clocks/clock-text.ts';
import { Intervals } from '../../../src/target/clocks/intervals.ts';
import { ENABLE_VBLANK, guest } from '../guest.ts';

const FRAME_MS = (313 * 227 * 2 * 1000) / 7_093_790;
/** `beat` comes every fifth frame, unless `paused` is set. */
const BEATS = `${ENABLE_VBLANK}
bar:    moveq   #4,d0
wait:   stop    #$2000
        dbf     d0,wait
        tst.w   paused
        bne.s   bar
beat:   bra.s   bar
vblank: move.w  #$20,$dff09c
        rte
paused: dc.w    0`;

function ticked(lengths) {
  const intervals = new Intervals();
  let now = 0;
  for (const length of [0, ...lengths]) intervals.tick((now += length));
  return { intervals, ...intervals.figures(now) };
}

describe('intervals', () => {
  test('have the figures of the sorted list', () => {
    const property = fc.property(
      fc.array(fc.integer({ min: 4, max: 2 ** 40 }), { minLength: 1 }),
      (lengths) => {
        const sorted = lengths.toSorted((a, b) => a - b);
        const median = (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
        expect(ticked(lengths)).toMatchObject({
          last: lengths.at(-1),
          min: sorted[0],
          median,
          max: sorted.at(-1),
        });
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test('stay few, with exact ends and a near median, when no two are alike', () => {
    const lengths = Array.from({ length: 50_001 }, (_, n) =>
      Math.round(100_000 * 1.0002 ** ((n * 7919) % 50_001)),
    );
    const { intervals, min, median, max } = ticked(lengths);
    const sorted = lengths.toSorted((a, b) => a - b);
    expect([min, max]).toEqual([sorted[0], sorted[50_000]]);
    expect(Math.abs(median / sorted[25_000] - 1)).toBeLessThan(0.01);
    expect(intervals.histogram.size).toBeLessThanOrEqual(4096);
  });
});

describe('a clock', () => {
  test('has a rate and a next tick, which show when it stops', () => {
    const { run } = guest(BEATS);
    const [going] = run('clock add beats beat; frame 102; clocks').clocks;
    expect(going).toMatchObject({ count: 20, perSecond: expect.closeTo(200 / FRAME_MS, 1) });
    expect(going.nextMs).toBeCloseTo(3 * FRAME_MS, 0);
    const [stopped] = run('poke.w paused 1; frame 78; clocks').clocks;
    expect(stopped.nextMs).toBeCloseTo(-75 * FRAME_MS, 0);
    expect(stopped.perSecond).toBeCloseTo(going.perSecond / 2, 1);
  });

  test('has a strip on the same axis as the others', () => {
    const { run, target } = guest(BEATS, { hooks: 'clock frames vblank\nclock beats beat' });
    run('frame 21; poke.w paused 1; frame 13');
    expect(strips(target.clocks, 16)).toEqual(['··█████████████▌', '····▌·▌·▌·▌·····']);
    expect(axis(27)).toBe('   -1s╯    -0.5s╯      now╯');
  });

  test('changes nothing in the machine, and reads the same in long slices', () => {
    const results = [1, 8, 0].map((sliceFrames) => {
      const { run, target } = guest(BEATS, { hooks: sliceFrames ? 'clock beats beat' : '' });
      target.runner.sliceFrames = sliceFrames || 1;
      return { text: run('frame 60; clocks').text, state: Buffer.from(target.machine.snapshot()) };
    });
    expect(results[1].text).toBe(results[0].text);
    expect(results[0].state.equals(results[2].state)).toBe(true);
  });

  test('can be deleted, and needs a name that a hook file can hold', () => {
    const { run, attempt } = guest(BEATS);
    expect(run('clock add a beat; clock add b wait; clock delete a; clocks').clocks).toMatchObject([
      { name: 'b' },
    ]);
    expect(attempt('clock delete a').text).toContain("there is no clock 'a'");
    expect(attempt('clock add "a b" beat').text).toContain('is not one word');
    expect(attempt('clock add odd beat+1').text).toContain('is odd');
  });
});
