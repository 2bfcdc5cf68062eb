import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { pngSize } from '../../src/formats/pictures/png.ts';
import { frameBus, slotUsers } from '../../src/questions/frames/bus.ts';
import { answerAtOnce } from '../../src/questions/inquiry.ts';
import { LONG_LINE } from '../../src/signals/slots.ts';
import { ENABLE_VBLANK, guest, STRIPES } from '../target/guest.ts';
import { UNEVEN } from './guests.ts';

const LINE = 454;

describe('profile', () => {
  const looping = (body) => `
start:  ${ENABLE_VBLANK}
        lea     $dff000,a6
main:   bsr.s   tested
        bra.s   main
tested: ${body}
        rts
vblank: move.w  #$20,$dff09c
        st      flag
        rte
flag:   dc.w    0
count:  dc.l    0`;

  test.each([
    ['beam', '.w: move.l 4(a6),d0\n and.l #$1ff00,d0\n cmp.l #300<<8,d0\n bne.s .w'],
    ['beam', '.w: addq.l #1,count\n move.w d0,$180(a6)\n cmp.b #200,6(a6)\n bne.s .w'],
    ['beam', '.w: bsr.s .line\n cmp.b #200,d0\n bne.s .w\n rts\n.line: move.b 6(a6),d0'],
    ['beam', 'move.w #$4000,$9a(a6)\n move.w #$20,$9c(a6)\n.w: btst #5,$1f(a6)\n beq.s .w'],
    ['interrupt', 'sf flag\n.w: tst.b flag\n beq.s .w'],
    ['device', '.w: btst #6,$bfe001\n bne.s .w'],
    [
      'blitter',
      'move.w #$8240,$96(a6)\n move.l #$1000000,$40(a6)\n move.l #$40000,$54(a6)\n move.w #$4000,$58(a6)\n.w: btst #6,2(a6)\n bne.s .w',
    ],
  ])('knows a loop that waits for the %s: %j', (awaited, body) => {
    const { waiting, cycles, routines } = guest(looping(`\n${body}`)).run('frame 2; profile 4');
    expect(waiting[0].awaited).toBe(awaited);
    expect(waiting.reduce((sum, each) => sum + each.cycles, 0) / cycles).toBeGreaterThan(0.98);
    expect(routines[0].own / cycles).toBeLessThan(0.02);
  });

  test.each([
    ['counts', 'move.w #999,d0\n.w: dbf d0,.w'],
    ['counts in memory', 'move.w #999,count\n.w: subq.w #1,count\n bne.s .w'],
    ['searches', 'lea $40000,a0\n.w: tst.w (a0)+\n cmp.l #$41000,a0\n bne.s .w'],
    [
      'fills memory with the beam',
      'lea $40000,a0\n move.w #999,d0\n.w: move.w 6(a6),d1\n add.w d1,(a0)+\n dbf d0,.w',
    ],
  ])('takes a loop that %s for work', (_, body) => {
    expect(guest(looping(`\n${body}`)).run('frame 2; profile 4').waiting).toEqual([]);
  });

  test('puts the work of a program that overruns above its waiting, and counts every cycle once', () => {
    const { routines, waiting, cycles } = guest(UNEVEN).run('frame 2; profile 120');
    expect([routines[0].name, waiting[0].name, waiting[0].awaited]).toEqual(['think', 'vsync', 'beam']);
    expect(Math.abs(cycles - 120 * 313 * LINE)).toBeLessThan(50);
  });
});

describe('bus', () => {
  test('counts the slots of a display', () => {
    const { slots } = guest(STRIPES).run('frame 5; bus');
    expect(slots).toMatchObject({ bitplanes: 2 * 20 * 200, refresh: 4 * 313, blitter: 0 });
    expect(Object.values(slots).reduce((a, b) => a + b)).toBe(313 * 227);
  });

  test.each([false, true])('has the slots that `dma` shows (NTSC: %s)', (ntsc) => {
    const { target, run } = guest(UNEVEN, { ntsc });
    run('frame 4');
    const bus = answerAtOnce(target, (inquiry) => frameBus(inquiry, target.history, 2));
    for (const line of [1, 100, 101, 104, 144, 255]) {
      const { slots, vpos, hpos } = run(`seek ${bus.lineStarts[line] + 300}; dma`);
      const ours = [...bus.slots.subarray(line * LONG_LINE, line * LONG_LINE + hpos)];
      expect([vpos, ours.map((user) => slotUsers[user])]).toEqual([
        line,
        slots.slice(0, hpos).map((user) => user.replace(/plane\d/, 'bitplanes')),
      ]);
    }
  });

  test('names the routine on each line, and leaves the machine where it was', () => {
    const { target, run } = guest(UNEVEN);
    run('frame 4');
    const { cycle } = target.machine;
    const { lines } = run('bus 2');
    const on = (line) => lines.find(({ first, last }) => first <= line && line <= last);
    expect([on(50), on(105), on(130)].map(({ name, awaited }) => [name, awaited])).toEqual([
      ['vsync', 'beam'],
      ['clear', 'blitter'],
      ['think', null],
    ]);
    expect(target.machine.cycle).toBe(cycle);
  });

  test('lists a blit with its size, callers and wait', () => {
    const { run } = guest(UNEVEN);
    const { blits } = run('frame 4; blits');
    expect(blits).toMatchObject([
      { words: 20, rows: 100, channels: 'D', line: 100, callers: ['clear', 'draw'] },
    ]);
    // Two slots a word, and more where the planes are in its way.
    expect(blits[0].cycles).toBeGreaterThanOrEqual(4 * 2000);
    expect(blits[0].wait / blits[0].cycles).toBeCloseTo(1, 1);
    expect(run('bus').slots.blitter).toBe(2000);
  });

  test('gives the whole of a blit that runs into the next frame', () => {
    const { blits } = guest(UNEVEN.replace('100<<8', '310<<8')).run('frame 5; blits 2');
    expect(blits.map(({ line }) => line)).toEqual([0, 310]);
    expect(blits[1].cycles).toBeGreaterThanOrEqual(4 * 2000);
  });

  test('saves a chart, and refuses a frame that is not whole', () => {
    const { run, file } = guest(UNEVEN);
    expect(() => run('bus')).toThrow('no frame is complete yet');
    run(`frame 4; bus save ${file('bus.png')} 2`);
    expect(pngSize(fs.readFileSync(file('bus.png'))).height).toBeGreaterThan(3 * 313);
    expect(() => run('bus 4')).toThrow(/frames \d to 3 only/);
  });
});

describe('overruns', () => {
  test('finds the frames, and the routine that made the difference', () => {
    const { overruns, frames } = guest(UNEVEN).run('frame 30; overruns');
    expect(overruns.map(({ firstFrame, lastFrame }) => [firstFrame, lastFrame])).toEqual([
      [7, 8],
      [16, 17],
      [25, 26],
    ]);
    expect(frames.filter(({ overran }) => overran)).toHaveLength(6);
    expect(overruns[0].differences[0]).toMatchObject({ name: 'think', calls: 10, usualCalls: 1 });
  });

  test("does not take a music player's pause for the end of the work", () => {
    const pause = 'think: move.b $dff006,d1\n.line: cmp.b $dff006,d1\n beq.s .line\n';
    expect(guest(UNEVEN.replace('think:', pause)).run('frame 30; overruns').overruns).toHaveLength(3);
  });

  test('finds none where the work fits', () => {
    expect(guest(UNEVEN.replace('#9,d6', '#2,d6')).run('frame 30; overruns').overruns).toEqual([]);
  });
});
