import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openTarget } from '../../../src/target/loading/open.ts';
import { COUNTER, drive, ENABLE_VBLANK, execute, guest, scratch } from '../guest.ts';
import { look } from './look.ts';

const CALLER = `
start:  ${ENABLE_VBLANK}
again:  moveq   #1,d1
call:   bsr.s   slow
back:   addq.l  #1,d2
        stop    #$2000
woken:  bra.s   again
slow:   move.w  #60000,d0
inside: bsr.s   leaf
        dbf     d0,inside
leaf:   rts
vblank: move.w  #$20,$dff09c
        rte
`;

const realm = () => drive(openTarget({ sample: 'realm' }));
const BUTTON = '[button_positions].w,[button_positions+2].w';

describe('rstep', () => {
  it('goes through the moments that step did, across interrupts and STOP', () => {
    const { run } = guest(CALLER);
    run('until back; rstep 5');
    const place = ({ pc, cycle }) => [pc, cycle];
    const forwards = Array.from({ length: 20 }, () => place(run('step')));
    const backwards = Array.from({ length: 19 }, () => place(run('rstep')));
    expect(backwards.reverse()).toEqual(forwards.slice(0, -1));
  });

  it('undoes any number of steps', () => {
    const { run } = guest(CALLER);
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 5000 }), (count) => {
        const { cycle } = run('frame; step');
        expect(run(`step ${count}; rstep ${count}`).cycle).toBe(cycle);
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  it('ends at the start', () => {
    const { run, value } = guest(COUNTER);
    expect(run('step 3; rstep 4')).toMatchObject({
      pc: value('start'),
      cause: expect.stringContaining('start'),
    });
  });

  it('leaves a crash or an exit, and comes to it again', () => {
    const { run, attempt, value } = guest('start: moveq #0,d0\nbad: divu d0,d1\n rts');
    const crash = attempt('continue');
    expect(run('rstep 2').pc).toBe(value('start'));
    expect(attempt('continue').data).toEqual(crash.data);
    expect(run('rstep; set d0=1; step; set d0=0; continue').reason).toBe('exit');
  });
});

describe('rnext', () => {
  it('passes over a call of many frames, and over an interrupt', () => {
    const { run, value } = guest(CALLER);
    const before = run('until call');
    expect(run('until back').frame).toBeGreaterThan(before.frame + 10);
    expect(run('rnext').cycle).toBe(before.cycle);
    expect(run('until again; rnext').pc).toBe(value('woken'));
    expect(run('rnext').pc).toBe(value('back') + 2);
  });

  it('stops at a breakpoint inside the call, and leaves a routine by its start', () => {
    const { run, value } = guest(CALLER);
    expect(run('until back; break slow; rnext')).toMatchObject({ reason: 'breakpoint', pc: value('slow') });
    expect(run('rnext').pc).toBe(value('call'));
  });
});

describe('rcontinue', () => {
  it('finds the last place where a condition held, however far back, and counts no hits on the way', () => {
    const { run, value, target } = guest(COUNTER);
    expect(run('frame 100; break store if d0 % 100000 == 7; rcontinue').reason).toBe('breakpoint');
    const last = value('d0');
    expect([last % 100000, run('rcontinue').pc, value('d0')]).toEqual([7, value('store'), last - 100000]);
    expect(target.breakpoints.all[0].hits).toBe(0);
    expect(run('delete; rcontinue')).toMatchObject({ reason: 'done', pc: value('start') });
  });

  // The scout works out the first condition, and the session's own machine the second.
  it.each(['store', 'beam 100,0'])(
    'can be interrupted on its way to %s, and the session goes on',
    (place) => {
      const { run, target } = guest(COUNTER);
      run(`frame 100; rewind 2; frame 2; break ${place} if d0 == 0`);
      const present = look(target);
      const execution = execute(target, 'rcontinue');
      for (let slices = 0; !target.history.inPast && slices < 40; slices++) execution.next();
      target.runner.interrupted = true;
      expect([...execution].at(-1)?.data).toMatchObject({ reason: 'interrupted' });
      expect(target.history.inPast).toBe(true);
      run('frame 100-frame');
      expect(look(target)).toEqual(present);
    },
  );
});

describe('rewind', () => {
  it('brings back the picture, the clocks and the reads of the contour', () => {
    const { run, target } = realm();
    const all = () => [
      look(target),
      target.clocks.readings(),
      { ...target.fills.contour }.lastRead,
      target.fills.contour?.visited.join(''),
    ];
    run(`frame 100; break fill; click ${BUTTON}; delete; frame 3`);
    const [then, frame] = [all(), target.machine.frame];
    expect(target.fills.contour?.visited).toContain(1);
    run(`frame 150; click [button_positions+4].w,[button_positions+6].w; rewind frame-${frame}`);
    expect(all()).toEqual(then);
  });

  it('does not send serial output twice', () => {
    const { run, target } = guest(`start: move.w #$141,$dff030\nidle: bra.s idle`);
    run('frame 3; rewind 3; frame 5');
    expect([...target.machine.ports.takeSerialOutput()]).toEqual([0x41]);
  });
});

describe('changing the past', () => {
  it('drops the future and says so, once', () => {
    const { run, value } = guest(COUNTER);
    run('frame 5; poke.b buffer 9; frame 5; rewind 8');
    expect(run('poke.b buffer+1 1').text).toContain('future from here to frame 10 is dropped');
    expect(run('frame 10').text).not.toContain('dropped');
    expect(value('[buffer].w')).toBe(1);
  });

  it('still ends a click that was under way', () => {
    const { run, value } = realm();
    const isDown = () => (value('[$bfe001].b') & 0x40) === 0;
    run('frame 100; click 10,10; frame 50; rewind 60; set d7=d7; frame 5');
    expect(isDown()).toBe(true);
    run('frame 6');
    expect(isDown()).toBe(false);
  });

  it('takes a new click as a change', () => {
    const { run, target } = realm();
    expect(run('frame 200; rewind 100; click 10,10').text).toContain('dropped');
    expect(target.history.inPast).toBe(false);
  });
});

it('keeps within its budget, and every moment within reach', () => {
  const { run, target } = guest(
    COUNTER.replace('d0,total', 'd0,(a0)+\n exg a0,d1\n and.w #$7ffc,d1\n exg a0,d1').replace(
      'moveq   #0,d0',
      'lea $40000,a0',
    ),
  );
  const { recording } = target.history;
  run('frame 45');
  recording.budget = recording.bytes * 1.25;
  const early = look(target);
  run('frame 400');
  expect(recording.bytes).toBeLessThanOrEqual(recording.budget);
  expect(recording.snapshots.length).toBeLessThan(7);
  run('rewind 400');
  expect(look(target)).toEqual(early);
});

it('keeps the snapshots that a step back needs, while a search leaves its own far away', () => {
  const { run, target } = guest(COUNTER);
  const { machine, history } = target;
  const { recording } = history;
  const cycles = Array.from({ length: 100 }, () => run('frame').cycle);
  run('frame 500');
  for (let count = 0; count < 4; count++) {
    run('frame');
    recording.addSnapshot(machine);
  }
  const searcher = history.replay();
  recording.budget = recording.bytes * 3;
  for (const cycle of cycles.toReversed()) searcher.seek(cycle, false, 1);
  expect(recording.snapshots.length).toBeLessThan(cycles.length);
  expect(recording.snapshots.map(({ frame }) => frame)).toContain(601);
});

it('saves a script that comes to the same state, whatever was tried and dropped on the way', () => {
  const file = scratch({ 'game.adf': Buffer.alloc(901_120, 1) });
  const first = realm();
  first.run(
    `set d6=3; serial "hi"; frame 100; click ${BUTTON}; step 3; poke.w $70000 1; key a; poke.w $70002 2; frame 9`,
  );
  first.run(
    `rewind 15; insert df0 ${file('game.adf')}; joy up fire; reset; line 70; history save ${file('s.txt')}`,
  );
  expect(fs.readFileSync(file('s.txt'), 'utf8')).not.toContain('$70002');
  const second = realm();
  second.run(`break main_loop; source ${file('s.txt')}`);
  expect(look(second.target)).toEqual(look(first.target));
});
