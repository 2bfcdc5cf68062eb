import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/commands/language/report.ts';
import { COUNTER, ENABLE_VBLANK, execute, guest } from '../guest.ts';

/** Adds d0, d0-1 ... 1 into d1. The innermost call takes several frames, so interrupts come in between. */
const RECURSION = `
start:  ${ENABLE_VBLANK}
        moveq   #4,d0
call:   bsr.s   sum
back:   bra.s   back

sum:    move.l  d0,-(sp)
        beq.s   bottom
        subq.l  #1,d0
again:  bsr.s   sum
added:  add.l   (sp),d1
leave:  move.l  (sp)+,d0
        rts
bottom: move.w  #30000,d2
delay:  dbf     d2,delay
        bra.s   leave

vblank: addq.l  #1,d7
        move.w  #$20,$dff09c
        rte
`;

describe('running', () => {
  test('step runs that many instructions', () => {
    const { run, value } = guest(COUNTER);
    expect(run('step')).toMatchObject({ reason: 'done', symbol: 'loop' });
    expect(run('step 7').symbol).toBe('store');
    expect(value('d0')).toBe(3);
  });

  test('frame and line stop at the start of one', () => {
    const { run, value } = guest(COUNTER);
    expect(run('frame 3').frame).toBe(3);
    expect(value('vpos')).toBe(0);
    run('line 100; line');
    expect([value('vpos'), value('hpos < 20')]).toEqual([101, 1]);
    run('line 313');
    expect([value('frame'), value('vpos')]).toEqual([4, 101]);
  });

  test('lines of both lengths count once on an NTSC machine', () => {
    const { run, value } = guest('idle: stop #$2700', { ntsc: true });
    run('frame; line 200');
    expect(value('vpos')).toBe(200);
  });

  test('until goes round a loop to the place where it stands', () => {
    const { run, value } = guest(COUNTER);
    run('until store; until store');
    expect(value('d0')).toBe(2);
    expect(run('frame').reason).toBe('done');
  });

  test('the frame limit ends a run that would never stop', () => {
    const { target, run } = guest(COUNTER);
    target.runner.frameLimit = 5;
    expect(run('frame 5').reason).toBe('done');
    for (const line of ['continue', 'finish', 'step']) {
      expect(run(line)).toMatchObject({ reason: 'limit', frame: 5, status: Status.Limit });
    }
  });

  test('a run yields once a frame and can be interrupted there, which drops the commands after it', () => {
    const { target } = guest(COUNTER);
    const execution = execute(target, 'continue; print 1');
    for (const frame of [1, 2, 3]) {
      expect(execution.next().value).toBeUndefined();
      expect(target.machine.frame).toBe(frame);
    }
    target.runner.interrupted = true;
    expect([...execution].map((outcome) => outcome.data.reason)).toEqual(['interrupted']);
  });

  test('a step waits through STOP for its interrupt', () => {
    const { run } = guest(
      `${ENABLE_VBLANK}\nidle: stop #$2000\n bra.s idle\nvblank: move.w #$20,$dff09c\n rte`,
    );
    const { frame } = run('frame 2; until idle; step');
    expect(run('step')).toMatchObject({ symbol: 'vblank', frame: frame + 1 });
  });
});

describe('next and finish', () => {
  test('next passes over a recursive call at its own depth', () => {
    const { run, value } = guest(RECURSION);
    run('until again; until again');
    const sp = value('sp');
    expect(run('next').symbol).toBe('added');
    expect([value('sp'), value('d1'), value('d7 > 1')]).toEqual([sp, 1 + 2, 1]);
  });

  test('finish leaves one level at a time, with registers saved on the stack', () => {
    const { run, value } = guest(RECURSION);
    run('until delay');
    const levels = [0, 1, 2, 3, 4].map(() => [run('finish').symbol, value('d1')]);
    expect(levels).toEqual([
      ['added', 0],
      ['added', 1],
      ['added', 3],
      ['added', 6],
      ['back', 10],
    ]);
  });

  test('next never shows an interrupt, and still runs its instruction', () => {
    const { run, value } = guest(RECURSION);
    run('until delay; frame; line 312');
    const [count, interrupts] = [value('d2'), value('d7')];
    for (let i = 0; i < 100; i++) expect(run('next').symbol).toBe('delay');
    expect([value('d2'), value('d7')]).toEqual([count - 100, interrupts + 1]);
  });

  test('finish leaves an interrupt handler for the code that it interrupted', () => {
    const { run } = guest(RECURSION);
    expect(run('until delay; until vblank; finish').symbol).toBe('delay');
  });

  test('a breakpoint inside the call stops next, which leaves nothing behind', () => {
    const { run } = guest(RECURSION);
    expect(run('until call; break bottom; next')).toMatchObject({ reason: 'breakpoint', symbol: 'bottom' });
    expect(run('frame 20')).toMatchObject({ reason: 'done', symbol: 'back' });
  });

  test('next passes over a trap from user mode, and a jump by RTS does not end finish', () => {
    const { run, value } = guest(`
        move.l  #handler,$84.w
        move.w  #0,sr
ask:    trap    #1
call:   bsr.s   jumpy
back:   bra.s   back
jumpy:  pea     onward(pc)
        rts
onward: rts
handler: moveq  #9,d3
        rte`);
    expect(run('until ask; next').symbol).toBe('call');
    expect(value('d3')).toBe(9);
    expect(run('step; finish').symbol).toBe('back');
  });
});

test('a debugged run equals a plain one', () => {
  const plain = guest(RECURSION);
  const debugged = guest(RECURSION, { hooks: 'clock c delay\ncontour sum 64x4' });
  plain.run('frame 6');
  debugged.run(
    'break delay if d2 == 77777; step 5; next; until delay; line 3; mem $dff000 512; regs; finish',
  );
  debugged.run('frame 6 - frame');
  const state = ({ run }) => [run('regs').data, run('mem sp-64 128').bytes];
  expect(state(debugged)).toEqual(state(plain));
});

test.each([
  ['adds to its return address', 'addq.l #2,(sp)\n rts'],
  ['pops it and jumps', 'move.l (sp)+,a0\n bsr.s leaf\n jmp 2(a0)'],
  ['pops it and pushes another', 'move.l (sp)+,a0\n pea 2(a0)\n bsr.s leaf\n rts'],
  ['returns for its caller', 'addq.l #4,sp\n rts'],
  [
    'works on another stack',
    'move.l sp,a1\n lea $70000,sp\n bsr.s leaf\n addq.l #2,(a1)\n move.l a1,sp\n rts',
  ],
])('next comes back from a routine that %s', (_, body) => {
  const { run } = guest(`
start:  pea     after
call:   bsr.s   routine
        illegal
after:  bra.s   after
leaf:   rts
routine: ${body}`);
  expect(run('until call; next')).toMatchObject({ reason: 'done', symbol: 'after', frame: 0 });
});

test('pause runs nothing, and says where the program stands', () => {
  const { run } = guest(COUNTER);
  const { cycle } = run('until store');
  expect(run('pause')).toMatchObject({ reason: 'done', symbol: 'store', cycle });
});
