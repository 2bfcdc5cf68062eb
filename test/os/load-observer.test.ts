import { expect, test } from 'vitest';
import { build } from '../asm/helpers.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { drive, scratch } from '../target/guest.ts';

/**
 * As little of a Kickstart as loads a file: it has no dos.library, and reads a long word at a time. A stale copy of the
 * segment list lies in free memory.
 */
const rom = (block, { tableSize = 1, allocates = true } = {}) => `
exec    equ     $1000
header  equ     $1400
message equ     $1500
packet  equ     $1520
handle  equ     $1580
buffer  equ     $1600
name    equ     $1700
        org     $fc0000
        dc.w    $1111
        jmp     boot
boot:   move.b  #3,$bfe201
        move.b  #2,$bfe001
        lea     $800,sp
        lea     exec,a6
        move.l  a6,4.w
        move.l  #~exec,38(a6)
        move.w  #$4e75,-366(a6)
        move.l  #header,322(a6)
        movem.l memory(pc),d0-d7
        movem.l d0-d7,header
        move.l  #$18000,$8004
        move.l  #packet,message+10
        move.l  #message,packet
        move.l  #$0667616d,name
        move.l  #$652e3100,name+4
        move.w  #30000,d0
.wait:  dbf     d0,.wait
        move.l  #name/4,packet+28
        move.l  #handle/4,d1
        move.l  #1005,d0
        bsr     send
        move.l  #77,handle+36
        bsr     put
        lea     file(pc),a2
        moveq   #77,d1
        moveq   #8,d2
.read:  move.l  #buffer,packet+24
        moveq   #82,d0
        bsr     send
        move.l  (a2)+,buffer
        move.l  #4,packet+12
        bsr     put
        cmp.w   #1,d2
        bne.s   .next
        movem.l hunk(pc),d4-d6
        movem.l d4-d6,$9000
        ${allocates ? `movem.l d4-d6,${block}` : ''}
.next:  dbf     d2,.read
        ${tableSize > 1 ? '' : 'move.l #1007,d0\n bsr send\n bsr put'}
        ${allocates ? `jsr ${block}+8` : ''}
.idle:  bra.s   .idle
send:   move.l  d0,packet+8
        move.l  d1,packet+20
put:    lea     message,a1
        jmp     -366(a6)
memory: dc.l    exec+326,exec+322,0,0,$8000,$2000,$40000,0
hunk:   dc.l    12,0,$70074e75
file:   dc.l    $3f3,0,${tableSize},0,0,1,$3e9,1,$70074e75`;

function boot(...settings) {
  const image = Buffer.concat([build(rom(...settings)).sections.at(-1).bytes], 256 << 10);
  const file = scratch({ 'kick.rom': image, 'kick.hooks': 'leave = hunk0@game.1+2' });
  return drive(openTarget({ file: file('kick.rom') }));
}

test.each([0x4000, 0x30000])("a ROM's load at %i is found by its packets, before it runs", (block) => {
  const { run, value } = boot(block);
  expect(run('break load; break leave; frame 20').cause).toContain('loaded game.1, 1 hunk');
  expect(run('segments').segments).toMatchObject([{ name: 'game.1', hunk: 0, address: block + 8, size: 4 }]);
  expect(run('continue')).toMatchObject({ pc: block + 10, symbol: 'leave' });
  expect(value('d0')).toBe(7);
});

test('a file with overlays, which is never closed, is found at its first instruction', () => {
  const { run } = boot(0x4000, { tableSize: 3 });
  expect(run('break hunk0@game.1; frame 20')).toMatchObject({ reason: 'breakpoint', pc: 0x4008 });
});

test('an executable that is only read is no load', () => {
  const { run } = boot(0x4000, { allocates: false });
  expect(run('break load; frame 20').reason).toBe('done');
  expect(run('segments').segments).toEqual([]);
});
