import { expect, test } from 'vitest';
import { PRELUDE } from '../os/programs.ts';
import { scratch } from '../target/guest.ts';
import { halfbrite } from './halfbrite.ts';

const ECHO = `${PRELUDE} move.l a0,d2\n move.l d0,d3\n library dos\n call Output\n move.l d0,d1\n call Write\n moveq #0,d0\n rts`;

test.each([
  [
    ['echo.s', '--', '-x', '--frames', 'a b', '', 'say "*"', '#?.*'],
    '-x --frames "a b" "" "say *"***"" #?.*\n',
  ],
  [['--', 'echo.s', '007'], '007\n'],
  [['echo.s', '--'], '\n'],
])('run %j gives the program its line', (args, stdout) => {
  expect(halfbrite(['run', ...args], { cwd: scratch({ 'echo.s': ECHO })() })).toMatchObject({
    status: 0,
    stdout,
  });
});
