import { describe, expect, test } from 'vitest';
import { guest } from '../target/guest.ts';

/** `x` is at $20000, with the supervisor's stack just above it. */
const writing = (code) =>
  guest(`
x       equ     $20000
        move.l  #super,$80.w
        trap    #0
super:  lea     x+16,sp
        lea     x,a0
        lea     x+8,a1
        move.l  #$01020304,d0
        move.l  #$05060708,d1
        moveq   #2,d2
        move.l  #idle,$84.w
        move.l  #idle,$0c.w
store:  ${code}
idle:   bra.s   idle`);

describe.each([
  ['movep.l d0,0(a0)', 0, 1, 0x01],
  ['movep.l d0,0(a0)', 2, 1, 0x02],
  ['movep.w d0,1(a0)', 1, 1, 0x03],
  ['move.b d0,1(a0)', 1, 1, 0x04],
  ['move.l d0,(a0)', 0, 4, 0x01020304],
  ['move.l d0,-(a1)', 4, 4, 0x01020304],
  ['add.l d0,2(a0)', 2, 4, 0x01020304],
  ['movem.w d0-d1,(a0)', 0, 2, 0x0304],
  ['movem.w d0-d1,-(a1)', 4, 2, 0x0304],
  ['movem.l d0-d2,(a0)', 0, 4, 0x01020304],
  ['movem.l d0-d2,2(a0)', 6, 4, 0x05060708],
  ['movem.l d0-d2,0(a0,d2.w)', 6, 4, 0x05060708],
  ['movem.l d0-d2,x+2', 6, 4, 0x05060708],
  ['movem.l d0-d1,-(a1)', 0, 4, 0x01020304],
  ['movem.l d0-d1,-(a1)', 4, 4, 0x05060708],
  ['pea $12345', 12, 4, 0x12345],
  ['trap #1', 10, 2, undefined],
  ['trap #1', 12, 4, undefined],
  ['move.l d0,1(a0)', 2, 2, undefined],
  ['move.l d0,1(a0)', 4, 4, 0x20001],
  ['move.l d0,1(a0)', 8, 2, undefined],
  ['move.l d0,1(a0)', 10, 2, undefined],
])('%s at x+%i', (code, offset, size, value) => {
  const access = { address: 0x20000 + offset, size, ...(value && { value }) };

  test('is one operand to who', () => {
    expect(writing(code).run(`frame; who x+${offset}`).access).toMatchObject(access);
  });

  test('and to a watchpoint', () => {
    expect(writing(code).run(`watch x+${offset} ${size}; c`).access).toMatchObject(access);
  });
});

test('a watchpoint does not make a long of two words', () => {
  expect(writing('movem.w d0-d1,(a0)').run('watch x 4; c').access).toMatchObject({ size: 2, value: 0x0304 });
  expect(writing('movem.l d0-d1,(a0)').run('watch x+2 4; c').access).toMatchObject({
    size: 2,
    value: 0x0304,
  });
});

test('who passes over the bytes that movep skips', () => {
  expect(writing('movep.l d0,0(a0)').run('frame; who x+1').master).toBeNull();
});

test("reads leaves out a trap's frame on the other stack", () => {
  const { run } = guest(`
        move.l  #handler,$80.w
        bsr.s   routine
        bra.s   *
routine: trap   #0
        st      $20000
        rts
handler: rte`);
  const starts = run('frame; reads routine').ranges.map(({ start }) => start);
  expect(starts).toEqual([0x80, 0x20000]);
});

test('each refusal gives its own reason', () => {
  const { attempt } = writing('move.l d0,(a0)');
  const reasons = [
    ['who go', /ask "who X,Y"/],
    ['who under', /no pixel/],
    ['frame 4; who $30000; who go', /found no change/],
    ['who again', /found no change/],
    ['who show', /found no change/],
    ['reads', /found no change/],
    ['who x; who show', /made by the cpu/],
    ['who show screen', /about an address/],
    ['who 900,900', /only/],
    ['who go; set d0=1; who go', /has been changed/],
    ['frame 4; who 1,1; who under', /no sprite/],
    ['who show screen', /no bitplane/],
    ['poke.l $30000 7; frame; who $30000; reads', /debugger or the loader/],
  ];
  for (const [line, reason] of reasons) expect(attempt(line).text, line).toMatch(reason);
});
