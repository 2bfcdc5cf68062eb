import { describe, expect, test } from 'vitest';
import { relocate } from '../../src/formats/programs/program.ts';
import { build, code, failure, hex } from './helpers.ts';

const lines = (text) => text.replaceAll('|', '\n');

test.each([
  [
    'data',
    ` dc.b 1,-1,"a;b",'it''s',\`x\`,'a'+1| dc 2| dc.l 'ab'`,
    '01ff613b626974277378620002' + '00006162',
  ],
  ['blocks', ' dcb.b 2,7| blk.w 2,-2| ds.l 1| dcb.w 1', '0707fffefffe000000000000'],
  ['the current address', 'a dc.w *-a,*-a', '00000002'],
  ['even and odd', ' dc.b 1| even| even| odd| odd| dc.b 2', '01000002'],
  ['cnop in code', ' dc.b 1| cnop 2,4| dc.b 2', '01004e714e7102'],
  ['cnop in data', ' data| dc.b 1| cnop 0,4| align 3| dc.b 2', '010000000000000002'],
  ['distances', 'a dr a,b|b', '00000002'],
  ['iif', 'a iif 1 equ 7| iif 0 oops| iif a=7 dc.b a', '07'],
  ['rorg', ' dc.b 1| rorg 3,9| dc.b 2', '01090902'],
  ['equates in any order', ' dc.b a|a = b+1|b equ c*2|c=3', '07'],
  ['an equate said twice, as by a file included twice', 'a = b+1|b = 2|a = b+1|b = 2| dc.b a', '03'],
  ['an equate said twice above what it needs', 'a = b+1|a = 1+b|b = 2| dc.b a', '03'],
  ['qrept', ' qrept 2| rept 2| dc.b REPTN| endr| endqr', '00010001'],
  ['variables, as they are at each use', 'n set 1| dc.b n+z|n set n+1| dc.b n+z|z equ 16', '1112'],
  [
    'structures',
    ' rsset 2|a rs.b 1| rseven|b rs.l 2|c rs.w 0| dc.b a,b,c,__RS| rsreset|d so.b 1| dc.b d',
    '02040c0c00',
  ],
  ['frames', 'a fo.w 1|b fo.l 1| dc.b a,b', 'fefa'],
  ['offset', ' offset 4|a ds.w 1|b ds.w 1| code| dc.b a,b', '0406'],
  ['a count from further down', 'a ds.b n| dc.b b-a|b|n equ d-c|c dc.b 1,2|d', '0000030102'],
  ['a condition from further down', ' if late| dc.b 1| endif|late equ 1', '01'],
  ['local labels', 'a|.x dc.b .y-.x|.y|b|.x dc.b 0,1$-.x|1$ dc.b b\\.x-a\\.x', '01000201'],
  ['inline', 'a|.x dc.b 0| inline|.x dc.b *-.x| einline| dc.b *-.x', '000002'],
  [
    'conditions',
    ' ifeq 0| ifgt 0| dc.b 1| else| dc.b 2| endc| else| if 1| dc.b 3| else| dc.b 4| endc| endc',
    '02',
  ],
  ['elif', ' if 0| dc.b 1| elif 1| dc.b 2| elif 1| dc.b 3| else| dc.b 4| endif', '02'],
  ['elif on an argument', 'm macro| if 0| elif \\1| dc.b 1| else| dc.b 2| endif| endm| m 1| m 0', '0102'],
  ['ifd', ' ifnd a| dc.b 1| endc|a| ifd a| dc.b 2| endc', '0102'],
  ['ifc', ' ifc "a",a| dc.b 1| endc| ifnc a,A| dc.b 2| endc', '0102'],
  [
    'nested repeats',
    ' rept 2,row| rept 2| dc.b row*16+REPTN| endr| dc.b REPTN| endr| rept 0| oops| endr',
    '000100101101',
  ],
  ['rem and end', ' rem| oops| erem| dc.b 1| end| oops', '01'],
  [
    'macro arguments',
    'm macro| dc.\\0 \\1,NARG,\\#| dc.b \\2| endm| m.b 7,<1,2>| m 8,"a, b"',
    '0702020102' + '000800020002612c2062',
  ],
  ['unique labels', ' macro m|.l\\@ bra.s .l\\@| endm| m| M', '60fe60fe'],
  ['recursion and mexit', 'm: macro| ifeq \\1| mexit| endc| m \\1-1| dc.b \\1| endm| m 3', '010203'],
  ['NARG after an inner call', 'i macro| endm|o macro| i 1| dc.b NARG| endm| o 1,2,3', '03'],
  ['walking the arguments', 'm macro| rept NARG| dc.b \\+| endr| endm| m 4,5,6', '040506'],
  ['values in names', 'm macro|v\\<n> equ $\\<$n>| endm|n set 17| m| dc.b v17', '11'],
  ['the id stack', 'do macro|l\\@!| endm|again macro| bra.s l\\@@| endm| do| nop| again', '4e7160fc'],
  ['a missing argument', 'm macro| ifb \\2| dc.b 1| endc| ifc "\\1",""| dc.b 2| endc| endm| m', '0102'],
  ['a tenth argument', 'm macro| dc.b \\a| endm| m 1,2,3,4,5,6,7,8,9,10', '0a'],
])('%s', (_, source, bytes) => expect(code(lines(source))).toBe(bytes));

