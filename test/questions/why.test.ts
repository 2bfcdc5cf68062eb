import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Interpreter } from '../../src/commands/interpreter.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { drive, ENABLE_VBLANK, guest } from '../target/guest.ts';
import { bootLoader } from './guests.ts';

const SUM = `
start:  moveq   #5,d0
        moveq   #9,d2
add:    add.w   table+2,d0
store:  move.w  d0,total
stick:  move.w  $dff00c,d1
idle:   bra.s   idle
table:  dc.w    1,2,3
total:  dc.w    0`;

describe('why', () => {
  test('follows arithmetic to a constant and a table, and leaves out what played no part', () => {
    const { run, value } = guest(SUM);
    const { steps, sources } = run('step 6; why total 2');
    expect(steps.map(({ pc }) => pc)).toEqual(['store', 'add', 'start'].map(value));
    expect(sources).toMatchObject([
      { kind: 'initial', address: value('table+2'), length: 2 },
      { kind: 'constant', pc: value('start') },
    ]);
  });

  test('follows a register to an input', () => {
    expect(guest(SUM).run('step 6; why d1.w').sources).toMatchObject([{ kind: 'input' }]);
  });

  const TALLY = `
start:  move.w  #7,tally
        ${ENABLE_VBLANK}
idle:   stop    #$2000
        bra.s   idle
vblank: move.w  #$20,$dff09c
count:  addq.w  #1,tally
        rte
tally:  dc.w    0`;

  test('counts each pass of a long chain, and goes on after other questions', () => {
    const { run, value, target } = guest(TALLY);
    target.runner.frameLimit = Infinity;
    expect(run('frame 3300; why tally 2').isComplete).toBe(false);
    const { steps, isComplete } = run('who tally; why more');
    expect(isComplete).toBe(true);
    expect(steps.slice(0, 2)).toMatchObject([
      { pc: value('count'), count: value('[tally].w') - 7 },
      { pc: value('start'), count: 1 },
    ]);
  });

  const RESTING = `
start:  ${ENABLE_VBLANK}
first:  moveq   #3,d5
        move.w  #200,d7
.wait:  bsr.s   sleep
        dbf     d7,.wait
        CHANGE
idle:   bsr.s   sleep
        bra.s   idle
sleep:  stop    #$2000
        rts
vblank: movem.l d0-d2/a0,-(sp)
spare:  nop
        move.w  #$20,$dff09c
        movem.l (sp)+,d0-d2/a0
        rte
kept:   dc.l    9
add:    addq.l  #1,d5
        rts`;

  test.each([
    ['by an instruction', 'addq.l #1,d5', 'addq'],
    ['from a list', 'movem.l kept,d4-d5', 'movem'],
    ['by an exchange', 'exg d5,d6', 'exg'],
    ['by code that was there for one frame', 'move.w add,spare\n bsr.s sleep\n move.w #$4e71,spare', 'addq'],
    ['in a mirror of chip RAM', 'jsr add+$100000', 'addq'],
  ])('finds where a register that has long been at rest was written %s', (how, change, mnemonic) => {
    const { run, target } = guest(RESTING.replace('CHANGE', change));
    target.runner.frameLimit = Infinity;
    const isStray = how.includes('mirror');
    const { steps, text, isComplete } = run(`frame ${isStray ? 600 : 4000}; why d5`);
    expect([steps[0].frame > 199 && steps[0].frame < 204, isComplete]).toEqual([true, true]);
    expect(text.split('\n')[1]).toContain(mnemonic);
  });

  /** A blit with priority holds the CPU for frames, between a change of code that it has fetched and running that. */
  const STALE = `
start:  moveq   #3,d5
        move.w  #$2700,sr
        lea     $dff000,a6
        move.l  #$0f000000,$40(a6)
        move.l  #$ff80ff80,$60(a6)
        move.l  #$ff80ff80,$64(a6)
        move.l  #$40000,$54(a6)
        move.w  #2,$2e(a6)
        move.l  #list,$80(a6)
        lea     stale(pc),a0
        moveq   #1,d1
        move.w  #$86c0,$96(a6)
        move.w  d0,$88(a6)
        dcb.w   8,$4e71
        not.w   (a0)
        divu    d1,d1
stale:  addq.l  #1,d5
        move.w  #$0480,$96(a6)
idle:   bra.s   idle
list:   dc.w    $0001,$0000,$0058,0,$ffff,$fffe`;

  test('finds an instruction that was fetched in one chapter, changed, and run in the next', () => {
    const { run, target, value } = guest(STALE);
    const { machine, history } = target;
    run('until stale-2');
    history.recording.chapters.close(machine, Infinity);
    expect(run('frame 600; why d5').steps[0]).toMatchObject({ pc: value('stale') });
  });

  test('pauses where the CPU has run wild, since no loop folds those steps', () => {
    const { run } = guest(`
start:  lea     $20000,a0
        move.l  #$14000,d1
.fill:  move.l  #$52805280,(a0)+
        subq.l  #1,d1
        bne.s   .fill
        move.w  #$60fe,(a0)
        jmp     $20000`);
    const { steps, isComplete } = run('frame 40; why d0');
    expect([isComplete, steps.length < 0x28000 / 2]).toEqual([false, true]);
  });

  test('finds where the debugger set a register that has long been at rest', () => {
    const { run } = guest(RESTING.replace('CHANGE', ''));
    expect(run('frame 500; set d5=8; frame 400; why d5').steps).toMatchObject([
      { master: 'host', frame: 500 },
    ]);
  });

  test('shows a person its steps as it finds them, once it has taken a while', async () => {
    const { run, target } = guest(TALLY);
    run('frame 40');
    const shown = [];
    const work = new Interpreter({ target }, { showInterim: (lines) => shown.push(...lines) }).execute(
      'why tally 2',
    );
    work.next();
    expect(shown).toEqual([]);
    await sleep(550);
    Array.from(work);
    expect(shown[0]).toMatch(/^found in frame \d+ at .*count.*: addq.w #1,.*tally.* writes tally$/);
    expect(new Set(shown).size).toBe(shown.length);
  });

  test('can be walked in time, both ways', () => {
    const { run, value } = guest(SUM);
    run('step 6; why total 2');
    const visits = ['why older', 'why older', 'why go 3', 'why newer'].map(
      (line) => (run(line), value('pc')),
    );
    expect(visits).toEqual(['store', 'add', 'start', 'add'].map(value));
  });

  test('reaches the byte on a disk through a decoder', () => {
    const decode = ' moveq #3,d0\n.next: move.w (a0)+,d1\n not.w d1\n move.w d1,(a1)+\n dbf d0,.next';
    const { run } = guest(bootLoader(decode, ' dc.w ~$60fe,0,~3,0'));
    const { sources } = run('frame 60; why $50005 1');
    expect(sources.filter(({ kind }) => kind === 'disk')).toMatchObject([
      { drive: 0, offset: 1029, length: 1 },
    ]);
  });

  test("reaches realm's colour table from a green pixel", () => {
    const { run } = drive(openTarget({ sample: 'realm' }));
    const { sources } = run('frame 30; click 240,70; frame 20; why 226,92');
    expect(sources.map(({ symbol }) => symbol)).toContainEqual(
      expect.stringMatching(/^color_replacement_table/),
    );
  });
});
