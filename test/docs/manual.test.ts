import { spawnSync } from 'node:child_process';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { commandGroups } from '../../src/debugger/commands/index.ts';
import { halfbrite, SHELL_FUNCTION } from '../cli/halfbrite.ts';
import { scratch } from '../debugger/guest.ts';
import { blocksOf, pages } from './pages.ts';
import { reference } from './reference.ts';

test('docs/commands.md is current', async () => {
  const filepath = 'docs/commands.md';
  const page = await format(reference(), { ...(await resolveConfig(filepath)), filepath });
  await expect(page).toMatchFileSnapshot(`../../${filepath}`);
});

test.each(commandGroups)('the examples of the $title commands run', ({ commands }) => {
  const file = scratch({
    'notes.hooks': 'entry = start',
    'setup.txt': 'break fill',
    'game.adf': Buffer.alloc(901_120),
  });
  for (const { name, example } of commands) {
    const { status, stdout, stderr } = halfbrite(['run', '--json', '-x', example], { cwd: file() });
    expect([example, status, stderr]).toEqual([example, 0, '']);
    expect(stdout).toContain(`{"command":"${name}","ok":true`);
  }
});

/** A page shows only some of a table's rows, so its columns may be narrower. */
const words = (text) => text.replace(/ +/g, ' ');
const examplesOf = (page) => blocksOf(page, 'sh').filter((text) => /^\s*halfbrite /m.test(text));

test.each(pages.filter((page) => examplesOf(page).length > 0))(
  'the examples of docs/%s run, and print what it shows',
  (page) => {
    const script = [SHELL_FUNCTION, ...examplesOf(page)].join('\n');
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], {
      cwd: scratch()(),
      encoding: 'utf8',
    });
    expect(status, stderr).toBe(0);
    const shown = blocksOf(page, 'text').flatMap((text) => text.split('\n'));
    for (const line of shown.filter((line) => line !== '...'))
      expect(words(stdout + stderr)).toContain(words(line));
  },
);
