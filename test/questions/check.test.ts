import { describe, expect, test } from 'vitest';
import { halfbrite } from '../cli/halfbrite.ts';
import { guest, scratch } from '../target/guest.ts';

const PRELUDE = `
alloc   macro
        move.l  #\\1,d0
        move.l  #\\2,d1
        jsr     -198(a6)
        move.l  d0,\\3
        endm
free    macro
        move.l  \\2,a1
        move.l  #\\1,d0
\\3      jsr     -210(a6)
        endm
start:  move.l  4.w,a6
        lea     $dff000,a5
`;
const ENDING = `
        bsr     blitted
        moveq   #0,d0
        rts
blitted: tst.w  2(a5)
.busy:  btst    #6,2(a5)
        bne.s   .busy
        rts
frame:  cmp.b   #200,6(a5)
        bne.s   frame
.leave: cmp.b   #200,6(a5)
        beq.s   .leave
        rts
; a2: what is to be cleared
aim:    move.l  #$01000000,$40(a5)
        move.w  #0,$66(a5)
        move.l  a2,$54(a5)
        rts
        section plain,data
plain:  dc.l    1,2,3,4
        section chip,data_c
list:   dc.w    $e0,0,$e2,0,$ffff,$fffe
        section planes,bss_c
screen: ds.b    4000
        section open,data_c
open:   dc.w    $180,$f00`;
const CHIP = 2;
const CLEAR = 0x10000;

const sourceOf = (body) => PRELUDE + body.replaceAll('|', '\n ').replace(/^ ?(\w+:)/gm, '$1') + ENDING;

function findings(body, options?) {
  const { attempt, run } = guest(sourceOf(` ${body}`), options);
  attempt('continue');
  return run('check').findings.map(({ kind, symbol }) => `${kind} ${symbol}`);
}

describe('each kind is found at its instruction', () => {
  test.each([
    ['write-only', 'bad: bset #1,$97(a5)'],
    [
      'blitter-busy',
      'lea screen,a2|bsr aim|move.w #100*64+20,$58(a5)|bad: move.w #2,$66(a5)|move.w #2,$64(a5)',
    ],
    ['blitter-busy', 'lea screen,a2|bsr aim|move.w #100*64+20,$58(a5)|bad: move.w 3990(a2),d0'],
    ['blitter-busy', 'lea screen,a2|bsr aim|move.w #100*64+20,$58(a5)|nop|nop|bad: move.w (a2),d0'],
    ['not-chip', 'lea plain,a2|bsr aim|bad: move.w #1*64+1,$58(a5)'],
    ['not-chip', 'alloc 8,0,a2|bad: move.l a2,$120(a5)'],
    [
      'not-chip',
      'move.l #plain,d0|bad: move.w d0,list+6|swap d0|move.w d0,list+2|move.l #list,$80(a5)|bsr frame|bsr frame',
    ],
    ['copper-runaway', 'bad: move.l #open,$80(a5)|move.w d0,$88(a5)|bsr frame'],
    ['uninitialised', 'alloc 8,0,a2|move.w (a2),d0|lsr.w #4,d0|btst #0,d0|bad: beq.s on|nop|on:'],
    ['uninitialised', 'alloc 8,0,a2|move.w (a2),plain|bad: move.w plain,$180(a5)'],
    ['uninitialised', 'alloc 8,0,a2|moveq #6,d0|and.w (a2),d0|lea plain,a0|bad: move.w 0(a0,d0.w),d1'],
    ['uninitialised', 'link a4,#-8|tst.w -4(a4)|bad: bne.s on|nop|on: unlk a4'],
    ['out-of-bounds', 'alloc 5,0,a2|bad: move.w d0,4(a2)'],
    ['out-of-bounds', 'alloc 8,0,a2|alloc 8,0,a3|moveq #2,d0|bad: clr.l (a2)+|dbf d0,bad'],
    ['out-of-bounds', 'alloc 8,0,a2|alloc 8,0,a3|moveq #8,d0|bad: move.b d0,0(a2,d0.w)'],
    ['out-of-bounds', 'bad: move.w d0,$70000'],
    ['out-of-bounds', 'bad: move.l d0,plain+16'],
    ['out-of-bounds', 'lea screen,a2|bsr aim|bad: move.w #101*64+20,$58(a5)'],
    ['freed', 'alloc 64,CLEAR,a2|free 64,a2|bad: move.w 32(a2),d0'],
    ['freed', 'alloc 64,0,a2|free 32,a2,bad:'],
    ['freed', 'alloc 64,CHIP,a2|free 64,a2|addq.l #8,a2|bsr aim|bad: move.w #1*64+2,$58(a5)'],
    ['stack', 'move.l sp,a3|lea -$4000(sp),sp|bad: pea 1|pea 2|move.l a3,sp'],
  ])('%s: %s', (kind, body) => {
    expect(findings(body, { defines: [`CHIP=${CHIP}`, `CLEAR=${CLEAR}`] })).toEqual([`${kind} bad`]);
  });
});

