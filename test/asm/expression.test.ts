import { expect, test } from 'vitest';
import { c } from '../../src/asm/dialects.ts';
import { parseExpression, parseWholeExpression } from '../../src/asm/expression.ts';
import { constant } from '../../src/target/names/evaluation.ts';
import { build, failure } from './helpers.ts';

const inSource = (text) => build(`x equ ${text}`).symbols[0].value;

test.each([
  ['$1f+0x10+%101+@17+010', 31 + 16 + 5 + 15 + 10],
  [`'AB'+"'"`, 0x4142 + 0x27],
  ['1+1<<2', 5],
  ['2*3&1', 2],
  ['1!2*4', 12],
  ['6^3&1', 7],
  ['[1+2]*3', 9],
  ['10-3-2', 5],
  ['-7/2', -3],
  ['7//4+7%4', 6],
  ['$80000000>>4', -0x8000000],
  ['1<<32', 0],
  ['$10001*$10001', 0x20001],
  ['(1=1)+(1<>1)+(2>=1)+!0', -3],
  ['~5~1', -5],
])('in source, %s is %i', (text, value) => expect(inSource(text)).toBe(value));

test.each([
  ['1+1<<2', 8],
  ['2*3&1', 0],
  ['1|2==2', 1],
  ['3>2', 1],
  ['!5+!0', 1],
  ['$ffffffff+1', 2 ** 32],
  ['(1<<40|1)&~1', 2 ** 40],
  ['$ffffffff>>4', 0x0fffffff],
])('in the debugger, %s is %i', (text, value) => expect(constant(text)).toBe(value));

test('brackets read memory in the debugger', () => {
  expect(parseWholeExpression('[a0].W', c)).toMatchObject({
    kind: 'memory',
    size: 2,
    address: { name: 'a0' },
  });
  expect(() => parseWholeExpression('[a0]', c)).toThrow('needs a size');
});

test('an expression can be taken off the front of a line', () => {
  const front = (text, inList) => text.slice(0, parseExpression(text, c, 0, inList).end);
  expect(front('a0 + 4 if d0', false)).toBe('a0 + 4');
  expect(front('5 -1', false)).toBe('5 -1');
  expect(['5 -1', '5 %10', '5 - 1', '(5 -1) 2'].map((text) => front(text, true))).toEqual([
    '5',
    '5',
    '5 - 1',
    '(5 -1)',
  ]);
});

test.each([
  ['fc00d2', 'write $fc00d2'],
  ['00dff180', 'write $00dff180'],
  ['$1g', 'not a number'],
  ['$1000000000', 'too large'],
  ['1/0', 'division by zero'],
  ['(1', "expected ')'"],
  ['1+', 'expected a value'],
  ['"hello"', 'at most 4 characters'],
  ['"hi', 'no closing quote'],
  ['('.repeat(5000), 'more than 500 terms'],
])('error %#', (text, message) => expect(failure(` dc.l ${text}`).message).toContain(message));
