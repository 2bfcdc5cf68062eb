// The expected bytes are those of vasmm68k_mot -no-opt, wherever it takes the line.
import { expect, test } from 'vitest';
import { build, code, failure } from './helpers.ts';

test.each([
  ['move d0,d1', '3200'],
  ['MOVE.L D0,A0', '2040'],
  ['move.l #1,d0', '203c00000001'],
  ['move.b #-1,d0', '103c00ff'],
  ['move.w 0(a0),d0', '30280000'],
  ['move.w (a0,d0),d0', '30300000'],
  ['move.w (4,a0),(4,a0,d0.l*1)', '31a800040804'],
  ['move.w (1+1)*2(a0),-(2)(sp)', '3f680004fffe'],
  ['move.w (4).w,(4.w)', '31f800040004'],
  ['move.l 4,a6', '2c7900000004'],
  ['move.b d0,ccr', '44c0'],
  ['add.w #1,d0', 'd07c0001'],
  ['add.w #1,(a0)', '06500001'],
  ['add.l #1,a0', 'd1fc00000001'],
  ['cmp.b (a0)+,(a1)+', 'b308'],
  ['and #$f8ff,sr', '027cf8ff'],
  ['andi.l d1,d0', 'c081'],
  ['eor.w #1,d0', '0a400001'],
  ['asl d0', 'e340'],
  ['lsr (a0)', 'e2d0'],
  ['exg a0,d1', 'c388'],
  ['movep.w (a0),d0', '01080000'],
  ['movem d0,-(sp)', '48a78000'],
  ['movem.l d0-a6,-(sp)', '48e7fffe'],
  ['movem.l d0-3/a3-a1,-(sp)', '48e7f070'],
  ['movem.l 2(a0),d0/a7', '4ce880010002'],
  ['moveq.l #-1,d0', '70ff'],
  ['btst.b #14,2(a0)', '0828000e0002'],
  ['bra here', '6000fffe'],
  ['bra.l here', '6000fffe'],
  ['bhs.s *+4', '6402'],
  ['blo.b here', '65fe'],
  ['dbra d0,here', '51c8fffe'],
  ['lea here(pc),a0', '41fafffe'],
  ['jmp 2(pc,d0.w)', '4efb0002'],
  ['rts and a comment', '4e75'],
])('%s is %s', (line, bytes) => expect(code(`here ${line}`)).toBe(bytes));

test.each([
  ['move.b a0,d0', 'cannot be .b'],
  ['move.q d0,d1', 'a size is'],
  ['move.w d0,#1', 'cannot take this operand'],
  ['lea d0,a0', 'cannot take this operand'],
  ['move.w d0', 'takes 2 operands'],
  ['move.w (d0),d1', 'expected an address register'],
  ['move.w (a0,d0*2),d1', 'cannot scale'],
  ['move.w $8000(a0),d0', 'from -32768 to 32767'],
  ['move.w 128(a0,d0),d0', 'from -128 to 127'],
  ['move.w $8000.w,d0', 'a short address'],
  ['move.b #256,d0', 'from -128 to 255'],
  ['move.w #here,d0', 'unknown until the program is loaded'],
  ['addq #9,d0', 'from 1 to 8'],
  ['moveq #256,d0', 'from -128 to 255'],
  ['trap #16', 'from 0 to 15'],
  ['link.l a0,#4', 'cannot be .l'],
  ['dbra.l d0,here', 'cannot be .l'],
  ['moveq.b #1,d0', 'cannot be .b'],
  ['move.l d0,ccr', 'cannot be .l'],
  ['move.w #1 + TYPO,d0', "'TYPO' is not defined"],
  ['mulu.l d0,d1', 'cannot be .l'],
  ['bra.s *+2', 'next instruction'],
  ['bra.s *+130', 'too far'],
  ['bra.w *+40000', 'distance'],
  ['dbf d0,*+40000', 'distance'],
  ['bsr.w other\n data\nother', 'outside this section'],
  ['extb.l d0', 'not a 68000 instruction'],
])('%s is refused', (line, message) => expect(failure(`here ${line}`).message).toContain(message));

test('movec gets a warning unless the source names a later processor', () => {
  expect(code(' movec vbr,a0')).toBe('4e7a8801');
  expect(build(' movec vbr,a0').messages.join()).toContain('put mc68010 before it');
  expect(build(' mc68010\n movec vbr,a0').messages).toEqual([]);
  expect(code(' mc68010\n movec vbr,a0\n movec d1,cacr')).toBe('4e7a88014e7b1002');
});

test('after org, the number before (pc) is an address', () => {
  expect(code(' org $100\n lea $120(pc),a0')).toBe('41fa001e');
});

test('registers and lists can have names, and be renamed', () => {
  const source = `
count equr d7
base equr a4
saved reg d2-d3/base
step macro
 move.w count,2(base,count.w)
 endm
 movem.l saved/a6,-(sp)
 step
count equr d6
 step`;
  expect(code(source)).toBe('48e7300a' + '39877002' + '39866002');
});

test('basereg makes labels relative to a register', () => {
  expect(code(' basereg vars,a4\n tst x(a4)\n tst 6(a4)\n endb a4\nvars dc 0\nx')).toBe(
    '4a6c00024a6c00060000',
  );
});

test('an instruction moves to an even address with its label, and says so', () => {
  const { symbols, messages } = build(' dc.b 1\nstart nop');
  expect(symbols[0].value).toBe(2);
  expect(messages).toEqual([expect.stringMatching(/^main.s:2:1: warning: .*even address/)]);
});

test('a branch to a number counts from the start of a section that has no address', () => {
  const source = ' nop\n nop\n dbra d0,$2\n bra.w $20';
  expect(code(source)).toBe('4e714e7151c8fffc60000016');
  expect(build(source).messages[0]).toContain('start of its section');
});
