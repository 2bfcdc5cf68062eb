import { expect, test } from 'vitest';
import { guest } from '../guest.ts';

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
  /** The latest frame that a search for the deed would replay. */
  const lastReplayed = (deed) => {
    const [first] = target.history.stretchesBefore(target.machine.cycle, () => [deed]);
    return first && Math.round(first.to / (454 * 313));
  };
  return { ...session, lastReplayed };
}

test('a search passes over the chapters in which its deed was not done', () => {
  const { lastReplayed, value } = afterLongRun();
  const flags = value('flags');
  expect([
    lastReplayed({ kind: 'changed', address: flags, mask: 0x80 }),
    lastReplayed({ kind: 'changed', address: flags, mask: 0x01 }),
    lastReplayed({ kind: 'changed', address: flags + 1, mask: 0xff }),
    lastReplayed({ kind: 'written', address: value('same'), length: 2 }),
    lastReplayed({ kind: 'written', address: value('still'), length: 2 }),
    lastReplayed({ kind: 'written', address: 0xdff1be, length: 2 }),
    lastReplayed({ kind: 'written', address: 0xbfe001, length: 1 }),
    lastReplayed({ kind: 'reached', address: value('once') }),
  ]).toEqual([256, 1500, undefined, 1500, 256, 256, 1500, 256]);
  expect(lastReplayed({ kind: 'changed', address: value('same'), mask: 0xff })).toBeUndefined();
});

test.each([undefined, 1 << 18])('the answers are found in a budget of %s', (budget) => {
  const { run, value, target } = afterLongRun(budget);
  expect(run('who COLOR31').text).toContain('<rare>');
  expect(run('reads once').text).toContain('frame 100');
  run('watch still 2; rcontinue');
  expect(target.machine.frame).toBe(100);
  run('delete 1; frame 1000; break undo; rcontinue');
  expect([target.machine.frame, target.pc]).toEqual([100, value('undo')]);
});

test('a change that is made in the past is found, and the dropped future is not', () => {
  const { run } = afterLongRun();
  run('rewind 900; poke.w $30000 7; frame 700');
  expect(run('who $30000 2').text).toContain('frame 600');
  run('rewind 800; poke.w $30002 7; frame 900');
  expect(run('who $30000 2').text).toContain('no change');
});
