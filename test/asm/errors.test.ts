import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AssemblyError } from '../../src/asm/diagnostics.ts';
import { build, failure } from './helpers.ts';

const lines = (text) => text.replaceAll('|', '\n');

test('all errors come in order, each with its place, its line and its macro calls', () => {
  const source = lines(' bra nowhere| include m.i|\touter 9| mvoe d0,d1| jmp nowhere');
  const files = { 'm.i': lines('inner macro| addq #\\1,d0| endm|outer macro| inner \\1| endm') };
  expect(failure(source, { files }).message.split('\n')).toEqual([
    "main.s:1:6: error: 'nowhere' is not defined (also at main.s:5)",
    '     bra nowhere',
    '         ^',
    'm.i:2:7: error: the constant must be from 1 to 8, not 9',
    '     addq #9,d0',
    '          ^',
    '    in the macro called at m.i:5',
    '    in the macro called at main.s:3',
    "main.s:4:2: error: 'mvoe' is not a 68000 instruction, a directive or a macro; did you mean 'move'?",
    '     mvoe d0,d1',
    '     ^',
  ]);
});

test('an error in a repeat is shown once', () => {
  expect(failure(lines(' rept 1000| dc.b 256+REPTN| endr')).diagnostics).toHaveLength(1);
});

test('an error in an equate is shown there, not where it is used', () => {
  expect(failure(lines('a equ 1+b| dc.w a| dc.l a')).diagnostics).toMatchObject([{ line: 1, column: 9 }]);
});

test('a long line is clipped around the fault, and control characters are not passed on', () => {
  const [, line, caret] = failure(` dc.b ${'1,'.repeat(500)}oops,${'1,'.repeat(500)}1`).message.split('\n');
  expect(line.length).toBeLessThan(120);
  expect(line.slice(caret.indexOf('^'))).toMatch(/^oops/);
  expect(failure(' \x1b[2Jnop').message).not.toContain('\x1b');
});

test('only the first hundred errors are shown', () => {
  const { diagnostics, message } = failure(' dc.b 256\n'.repeat(150));
  expect(diagnostics).toHaveLength(100);
  expect(message).toMatch(/and 50 more errors$/);
});

test.each([
  ['a|a', "'a' is already defined at main.s:1"],
  ['a equ 1|a set 2', 'already defined'],
  ['a equ b|a equ b+1|b equ 1', 'already defined'],
  ['1st nop', 'cannot be a name'],
  [' equ 1', 'needs a name'],
  ['a equ b|b equ a| dc.w a', 'in terms of itself'],
  [' ds.b q', "'q' is not defined"],
  ['a ds.b b-a+1|b', "'b' never settles"],
  [' ds.b -1', 'the count must be from 0'],
  ['a| data|b dc.w b-a', 'different sections'],
  [' section a,text_x', 'a section is code, data or bss'],
  [' section a,data_c| section a,data_f', 'already in chip memory'],
  [' if 1', 'no endif'],
  [' else', 'without a condition'],
  ['m macro| nop', 'no endm'],
  [' rept 2| nop', 'no endr'],
  [' endr', 'endr without rept'],
  [' iif 1 iif 1 nop', 'cannot hold another'],
  [' mexit', 'outside a macro'],
  [' include missing.i', "cannot find 'missing.i'"],
  [' fail too wide', 'error: too wide'],
  ['a assert b-a<2,"too long"| nop|b', 'error: too long'],
])('%s', (source, message) => expect(failure(lines(source)).message).toContain(message));

test.each([
  [' include main.s', 'nested over 500 deep'],
  ['m macro| m| endm| m', 'nested over 500 deep'],
  ['m macro| m \\1\\1| endm| m x', 'expands to over 65,536 characters'],
  [' rept 2000000| endr', 'from 0 to 1000000'],
  [' rept 1000000| rept 1000000| endr| endr', 'expands to over 2,000,000 lines'],
  [' rept 100| ds.l 1000000| endr', 'larger than 16 MiB'],
  [' rept 2000| org 0| endr', 'over 1,000 sections'],
  ['n set z| rept 5000|n set n+1| endr| dc.l n|z equ 1', 'chain of over 1,000 forward references'],
])('limit: %s', (source, message) => {
  expect(failure(lines(source)).diagnostics).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test('long runs of one character do not make it hang', () => {
  expect(build('\r'.repeat(300_000) + ' rts' + '\0'.repeat(300_000)).sections[0].size).toBe(2);
  expect(failure(' include ' + 'a/'.repeat(20_000)).message).toContain('cannot find');
});

test('any source gives a program or an AssemblyError', () => {
  const label = fc.constantFrom('', '', 'a', 'b:', '.c', 'm', 'NARG', 'constructor', '\\1');
  const operation = fc.constantFrom(
    ...'move.l movem bra.s lea asl exg dc.b dc ds.w dcb equ set = rs equr reg macro endm m rept endr if ifc else'.split(
      ' ',
    ),
    ...'endc mexit section org offset cnop align include incbin basereg printv assert popsection constructor'.split(
      ' ',
    ),
  );
  const token = fc.constantFrom(
    ...'a b .c m d0 a1 pc sr 0 1 -1 $ffffffff main.s .w \\1 \\@ \\+ \\<a>'.split(' '),
    ...'#(),,,+-*/<>"; ',
  );
  const line = fc.tuple(label, operation, fc.array(token, { maxLength: 5 }));
  const property = fc.property(fc.array(line, { maxLength: 8 }), (parts) => {
    try {
      build(parts.map(([name, word, tokens]) => `${name} ${word} ${tokens.join('')}`).join('\n'));
    } catch (error) {
      expect(error).toBeInstanceOf(AssemblyError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
