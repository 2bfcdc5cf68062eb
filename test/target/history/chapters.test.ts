import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MarkSet } from '../../../src/machine/mark-set.ts';
import { Inquiry } from '../../../src/questions/inquiry.ts';
import { Chapters } from '../../../src/target/history/chapters.ts';
import { Shelf } from '../../../src/target/history/shelf.ts';
import { openTarget } from '../../../src/target/loading/open.ts';
import { doAtOnce } from '../../../src/target/running/task.ts';
import { romOf } from '../../machine/guest.ts';
import { drive, guest, scratch } from '../guest.ts';

/** In frame 100 it calls `once`, which sets a bit and clears it again. A bit beside that one never rests. */
const SOURCE = `
start:  moveq   #0,d7
        move.l  #vblank,$6c.w
        move.w  #$c020,$dff09a
idle:   stop    #$2000
        bra.s   idle
vblank: move.w  #$20,$dff09c
        bchg    #0,flags
        move.w  #5,same
        addq.l  #1,d7
        cmp.l   #100,d7
        bne.s   .done
        bsr.s   once
.done:  rte
once:   bset    #7,flags
undo:   bclr    #7,flags
rare:   move.w  #$123,$dff1be
        move.w  still,still
        rts
flags:  dc.w    0
same:   dc.w    5
still:  dc.w    9`;

function afterLongRun(budget?: number) {
  const session = guest(SOURCE);
  const { target, run } = session;
  target.runner.frameLimit = Infinity;
  if (budget) target.history.recording.budget = budget;
  run('frame 1500');
  /** The last frame in which a search for the deed would set its traps. */
  const lastSearched = (deed) => {
    const stretch = doAtOnce(new Inquiry(target).search({ from: 0, to: Infinity }, () => [deed]).next());
    return stretch && Math.round((stretch.from + stretch.to) / 2 / (454 * 313) - 0.5);
  };
  return { ...session, lastSearched };
}

test('a search goes straight to the last frame in which its deed was done', () => {
  const { lastSearched, value } = afterLongRun();
  const flags = value('flags');
  expect([
    lastSearched({ kind: 'changed', address: flags, mask: 0x80 }),
    lastSearched({ kind: 'changed', address: flags, mask: 0x01 }),
    lastSearched({ kind: 'changed', address: flags + 1, mask: 0xff }),
    lastSearched({ kind: 'changed', address: value('same'), mask: 0xff }),
    lastSearched({ kind: 'written', address: flags + 1, length: 1 }),
    lastSearched({ kind: 'written', address: value('same'), length: 2 }),
    lastSearched({ kind: 'written', address: value('still'), length: 2 }),
    lastSearched({ kind: 'written', address: 0xdff1be, length: 2 }),
    lastSearched({ kind: 'written', address: 0xbfe001, length: 1 }),
    lastSearched({ kind: 'read', address: value('same'), length: 2 }),
    lastSearched({ kind: 'read', address: value('same'), length: 100 }),
    lastSearched({ kind: 'reached', address: value('once') }),
  ]).toEqual([100, 1499, undefined, undefined, undefined, 1499, 100, 100, undefined, undefined, 100, 100]);
});

test.each([undefined, 1 << 18, 1 << 12])('the answers are found in a budget of %s', (budget) => {
  const { run, value, target } = afterLongRun(budget);
  expect(run('who COLOR31').text).toContain('<rare>');
  expect(run('why still 2').steps[0]).toMatchObject({ frame: 100 });
  expect(run('reads once').text).toContain('frame 100');
  run('watch still 2; rcontinue');
  expect(target.machine.frame).toBe(100);
  run('delete 1; frame 1000; rwatch still 1; rcontinue');
  expect(target.machine.frame).toBe(100);
  run('delete 2; frame 1000; break undo; rcontinue');
  expect([target.machine.frame, target.pc]).toEqual([100, value('undo')]);
});

