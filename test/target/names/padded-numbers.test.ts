import { expect, test } from 'vitest';
import { COUNTER, guest } from '../guest.ts';

test.each([
  ['00010014', 0x10014],
  ['010014', 0x10014],
  ['0021F004', 0x21f004],
  ['$10000+00000014', 0x10014],
  ['4096', 4096],
  ['210004', 210004],
  ['0004', 4],
])('%s in a hook file is %i', (written, address) => {
  expect(guest(COUNTER, { hooks: `main - ${written}` }).value('main')).toBe(address);
});

test.each([
  ['a - 1\nb - 0400', /hooks:2: .*\$0400 for hex, or 400 for decimal/],
  ['a - 010014\nb - 210004', /hooks:2: .*\$210004 for hex, or \(210004\) for decimal/],
])('a hook file that leaves a doubt names the line and the fix', (hooks, message) => {
  expect(() => guest(COUNTER, { hooks })).toThrow(message);
});

test('a command refuses an address that was pasted without its $', () => {
  const { attempt, value } = guest(COUNTER);
  for (const line of ['mem 010014', 'break 00010014', 'print [00010014].w', 'set pc=00010014'])
    expect(attempt(line).text).toMatch(/write \$0+10014 for hex/);
  expect(['010', '$00010014', '0x00010014', '%00000010'].map(value)).toEqual([10, 0x10014, 0x10014, 2]);
});
