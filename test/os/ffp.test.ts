import { expect, test } from 'vitest';
import { program } from './programs.ts';

// prettier-ignore
const offsets = {
  mathffp: { Fix: 30, Flt: 36, Cmp: 42, Tst: 48, Abs: 54, Neg: 60, Add: 66, Sub: 72, Mul: 78, Div: 84, Floor: 90, Ceil: 96 },
  mathtrans: { Atan: 30, Sin: 36, Cos: 42, Sincos: 54, Log: 84, Pow: 90, Sqrt: 96, Tieee: 102, Fieee: 108 },
};
const [HALF, ONE, TWO, THREE, NINE] = [0x80000040, 0x80000041, 0x80000042, 0xc0000042, 0x90000044];
const [MINUS, LARGEST, SMALLEST] = [0x80, 0xffffff7f, 0x80000000];
const [V, Z, N] = [2, 4, 8];

function call(name, d0, d1) {
  const library = name in offsets.mathffp ? 'mathffp' : 'mathtrans';
  const subject = program(
    ` library ${library}\n move.l #${d0},d0\n move.l #${d1},d1\n jsr -${offsets[library][name]}(a6)\ndone: rts`,
  );
  return { ...subject, stop: subject.run('until done') };
}

test.each([
  ['Flt', -3, 0, THREE + MINUS, N],
  ['Flt', 0x7fffffff, 0, 0x80000060, 0],
  ['Fix', 0xf00000c2, 0, -3 >>> 0, N],
  ['Fix', LARGEST, 0, 0x7fffffff, V],
  ['Cmp', ONE, TWO, 1, N],
  ['Cmp', ONE, TWO + MINUS, -1 >>> 0, 0],
  ['Tst', ONE, 0, 0, Z],
  ['Abs', ONE + MINUS, 0, ONE, 0],
  ['Neg', 0, 0, 0, Z],
  ['Add', ONE, TWO, THREE, 0],
  ['Sub', ONE, THREE, TWO + MINUS, N],
  ['Mul', THREE, THREE, NINE, 0],
  ['Mul', LARGEST, TWO, LARGEST, V],
  ['Mul', SMALLEST, HALF, 0, Z],
  ['Div', ONE, THREE, 0xaaaaab3f, 0],
  ['Floor', HALF + MINUS, 0, ONE + MINUS, N],
  ['Ceil', HALF, 0, ONE, 0],
  ['Atan', ONE, 0, 0xc90fdb40, 0],
  ['Cos', 0, 0, ONE, 0],
  ['Log', ONE + MINUS, 0, 0, Z | V],
  ['Pow', THREE, TWO, NINE, 0],
  ['Sqrt', NINE, 0, THREE, 0],
  ['Tieee', THREE + MINUS, 0, 0xc0400000, N],
  ['Fieee', 0x3f000000, 0, HALF, 0],
])('SP%s of %d and %d', (name, d0, d1, result, flags) => {
  const { value } = call(name, d0, d1);
  expect([value('d0') >>> 0, value('sr') & 15]).toEqual([result, flags]);
});

test('SPSincos stores the cosine', () => {
  const { value } = call('Sincos', 0, 0x20000);
  expect([value('d0'), value('[$20000].l') >>> 0]).toEqual([0, ONE]);
});

test('a division by zero stops the program', () => {
  expect(call('Div', ONE, 0).stop.text).toMatch(/SPDiv divides by zero/);
});
