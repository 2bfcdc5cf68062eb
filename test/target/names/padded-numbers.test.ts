import fs from 'node:fs';
import { expect, test } from 'vitest';
import { decodeState, encodeState } from '../../../src/formats/state-file.ts';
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
  ['a - 1\nb - 0400', 400, /hooks:2: .*\$0400 for hex, or 400 for decimal/],
  ['a - 16\nb - a+0010', 26, /hooks:2: .*\$0010 for hex, or 10 for decimal/],
  ['a - 1\nb - 04674800', 4674800, /hooks:2: .*\$04674800 for hex, or 4674800 for decimal/],
  ['a - 010014\nb - 210004', 210004, /hooks:2: .*\$210004 for hex, or \(210004\) for decimal/],
])('a hook file that leaves a doubt opens, and names the line and the fix', (hooks, address, message) => {
  const { target, value, run, file } = guest(COUNTER, { hooks });
  expect(value('b')).toBe(address);
  expect(target.notes).toEqual([expect.stringMatching(message)]);
  expect(run(`hooks load ${file('guest.hooks')}`).text).toMatch(message);
});

test('a state of format 1 sets a breakpoint whose condition has a padded number', () => {
  const { run, file } = guest(COUNTER);
  const { content } = decodeState(fs.readFileSync('test/target/states/format-1.state'), 1);
  const commands = ['break $10000 if d0 == 00000012', 'log $10000 "at 00000012" if d1 == 000034'];
  const breakpoints = commands.map((command) => ({ command, enabled: true }));
  fs.writeFileSync(file('old.state'), encodeState(1, { ...content, breakpoints }));
  expect(run(`load ${file('old.state')}; breaks restore`).text).toBe('set 2 breakpoints');
  expect(run('breaks').text).toMatch(/d0 == 12[^]*at 00000012[^]*d1 == 34/);
});

test('a command refuses an address that was pasted without its $', () => {
  const { attempt, value } = guest(COUNTER);
  for (const line of ['mem 010014', 'break 00010014', 'print [00010014].w', 'set pc=00010014'])
    expect(attempt(line).text).toMatch(/write \$0+10014 for hex/);
  expect(['010', '$00010014', '0x00010014', '%00000010'].map(value)).toEqual([10, 0x10014, 0x10014, 2]);
});
