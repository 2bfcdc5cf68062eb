/** The stand-in as a later release might have it, with one more of everything in front of what there is. */
import { expect, test, vi } from 'vitest';
import { returned } from './programs.ts';
import { opened, testReleasedStates } from './released.ts';

vi.mock('../../src/os/libraries/index.ts', async (original) => {
  const { library } = await import('../../src/os/libraries/declare.ts');
  const [exec, ...others] = (await original()).libraries;
  const part = {
    places: { novelty: 30_000 },
    source: 'new_routine: dcb.w 999,0',
    calls: { Novel: () => 5, Debug: (system) => system.address('novelty') },
  };
  return {
    libraries: [
      { ...exec, functions: [...exec.functions, 'Novel'], size: 700, parts: [part, ...exec.parts] },
      library('novel', { functions: 'First' }, { calls: { First: () => 6 } }),
      ...others.toReversed(),
    ],
  };
});

vi.mock('../../src/host/core.ts', async (original) => {
  const { readdirSync, readFileSync } = await import('node:fs');
  const { assembleRom } = await import('../../src/os/rom.ts');
  const { libraries } = await import('../../src/os/libraries/index.ts');
  const rom = assembleRom(libraries, { readFile: readFileSync, listDirectory: readdirSync });
  return { ...(await original()), standInRom: () => rom };
});

test('a new program has the new function and the new library', () => {
  const last = ' move.l 4.w,a6\n move.l a6,a0\n sub.w 16(a6),a0\n jmp (a0)';
  expect([returned(last), returned(' library novel\n jmp -30(a6)')]).toEqual([5, 6]);
});

testReleasedStates();

test('a call that needs what a state lacks is refused in words, and served after a reset', () => {
  const { run } = opened('source-end');
  const debug = 'set a6=[4].l; set pc=a6-114; continue';
  expect(run(debug).text).toMatch(/exec\.library Debug needs novelty, .*older system.*reset/);
  expect(run(`reset; ${debug}`).reason).toBe('exit');
});
