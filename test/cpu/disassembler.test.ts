import { expect, test } from 'vitest';
import { disassemble } from '../../src/cpu/disassembler.ts';
import { Mode, Size } from '../../src/cpu/operands.ts';
import { decode } from '../../src/cpu/variants.ts';
import { build, hex, seededNumbers, withExtensions } from '../asm/helpers.ts';

function at(address, words, names = {}) {
  const bytes = Buffer.from(words.replaceAll(' ', ''), 'hex');
  return disassemble(
    address,
    (from) => bytes.readUint16BE(from - address),
    (place) => names[place],
  );
}

test.each([
  ['4e75', 'rts'],
  ['22d8', 'move.l (a0)+,(a1)+'],
  ['33fc 7fff 00df f09a', 'move.w #$7fff,$dff09a'],
  ['2c78 0004', 'movea.l $4.w,a6'],
  ['4ef8 8000', 'jmp $ffff8000.w'],
  ['4eae fdd8', 'jsr -$228(a6)'],
  ['1031 a8fe', 'move.b -2(a1,a2.l),d0'],
  ['41fa fffe', 'lea $1000(pc),a0'],
  ['4cfb 0101 3004', 'movem.l $1008(pc,d3.w),d0/a0'],
  ['48e7 f0c2', 'movem.l d0-d3/a0-a1/a6,-(sp)'],
  ['4c98 0000', 'movem.w (a0)+,#0'],
  ['70ff', 'moveq #-1,d0'],
  ['5048', 'addq.w #8,a0'],
  ['4e55 fff0', 'link a5,#-$10'],
  ['003c ff10', 'ori.b #$10,ccr'],
  ['0839 0006 00bf e001', 'btst #6,$bfe001'],
  ['66fe', 'bne.s $1000'],
  ['51c8 0010', 'dbf d0,$1012'],
  ['4e60', 'move.l a0,usp'],
  ['a000', 'dc.w $a000'],
  ['5008', 'dc.w $5008'],
])('%s is %s', (words, text) => {
  const { mnemonic, operands, length } = at(0x1000, words);
  expect(`${mnemonic} ${operands}`.trim()).toBe(text);
  expect(length).toBe(words.split(' ').length * 2);
});

test('addresses get their names, and constants do not', () => {
  const names = { 0x1010: 'table', 4: 'exec' };
  const operands = ['610e', '41fa 000e', '4ab9 0000 1010', '2c78 0004', '203c 0000 1010'].map(
    (words) => at(0x1000, words, names).operands,
  );
  expect(operands).toEqual(['table', 'table(pc),a0', 'table', 'exec.w,a6', '#$1010,d0']);
});

test('only a jump to a fixed place has a target', () => {
  const cases = ['6002', '51c8 fffe', '4eb9 00fc 00d2', '4efa 0010', '4e90', '4efb 0002', '41fa 0010'];
  expect(cases.map((words) => at(0x1000, words).target)).toEqual([
    0x1004,
    0x1000,
    0xfc00d2,
    0x1012,
    ...Array(3),
  ]);
});

test.each([0, 0xfc0000])('every opcode at %i assembles back to its bytes', (origin) => {
  const random = seededNumbers(origin);
  const lines = [` org ${origin}`];
  const expected = [];
  for (let opcode = 0, address = origin; opcode <= 0xffff; opcode++) {
    const words = withExtensions(opcode, random);
    const variant = decode(opcode);
    if (variant?.size <= Size.Byte && variant.operands.some(({ mode }) => mode === Mode.Immediate))
      words[1] &= 0xff;
    const { mnemonic, operands, length } = disassemble(address, (from) => words[(from - address) / 2]);
    lines.push(` ${mnemonic} ${operands}`);
    expected.push(
      words
        .slice(0, length / 2)
        .map((word) => word.toString(16).padStart(4, '0'))
        .join(''),
    );
    address += length;
  }
  const { sections, lines: records } = build(lines.join('\n'));
  const made = records.map(({ offset, size }) => hex(sections[0].bytes.subarray(offset, offset + size)));
  expect(lines.slice(1).filter((_, index) => made[index] !== expected[index])).toEqual([]);
});
