import { expect, test } from 'vitest';
import { COUNTER, guest } from '../guest.ts';

test('a breakpoint stops before its instruction, each time round', () => {
  const { run, value } = guest(COUNTER);
  expect(run('break store').text).toMatch(/^breakpoint 1 at \$[\da-f]{6} <store>$/);
  expect(run('continue')).toMatchObject({ reason: 'breakpoint', symbol: 'store', pc: value('store') });
  expect([value('d0'), value('[total].l')]).toEqual([1, 0]);
  run('c');
  expect(value('d0')).toBe(2);
});

test('a breakpoint at the entry stops the first run, and again after a reset', () => {
  const { run } = guest(COUNTER);
  expect(run('break start; continue')).toMatchObject({ reason: 'breakpoint', symbol: 'start' });
  expect(run('frame').reason).toBe('done');
  expect(run('reset; frame').symbol).toBe('start');
});

test('a condition picks the time', () => {
  const { run, value } = guest(COUNTER);
  run('break loop if [total].l == 50000 && d0.b == $50; continue');
  expect(value('d0')).toBe(50000);
  expect(run('breaks').breakpoints).toMatchObject([{ hits: 1 }]);
});

test('a condition that cannot be worked out stops, and says why', () => {
  expect(guest(COUNTER).run('break loop if 1/d0; c').text).toMatch(/division by zero/);
});

test('breakpoints at one address are disabled, enabled and deleted apart', () => {
  const { run, attempt } = guest(COUNTER, { hooks: 'clock laps loop' });
  expect(run('b loop; b loop; delete 1; c').cause).toBe('breakpoint 2');
  expect(run('disable 2; frame').reason).toBe('done');
  expect(run('enable 2; frame').reason).toBe('breakpoint');
  expect(run('delete; clocks reset; frame').reason).toBe('done');
  expect(run('clocks').clocks[0].count).toBeGreaterThan(1000);
  expect(attempt('enable 2').text).toMatch(/no breakpoint 2/);
});

test('a listing marks a breakpoint, and whether it is enabled', () => {
  const { run } = guest(COUNTER);
  expect(run('break loop; disasm loop 1').text).toMatch(/^loop:\n\* +\$\w+ +5280 +addq.l +#1,d0$/);
  expect(run('disable 1; disasm loop 1').lines[1]).toMatch(/^o /);
});

test('break fill needs a hook, and takes a condition', () => {
  expect(guest(COUNTER).attempt('break fill').text).toMatch(/no hook file has a "fill ADDR" line/);
  const { run, value } = guest(COUNTER, { hooks: 'fill store' });
  expect(run('b fill if d0 == 3; c').symbol).toBe('store');
  expect(value('d0')).toBe(3);
});
