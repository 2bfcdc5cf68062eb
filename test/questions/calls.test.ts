import { expect, test } from 'vitest';
import { ENABLE_VBLANK, guest } from '../target/guest.ts';

/** The routines that `bt` names at each of so many arrivals at `here`. */
function stacksAt(source, times = 1) {
  const { run } = guest(source);
  return Array.from({ length: times }, () =>
    run('until here; bt')
      .frames.map(({ symbol }) => symbol)
      .join(' '),
  );
}

test('bt shows an interrupt on top of the calls that it came in', () => {
  const { run } = guest(`
start:  ${ENABLE_VBLANK}
        jsr     outer
outer:  link    a6,#-100
        bsr.s   inner
        nop
inner:  bra.s   inner
vblank: bsr.s   here
        nop
here:   bra.s   here`);
  expect(
    run('until here; bt')
      .text.replace(/\$\w+ /g, '')
      .split('\n'),
  ).toEqual([
    '#0 <here> in <here> at guest.s:13',
    '#1 <vblank> in <vblank>, level 3 interrupt at guest.s:11',
    '#2 <inner> in <inner> at guest.s:10',
    '#3 <outer+4> in <outer> at guest.s:8',
    '#4 <start+16> at guest.s:6',
  ]);
});

test.each([
  ['drops its return address', 'addq.l #4,sp\n bra back'],
  ['jumps to its return address', 'move.l (sp)+,a0\n jmp (a0)'],
  ['jumps by a return', 'pea .on\n rts\n.on: rts'],
  ['returns for its callee', 'bsr.s .deep\n nop\n.deep: addq.l #4,sp\n rts'],
  ['returns from lower down', 'move.l (sp),-(sp)\n rts'],
])('bt survives a routine that %s', (_, trick) => {
  const source = `
start:  bsr.s   outer
        nop
outer:  move.l  sp,a5
        bsr.s   trick
back:   move.l  a5,sp
        bsr.s   here
        bra.s   outer
here:   rts
trick:  ${trick}`;
  expect(stacksAt(source, 3)).toEqual(Array(3).fill('here outer'));
});

test('bt follows deep recursion', () => {
  const [stack] = stacksAt(
    'start: move.w #499,d0\n bsr.s deep\n nop\ndeep: subq.w #1,d0\n bmi.s here\n bsr.s deep\n nop\nhere: rts',
  );
  expect(stack.split(' ')).toHaveLength(500);
});

test('bt follows a scheduler that keeps the frames of its tasks elsewhere', () => {
  const source = `
start:  move.l  #switch,$84.w
        move.l  #user,$80.w
        trap    #0
user:   addq.l  #6,sp
        move.w  #0,sr
        lea     $28000,sp
        bsr.s   first
        nop
first:  bsr.s   here
        trap    #1
        bra.s   first
task:   bsr.s   second
        nop
second: bsr.s   here
        trap    #1
        bra.s   second
here:   rts
switch: bsr.s   .swap
        rte
.swap:  move.l  usp,a0
        move.l  6(sp),a1
        movem.l other,a2-a3
        movem.l a0-a1,other
        move.l  a2,usp
        move.l  a3,6(sp)
        rts
other:  dc.l    $30000,task`;
  expect(stacksAt(source, 5)).toEqual(
    ['first', 'second', 'first', 'second', 'first'].map((name) => `here ${name}`),
  );
});

test('bt is part of the state, so going back brings it back', () => {
  const { run, target } = guest('start: bsr.s here\nidle: bra.s idle\nhere: rts');
  const [{ cycle, pc }, { stack }] = [run('until here'), run('frame 30; bt')];
  target.history.moveTo(cycle);
  expect([stack, run('bt').stack]).toEqual([[], [pc]]);
});
