import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { rescue, takeRescued } from '../../src/cli/rescue.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { execute, scratch } from '../target/guest.ts';

test('a rescued session is private, is offered once and to its own program, and has its breakpoints', () => {
  const program = 'count: addq.l #1,d0\n bra.s count';
  const file = scratch({ 'a.s': program, 'b.s': program });
  vi.stubEnv('XDG_STATE_HOME', file('state'));
  const [dropped, next, other] = ['a.s', 'a.s', 'b.s'].map((name) => openTarget({ file: file(name) }));
  Array.from(execute(dropped, 'frame 3; break count if d0 == 7; watch 64; break 8; disable 3'));
  fs.writeFileSync(file('state'), '');
  expect(rescue(dropped)[0]).toMatch(/not saved: ENOTDIR/);
  fs.rmSync(file('state'));
  expect(rescue(dropped)).toEqual([]);
  expect(fs.statSync(file('state/halfbrite')).mode & 0o077).toBe(0);

  expect(takeRescued(other)).toBeUndefined();
  Array.from(execute(next, takeRescued(next) ?? ''));
  expect(takeRescued(next)).toBeUndefined();
  const facts = ({ machine }: typeof next) => [machine.cycle, machine.register('d0')];
  expect(facts(next)).toEqual(facts(dropped));
  expect(next.breakpoints.all.map(({ condition, command }) => condition?.text ?? command)).toEqual([
    'd0 == 7',
    'watch $000040 1',
    undefined,
  ]);
});
