import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ENABLE_VBLANK, execute, guest, STRIPES } from '../target/guest.ts';
import { BLIT, WAIT_FRAME } from './guests.ts';

describe('reads', () => {
  const source = `
start:  ${ENABLE_VBLANK}
        moveq   #1,d7
        bsr.s   work
        moveq   #9,d7
        bsr.s   work
idle:   bra.s   idle
work:   movem.l d0-d7/a0-a6,-(sp)
        lea     image,a0
        lea     3*40+2(a0),a0
        lea     $30000,a1
row:    move.w  (a0),d0
        bsr.s   look
        move.b  d0,(a1)+
        bsr     wait
        lea     40(a0),a0
        dbf     d7,row
        movem.l (sp)+,d0-d7/a0-a6
        rts
look:   move.b  table(pc,d7.w),d0
        rts
table:  ds.b    10
image:  ds.b    40*20
vblank: move.w  #$20,$dff09c
        rte
${WAIT_FRAME}`;

  test('tells the tables of the last call apart, without its stack or the interrupts in it', () => {
    const { run, value } = guest(source);
    const [image, table] = [value('image'), value('table')];
    expect(run('frame 80; reads work').ranges).toMatchObject([
      { start: image + 122, end: image + 122 + 9 * 40 + 2, stride: 40, base: image, written: false },
      { start: table, end: table + 10, stride: null, written: false },
      { start: 0x30000, end: 0x3000a, written: true },
      { start: 0xdff006, end: 0xdff007 },
    ]);
    expect(run('reads show 1')).toMatchObject({ address: image, width: 320 });
  });

  test('prefers a call that has returned', () => {
    const { run } = guest(source);
    const written = (line) => run(line).ranges.find((range) => range.written).bytes;
    expect([written('frame 6; reads work'), written('frame 70; reads work')]).toEqual([2, 10]);
  });

  const LOOPING = `
start:  moveq   #2,d7
        bsr.s   part
        moveq   #-1,d7
        bsr.s   part
        illegal
part:   bsr     wait
        addq.w  #1,laps
        dbf     d7,part
        rts
laps:   dc.w    0
${WAIT_FRAME}`;

  test.each([
    ['that has returned', LOOPING, true],
    ['that goes on', LOOPING.replace('moveq   #2', 'moveq   #-1'), false],
  ])('finds the start of a call %s, without going through a loop at its entry', (_, text, returned) => {
    const { run, target } = guest(text);
    run('frame 900');
    const slices = Array.from(execute(target, 'reads part'));
    expect(slices.at(-1).data).toMatchObject({ frame: 0, returned });
    expect(slices.length).toBeLessThan(450);
  });

  test('counts a later jump to a routine whose call is still under way', () => {
    const { run } = guest(`
start:  moveq   #0,d7
        bsr.s   part
        moveq   #1,d7
        bsr.s   part
helper: moveq   #0,d7
        bra.w   part
part:   tst.w   d7
        beq.s   done
        bsr     wait
        bsr     wait
        bsr     wait
        bsr.s   helper
idle:   bra.s   idle
done:   rts
${WAIT_FRAME}`);
    expect(run('frame 20; reads part').frame).toBeGreaterThan(1);
  });

  test('of a loop, takes the last whole lap', () => {
    const { run } = guest(source);
    expect(run('until row; until row; until row; until row; until look; reads row').ranges).toContainEqual(
      expect.objectContaining({ start: 0x30000, end: 0x30001 }),
    );
  });

  test('goes on from who, and counts the blits that the routine started', () => {
    const { run, attempt } = guest(`start: move.w #$ff,d0\n bsr.s blit\nidle: bra.s idle\n${BLIT}`);
    expect(attempt('reads blit').text).toMatch(/has not run/);
    const { ranges } = run('frame; who $20000; reads');
    expect(ranges).toContainEqual(
      expect.objectContaining({ start: 0x20000, end: 0x20008, master: 'blitter' }),
    );
  });
});

const PACED = `
start:  ${ENABLE_VBLANK}
main:   bsr.s   step
        bra.s   main
step:   bsr.s   wait
        tst.b   wanted
        beq.s   .pace
        bsr.s   rare
.pace:  subq.w  #1,countdown
        bpl.s   .done
        move.w  #2,countdown
        bsr.s   third
.done:  rts
third:  bsr.s   child
        rts
child:  rts
rare:   moveq   #4,d0
.again: bsr.s   burst
        dbf     d0,.again
        sf      wanted
burst:  rts
vblank: move.w  #$20,$dff09c
        rte
${WAIT_FRAME}
countdown: dc.w 0
wanted: dc.w    0`;