test.each([
  ['a strobe that is read', 'tst.w $88(a5)|tst.w (a5)'],
  ['the CPU beside the blitter', 'lea screen,a2|bsr aim|move.w #50*64+20,$58(a5)|clr.w 3000(a2)'],
  [
    'a list that ends',
    `move.l #screen,d0|move.w d0,list+6|swap d0|move.w d0,list+2|move.l #list,$80(a5)|bsr frame|bsr frame`,
  ],
  [
    'unset bits that are copied or masked',
    'alloc 8,0,a2|movem.l (a2),d0-d1|movem.l d0-d1,plain|and.w #$ff00,d0|tst.b d0|beq.s on|nop|on:',
  ],
  ['one bit that is set among others', 'alloc 8,0,a2|bset #3,(a2)|btst #3,(a2)|beq.s on|nop|on:'],
  ['a register that is taken from itself', 'alloc 8,0,a2|move.l (a2),d0|sub.l d0,d0|beq.s on|nop|on:'],
  [
    'neighbours that one routine clears',
    'alloc 8,0,a2|alloc 8,0,a3|move.l a2,a0|clr.l (a0)+|clr.l (a0)+|move.l a3,a0|clr.l (a0)+',
  ],
  ['vectors and the system', 'move.l d0,$80.w|addq.b #1,295(a6)|subq.b #1,295(a6)'],
  ['memory that is allocated again', 'alloc 8,0,a2|free 8,a2|alloc 8,0,a3|clr.l (a2)|free 8,a3'],
  [
    'a comparison that the set bits decide',
    'alloc 8,0,a2|move.b #1,(a2)|cmp.w #$200,(a2)|beq.s on|tst.w (a2)|beq.s on|nop|on:',
  ],
  [
    'a mask that is the destination',
    'alloc 8,0,a2|st 1(a2)|moveq #15,d0|and.w (a2),d0|cmp.w #15,d0|bhi.s on|nop|on:',
  ],
  ['a stack of its own', 'move.l sp,a3|lea screen+4000,sp|pea 1|bsr blitted|move.l a3,sp'],
])('%s is no mistake', (_, body) => expect(findings(body)).toEqual([]));

const TWO = sourceOf(' moveq #4,d7|first: clr.w $180(a5)|dbf d7,first|bsr frame|second: clr.w $182(a5)');

test('a finding has its line and its count, and a hook file can excuse it', () => {
  const { run, value } = guest(TWO, { hooks: 'excuse second WRITE-ONLY\nexcuse first stack' });
  const line = TWO.split('\n').findIndex((text) => text.startsWith('first')) + 1;
  expect(run('continue; check').findings).toMatchObject([
    { pc: value('first'), line, count: 5, address: 0xdff180, frame: 0 },
  ]);
  expect(() => guest(TWO, { hooks: 'excuse first leak' })).toThrow(/no kind of mistake/);
});

test('break check stops before each, and check go comes back to them', () => {
  const { run } = guest(TWO);
  run('break check');
  expect([run('continue').symbol, run('continue').symbol, run('continue').reason]).toEqual([
    'first',
    'second',
    'exit',
  ]);
  expect([run('check go').symbol, run('check go').symbol, run('check go 1').symbol]).toEqual([
    'first',
    'second',
    'first',
  ]);
});

test('it follows a past that is changed, and input that comes where it stands', () => {
  const { run } = guest(TWO);
  expect(run('until second; check').findings).toHaveLength(1);
  expect(run('poke.l second $4e714e71; continue; check').findings).toHaveLength(1);
  expect(run('check go 1; poke.l first $4e714e71; continue; check').findings).toMatchObject([
    { symbol: 'second' },
  ]);
});

test('run --check has status 5, even after a crash', () => {
  const file = scratch({ 'bad.s': ' clr.w $dff180\n illegal', 'good.s': ' moveq #0,d0\n rts' });
  expect(['bad.s', 'good.s'].map((name) => halfbrite(['run', file(name), '--check'], {}).status)).toEqual([
    5, 0,
  ]);
});

test('random RAM follows its seed, and leaves what the loader sets', () => {
  const look = (ramSeed) => ['[$70000].l', '[screen].l'].map(guest(TWO, { ramSeed }).value);
  expect(look(1)).toEqual(look(1));
  expect(look(1)[0]).not.toBe(look(2)[0]);
  expect([look(1)[1], look(undefined)[0]]).toEqual([0, 0]);
});
