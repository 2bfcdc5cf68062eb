/** Forms that are easy to compile wrongly. Each is a function's body, and perhaps more for the top of its module. */
import { expect, test } from 'vitest';
import { attempt } from './programs.ts';

const listed = (forms) => forms.map((form) => [form].flat());

test.each(
  listed([
    'return (row.delay ?? 0) + (row.none ?? 20) + (row.absent ?? a)',
    'void bump(a)',
    'return (a & 0xffff) < 0x80000000',
    'return a === 0xffffffff || a >>> 0 === -1',
    'const u = a >>> 0; return u > 5',
    'return a >>> 0 < b',
    'return a >>> b',
    'return Math.min(a >>> 0, 100)',
    'return Math.max(a >>> 0, b, -5)',
    'return (a & 1 ? b >>> 0 : -1) > 0',
    'return (a >>> 0 || b) > 0',
    'return a + b > 0',
    'const sum = a + b; const more = sum + 1; return more > 0',
    'return a + b ? 1 : 2',
    'return -a > 0',
    'return Math.abs(a)',
    'return (a >>> 0) % (b || 1)',
    'return Math.trunc(a / (b || 1))',
    'return (a + b) % 7',
    'return a * (b & 0xffff)',
    'return Number(a < b) === 1',
    'bytes[a & 3] = b >>> 0; words[b & 3] += a; longs[a & 3] = a < b',
    'longs[bump(a) & 3] ^= bump(b)',
    'mixers[bump(a) & 1](bump(b))',
    'a > b && bump(a); a & 1 || (s.n = b)',
    'a ^= b; return a',
    'return padded(a) + padded(b, undefined) + padded(a, b)',
    'switch (a) { default: s.n = 1; case 2: bump(2); break; case -1: bump(3); }',
    'try { throw bump(a); } catch { return s.n; }',
    'return flags[a & 1] === true',
    'const point = points[a & 1]; point.m = b; return point === points[b & 1]',
    'for (bump(a); ; ) if (bump(1) & 1) return s.n',
    ['return sum(a & 7)', 'function sum(n) { if (n === 0) return 0; return n + sum(n - 1); }'],
    [
      'guard(a, b)',
      `const risks = [(p) => { odd(p); }]; function guard(p, q) { 'tail calls'; try { return risks[q & 0](p); } catch { s.n = q; } }`,
    ],
  ]),
)('`%s` means what it does in JavaScript', async (body, more = '') => {
  const { refusal, compiled, javaScript } = await attempt(body, more);
  expect(refusal).toBeUndefined();
  expect(compiled).toEqual(javaScript);
});

test.each([
  ['return a ?? b', 'before ??'],
  ['s.n ||= a', 'operator ||'],
  ['try { s.n = 3; } finally { s.n = 99; }', 'finally'],
  ['try { odd(a); } catch (error) { s.n = 1; }', 'catch'],
  ['switch (a) { case b: return 1; } return 0', 'must be a constant'],
  ['switch (a) { case true: return 1; } return 0', '32-bit integer'],
  ['switch (a >>> 0) { case -1: return 1; } return 0', 'signed bits'],
  ['switch (a < b) { case 1: return 1; } return 0', 'needs a number'],
  ['switch (a) { case 0: const c = b; case 1: s.n = c; }', 'braces'],
  ['return apart[a & 1].n', 'one list'],
  ['return unlike[a & 1].n', 'same fields'],
  ['plain[a & 1] = 5', 'declared'],
  ['table[a & 1] = 5', 'declared'],
  ['row.delay = a', 'declared'],
  ['counter++', 'local let'],
  ['return halves[a & 1] * 2', 'only 32-bit integers'],
  ['return large[a & 1] > 0', 'only 32-bit integers'],
  ['return floats[a & 1]', 'Float32Array'],
  ['return a * 0.5', 'not an integer'],
  ['return a / 2', 'Math.trunc'],
  ['a /= 2', 'Math.trunc'],
  ['return (a * b) | 0', 'Math.imul'],
  ['return a % b', 'can be 0'],
  ['return Math.trunc(a / (b & 3))', 'can be 0'],
  ['let u = a >>> 0; return u > 5', 'cannot be kept'],
  ['s.n = (a >>> 0) + 1', 'cannot be kept'],
  ['s.n = 0x80000000', 'cannot be kept'],
  ['return less(a >>> 0, 5)', 'cannot be kept'],
  ['s.flag = a', 'as a boolean'],
  ['let n = 0; n = a < b', 'as a number'],
  ['return (a < b) === 1', 'compared'],
  ['return (a < b && b) === 0', 'compared'],
  ['return a == b', 'operator =='],
  ['return a > 0 && b', 'always give'],
  ['return (bytes[0] = a)', 'always give'],
  ['s.n = bytes[0] = a', 'value of an assignment'],
  ['return a++ + a', 'value of an assignment'],
  ['let n; return n === 0', 'first value'],
  ['var n = a', 'var'],
  ['if (a) return 1', 'reach its end'],
  ['outer: for (;;) for (;;) break outer', 'LabeledStatement'],
  ['return row?.delay', 'ChainExpression'],
  ['return [a][0]', 'ArrayExpression'],
  ['return row.late', 'getter'],
  ['const { late } = row; return late', 'getter'],
  ['const [first] = bytes; return first', 'constant list'],
  ['for (const each of bytes) s.n ^= each', 'constant list'],
  ['return bytes[4]', 'outside the array'],
  ['return bytes[a < b]', 'must be a number'],
  ['return row[a]', 'Only an array'],
  ['return points[a & 1] + 1', 'not a number'],
  ['return Math.floor(a)', 'built-in floor'],
  ['bytes.fill(a)', 'only items'],
  ['return add(a)', 'neither a local', 'const step = 1, add = ((step) => (p) => p + step)(2);'],
  ['return late()', 'default', 'const late = (p = s.n) => bump(1) ^ p;'],
  ['return pick(a).n', 'nothing else', 'function pick(p) { s.n = p; return x; }'],
  ['return half(a)', 'not an integer', 'const half = (p) => (p ? 0.5 : 1);'],
  ['return wide.n', 'field n', `const wide = state('wide', { n: 2 ** 31 });`],
])('`%s` is refused at its line', async (body, reason, more = '') => {
  const { refusal, place } = await attempt(body, more);
  const [firstLine] = String(refusal).split('\n');
  expect(firstLine).toContain(`${place}: `);
  expect(firstLine).toContain(reason);
});

test('a refusal names the line at fault, then the calls that led to it', async () => {
  const { refusal, place } = await attempt(
    'return divide(a)',
    'function divide(p) {\n  s.n = p;\n  return p / 2;\n}\n',
  );
  const line = Number(place.split(':')[1]);
  expect(refusal.match(/program\.ts:\d+/g)).toEqual([`program.ts:${line - 2}`, place]);
});
