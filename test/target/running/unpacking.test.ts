import { expect, test } from 'vitest';
import { guest } from '../guest.ts';

/** Takes some frames to copy `code` to $40000, and enters it in the middle. */
const cruncher = (code) => `
        lea     packed,a0
        lea     $40000,a1
        moveq   #15,d1
copy:   move.w  (a0)+,(a1)+
        move.w  #3000,d0
        dbf     d0,*
        dbf     d1,copy
        jmp     $40002
old:    bra.s   old
packed: dc.w    $ffff
        ${code}
        ds.w    16`;

test.each([
  ['stays there', 'nop\n bra.s *'],
  ['waits in old code', 'nop\n jsr old'],
  ['crashes at once', 'nop\n illegal'],
])('unpack stops at the entry of a program that %s', (_, code) => {
  expect(guest(cruncher(code)).run('unpack')).toMatchObject({
    reason: 'done',
    pc: 0x40002,
    frame: 3,
  });
});

test('unpack ends at a breakpoint that comes first', () => {
  expect(guest(cruncher('nop')).run('break copy; unpack').symbol).toBe('copy');
});