test('defines come before the source', () => {
  expect(code(' dc.b A,B', { defines: ['A', 'B=$10+A'] })).toBe('0111');
  expect(failure('', { defines: ['A=1+'] }).message).toBe("-D 'A=1+': expected a value");
});

test('the source can print', () => {
  const { messages } = build(lines(' printt "a, b"| printv 255| echo "n=",1+1'));
  expect(messages).toEqual(['a, b', '$ff 255', 'n=2']);
});

describe('sections', () => {
  const program = build(`
SIZE equ 6
 section main,code
start lea screen+2,a0
 section art,data_c
table dc.l start,.end
.end
 section buffers,bss,fast
screen ds.b SIZE
 section main,code
 rts
 org $100
fixed dc.l fixed`);

  test('have a kind, a memory and perhaps an origin', () => {
    expect(program.sections.map(({ kind, memory, size, origin }) => [kind, memory, size, origin])).toEqual([
      ['code', 'any', 8, undefined],
      ['data', 'chip', 8, undefined],
      ['bss', 'fast', 6, undefined],
      ['code', 'any', 4, 0x100],
    ]);
  });

  test('link anywhere', () => {
    const { segments, entry, labels } = relocate(program, (_, index) => 0x1000 * (index + 1));
    expect(segments.map(({ address, bytes }) => [address, hex(bytes)])).toEqual([
      [0x1000, '41f9000030024e75'],
      [0x2000, '0000100000002008'],
      [0x3000, '000000000000'],
      [0x100, '00000100'],
    ]);
    expect(entry).toBe(0x1000);
    expect(Object.fromEntries(labels)).toEqual({
      start: 0x1000,
      table: 0x2000,
      'table.end': 0x2008,
      screen: 0x3000,
      fixed: 0x100,
    });
  });

  test('that start at zero have labels that serve as numbers', () => {
    expect(code('a dc.w b,b>>1\nb bra 0', { startsAtZero: true })).toBe('000400026000fffa');
  });
});

test("a macro's bytes belong to the line that called it", () => {
  const program = build(lines('m macro| nop| nop| endm| m| include inc.i'), { files: { 'inc.i': '\n rts' } });
  expect(program.lines).toEqual([
    { section: 0, offset: 0, size: 4, file: 'main.s', line: 5 },
    { section: 0, offset: 4, size: 2, file: 'inc.i', line: 2 },
  ]);
  expect([...program.sources.keys()]).toEqual(['main.s', 'inc.i']);
});

test('a labelled file at an odd address stays there, with a warning', () => {
  const { sections, messages } = build(lines('a incbin odd| incbin odd| incbin odd|b incbin odd'), {
    files: { odd: 'x' },
  });
  expect([sections[0].size, messages]).toEqual([
    4,
    [expect.stringMatching(/^main.s:4:1: .* odd address.* before it$/)],
  ]);
});
