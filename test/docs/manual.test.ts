import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { commandGroups } from '../../src/commands/index.ts';
import { encodeOfs } from '../../src/formats/disks/ofs.ts';
import { halfbrite } from '../cli/halfbrite.ts';
import { scratch } from '../target/guest.ts';
import { checkExamples } from './examples.ts';
import { keysPage } from './keys.ts';
import { optionsPage } from './options.ts';
import { blocksOf, pages, readPage } from './pages.ts';
import { reference } from './reference.ts';

test.each([
  ['docs/commands.md', reference],
  ['docs/keys.md', keysPage],
  ['docs/options.md', optionsPage],
])('%s is current', async (filepath, make) => {
  const page = await format(make(), { ...(await resolveConfig(filepath)), filepath });
  await expect(page).toMatchFileSnapshot(`../../${filepath}`);
});

test.each(commandGroups)('the examples of the $title commands run', ({ commands }) => {
  const file = scratch({
    'notes.hooks': 'entry = start',
    'setup.txt': 'break fill',
    'game.adf': encodeOfs('game', { s: { 'startup-sequence': Buffer.from('game\n') } }, new Uint8Array()),
  });
  for (const { name, example } of commands) {
    const { status, stdout, stderr } = halfbrite(['run', '--json', '-x', example], { cwd: file() });
    expect([example, status, stderr]).toEqual([example, 0, '']);
    expect(stdout).toContain(`{"command":"${name}","ok":true`);
  }
});

test.each(pages.filter((page) => blocksOf(page, 'sh').some((text) => /^\s*halfbrite /m.test(text))))(
  'the examples of docs/%s run, and print what it shows',
  (page) => checkExamples(page, scratch()()),
);

test('no example is outside a fenced block, where nothing would run it', () => {
  const unfenced = (page) => readPage(page).replace(/^```.*?^```/gms, '');
  expect(pages.filter((page) => /^ {4}.*halfbrite /m.test(unfenced(page)))).toEqual([]);
});

test("the README's example runs", () => {
  const [, args, commands] = /^node bin\/halfbrite\.js (.*) -x "(.*)"$/m.exec(readPage('../README.md'));
  const { status, stdout } = halfbrite([...args.split(' '), '-x', commands], { cwd: scratch()() });
  expect([status, stdout]).toEqual([0, expect.stringContaining('<colorize_button>')]);
});
