import { expect, test } from 'vitest';
import { eventually } from './fake-terminal.ts';
import { paused } from './paused.ts';

test('f shows the bus, the arrows go through frames, and a click goes to that moment', async () => {
  const screen = await paused();
  const { machine } = screen.target;
  await screen.press('f');
  await screen.shows('frame 99,');
  await screen.press('\x1b[D');
  await screen.shows('frame 98,');
  expect(machine.frame).toBe(100);

  const row = 14;
  const line = Number(screen.lines[row].slice(0, 3));
  await screen.press(`\x1b[<0;17;${row + 1}M\x1b[<0;17;${row + 1}m`);
  await eventually(() => expect([machine.frame, machine.beam.vpos]).toEqual([98, line]));
  // The thirteenth of the picture's 24 columns.
  expect(machine.beam.hpos / 227).toBeCloseTo(12.5 / 24, 1);
  await screen.shows(`${line}►`);
  await screen.shows('frame 98,');

  await screen.press('f');
  await eventually(() => expect(screen.text).not.toContain('Bus'));
});
