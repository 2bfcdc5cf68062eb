import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { groups } from '../../src/debugger/commands/index.ts';
import { HALFBRITE, halfbrite } from '../cli/halfbrite.ts';
import { scratch } from './guest.ts';
import { reference } from './reference.ts';

test('docs/commands.md is current', async () => {
  const filepath = 'docs/commands.md';
  const page = await format(reference(), { ...(await resolveConfig(filepath)), filepath });
  await expect(page).toMatchFileSnapshot(`../../${filepath}`);
});

test.each(groups)('the examples of the $title commands run', ({ commands }) => {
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

test.each([
  'assembler',
  'names',
  'source',
  'programs',
  'disks',
  'input',
  'scripts',
  'files',
  'realm',
  'city',
  'clocks',
  'bitmaps',
  'stops',
  'questions',
  'time-travel',
])('the shell examples of docs/%s.md run', (page) => {
  const blocks = [...fs.readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^```sh\n(.*?)^```/gms)];
  const script = [
    `halfbrite() { "${process.execPath}" "${HALFBRITE}" "$@"; }`,
    ...blocks.map(([, text]) => text),
  ];
  expect(blocks.length).toBeGreaterThan(0);
  expect(() =>
    execFileSync('sh', ['-ec', script.join('\n')], { cwd: scratch()(), stdio: 'pipe' }),
  ).not.toThrow();
});