test('cover new lists what was first called after the mark', () => {
  const { run, attempt } = guest(PACED);
  expect(attempt('cover new').text).toMatch(/no mark/);
  expect(run('frame 5; cover mark; frame 5; cover new').routines).toEqual([]);
  const routines = run('poke.b wanted 1; frame 5; cover new').routines;
  expect(routines).toMatchObject([
    { symbol: 'rare', calls: 1 },
    { symbol: 'burst', calls: 5 },
  ]);
  expect(run('rewind 6; cover new').routines).toEqual([]);
});

test('clocks scan finds periods and what drives them, and ranks a burst last', () => {
  const { run } = guest(PACED);
  const { clocks, text } = run('frame 2; poke.b wanted 1; clocks scan 60');
  const named = (name) => clocks.find((clock) => clock.name === name);
  expect(named('vblank')).toMatchObject({
    medianMs: expect.closeTo(20.03, 1),
    driver: 'the VERTB interrupt',
  });
  expect(named('third')).toMatchObject({
    count: 20,
    medianMs: expect.closeTo(60.1, 1),
    driver: '1 in 3.0 calls of step, after reading the beam',
  });
  expect([named('child').driver, clocks.at(-1).name]).toEqual([
    expect.stringMatching(/^every call of third/),
    'burst',
  ]);
  expect(text).not.toContain('child');
});

describe('profile', () => {
  const CALLS = `
outer:  bsr.s   inner
        bsr.s   inner
        rts
inner:  nop
        rts`;

  test("counts the manual's cycles, whatever the bus takes", () => {
    const program = STRIPES.replace('idle:   bra.s   idle', `idle: bsr.s outer\n bra.s idle\n${CALLS}`);
    const { run, file } = guest(program.replace('$2200', '$6200'));
    const { routines, cycles, waits } = run(`frame 5; profile 3 ${file('out.json')}`);
    const [outer, inner] = ['outer', 'inner'].map((name) =>
      routines.find((routine) => routine.name === name),
    );
    expect([inner.own / inner.calls, outer.own / outer.calls, outer.total / outer.calls]).toEqual(
      [4 + 16, 2 * 18 + 16, 52 + 2 * 20].map((known) => expect.closeTo(known, 0)),
    );
    expect(waits).toBeGreaterThan(cycles / 10);
    expect(Math.abs(cycles - 3 * 313 * 454)).toBeLessThan(50);

    const { shared, profiles } = JSON.parse(fs.readFileSync(file('out.json'), 'utf8'));
    const stacks = profiles[0].samples.map((sample) =>
      sample.map((index) => shared.frames[index].name).join(';'),
    );
    expect([profiles[0].weights[stacks.indexOf('outer;inner')], profiles[0].endValue]).toEqual([
      inner.own,
      cycles,
    ]);
  });

  test('keeps STOP apart, and changes nothing', () => {
    const source = `start: ${ENABLE_VBLANK} move.l #idle,$80.w\n trap #0\nidle: stop #$2000\n bra.s idle\nvblank: move.w #$20,$dff09c\n rte`;
    const [measured, plain] = [guest(source), guest(source)];
    const { stopped, cycles } = measured.run('profile 5');
    plain.run('frame 5');
    expect(stopped / cycles).toBeGreaterThan(0.99);
    expect(Buffer.compare(measured.target.machine.snapshot(), plain.target.machine.snapshot())).toBe(0);
  });
});

test('clocks scan finds the pace of a routine that mostly returns early', () => {
  const source = PACED.replace('bsr.s   third', 'jsr child\n.due: jsr child').replace(
    'main:   bsr.s   step',
    'main: jsr child\n bsr.s step',
  );
  const { run, value } = guest(source);
  expect(run('frame 2; clocks scan 60').clocks.filter(({ count }) => count === 20)).toMatchObject([
    {
      address: value('step.due') - 6,
      medianMs: expect.closeTo(60.1, 1),
      driver: expect.stringContaining('1 in 3.0 calls of step'),
    },
  ]);
});

test.each([2, 7, 30])('clocks scan gives a divider of %i, wherever the scan begins and ends', (divider) => {
  const { run } = guest(`
start:  moveq   #1,d7
main:   cmp.b   #$80,$dff006
        bne.s   main
        bsr.s   step
        bra.s   main
step:   moveq   #4,d1
.each:  bsr.s   often
        dbf     d1,.each
        subq.w  #1,d7
        bne.s   often
        moveq   #${divider},d7
        bsr.s   seldom
        rts
often:  move.w  #50,d0
        dbf     d0,*
seldom: rts`);
  const { clocks } = run('frame 3; clocks scan 100');
  const driver = (name) => clocks.find((clock) => clock.name === name).driver;
  expect(driver('seldom')).toContain(`1 in ${divider}.0 calls of step`);
  expect(driver('often')).toContain('5.0 times a call of step');
});
