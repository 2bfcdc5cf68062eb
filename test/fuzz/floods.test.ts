/** What would grow for ever is cut off. */
import { expect, test } from 'vitest';
import { COUNTER, guest } from '../debugger/guest.ts';
import { program } from '../os/programs.ts';

test('a program that prints all its memory over and over is stopped', () => {
  const { run } = program(
    ' library dos\nagain: call Output\n move.l d0,d1\n moveq #0,d2\n move.l #$80000,d3\n call Write\n bra again',
  );
  expect(run('frame 1')).toMatchObject({
    reason: 'crash',
    text: expect.stringMatching(/Write prints over 8 MiB/),
  });
});

test('logs that nobody takes end in a line that says so', () => {
  const { session, run } = guest(COUNTER);
  const { logged } = session.breakpoints;
  logged.length = 499_999;
  run('log loop "lap"; frame 1');
  expect(logged.slice(499_999)).toEqual(['lap', 'lines after the first 500000 are left out']);
});