// The usual place comes straight after a mirror of chip RAM. Elsewhere, it is not where the core keeps it.
test.each([0x200000, 0x300000])('the answers are found in fast RAM that a ROM has put at %i', (base) => {
  const { rom } = romOf(`
        move.w  #${base >> 8},$e80048
        lea     ${base},a2
        move.l  #$4e714e75,(a2)
        moveq   #3,d5
        bsr.s   wait
        move.w  #$5285,(a2)
        jsr     (a2)
        move.w  #$4e71,(a2)
idle:   bra.s   idle
wait:   move.l  #1500000,d7
.lap:   subq.l  #1,d7
        bne.s   .lap
        rts`);
  const { run, target } = drive(
    openTarget({ rom: scratch({ 'a.rom': Buffer.from(rom) })('a.rom'), sizes: { fastKb: 2048 } }),
  );
  const { pc, frame } = run('frame 600; why d5').steps[0];
  expect([pc, frame > 150]).toEqual([base, true]);
  expect(run(`who ${base} 2`).text).toContain(`frame ${frame}`);
  run(`watch ${base} 2; rcontinue`);
  expect(target.machine.frame).toBe(frame);
});

test('a change that is made in the past is found, and the dropped future is not', () => {
  const { run } = afterLongRun();
  run('rewind 900; poke.w $30000 7; frame 700');
  expect(run('who $30000 2').text).toContain('frame 600');
  run('rewind 800; poke.w $30002 7; frame 900');
  expect(run('who $30000 2').text).toContain('no change');
});

test('chapters that are bound, cut and added to never hide a mark, and tell its last exactly', () => {
  // Two bits share each place, and some places share a block of the outline.
  const placeOf = (mask) => [0, 15, 16, 4095][(31 - Math.clz32(mask)) >> 1];
  const marksOf = (bits) =>
    [3, 12, 48, 192]
      .map((pair) => new MarkSet(Int32Array.of(placeOf(pair), bits & pair, placeOf(pair) + 1, 0)))
      .reduce((all, marks) => all.with(marks));
  const step = fc.record({ bits: fc.nat(255), isCut: fc.nat(9).map((number) => number === 0) });
  fc.assert(
    fc.property(fc.array(step, { minLength: 20 }), fc.integer({ min: 500, max: 6000 }), (steps, budget) => {
      const chapters = new Chapters();
      const made = [];
      const machine = {
        frame: 0,
        cycle: 0,
        marks: { zones: [], registersWritten: 0, hasAny: () => false, take: undefined },
      };
      for (const { bits, isCut } of steps) {
        if (isCut) chapters.dropAfter((made.length >>= 1));
        machine.cycle = made.push(bits & (bits >> 1) & (bits >> 2));
        machine.marks.take = () => new Map(made.at(-1) ? [[0, marksOf(made.at(-1))]] : []);
        chapters.close(machine, budget);
      }
      for (let mask = 1; mask < 256; mask *= 2) {
        const found = (cycle) =>
          chapters.lastMarked(machine, [{ first: placeOf(mask), last: placeOf(mask), mask }], cycle);
        const last = (cycle) => made.findLastIndex((bits, index) => index <= cycle && bits & mask) + 1 || -1;
        for (const cycle of made.keys()) expect(found(cycle)).toBeGreaterThanOrEqual(last(cycle));
        if (budget > 4000 && !steps.some(({ isCut }) => isCut))
          expect(found(made.length)).toBe(last(made.length));
      }
    }),
    { seed: 19 },
  );
});

test('from inside a book, the chapters with no mark near a deed are passed over', () => {
  const markAt = (index) => new MarkSet(Int32Array.of(index, 1, index + 1, 0));
  const shelf = new Shelf(1);
  const places = [5000, 6000, 6001, 6002, 5000];
  places.forEach((place, chapter) => shelf.add(10 * chapter, 10 * chapter + 10, markAt(place)));
  for (let books = places.length; books > 1; books--) shelf.shrink();
  const found = (cycle) => shelf.lastMarked([{ first: 5000, last: 5000, mask: 1 }], cycle);
  expect([found(35), found(45)]).toEqual([10, 50]);
});
