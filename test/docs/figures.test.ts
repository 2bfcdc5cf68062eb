/** The samples' tables of figures, against what the commands above them give. */
import { expect, test } from 'vitest';
import { openTarget } from '../../src/target/loading/open.ts';
import { drive, scratch } from '../target/guest.ts';
import { runShell } from './examples.ts';
import { readPage } from './pages.ts';

/** The rows of the table whose header begins so, and the page up to it. */
function table(page, header) {
  const [before, after] = readPage(page).split(`\n| ${header}`);
  const lines = after.split('\n\n')[0].trimEnd().split('\n').slice(2);
  return {
    before,
    rows: lines.map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim().replaceAll('`', '')),
    ),
  };
}

/** With the answers to one command in the last `sh` block before it. */
function measured(page, header, command) {
  const { before, rows } = table(page, header);
  const [script] = before.split('```sh\n').at(-1).split('```');
  const { stdout } = runShell(`halfbrite() { command halfbrite "$@" --json; }\n${script}`, scratch()());
  const answers = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { rows, answers: answers.filter((answer) => answer.command === command) };
}

const clockNamed =
  (wanted) =>
  ({ clocks }) =>
    clocks.find(({ name }) => name === wanted);

test("realm's fill and swap cost what its page says", () => {
  const { rows, answers } = measured('samples.md', 'The plus button', 'print');
  const [fill, swap] = [0, 2].map((at) => answers[at + 1].value - answers[at].value);
  const figures = (cycles) => [
    (Math.round(cycles / 1000) * 1000).toLocaleString('en'),
    (cycles / (313 * 454)).toFixed(1),
  ];
  expect(rows).toEqual([
    ['Fill', ...figures(fill)],
    ['Swap', ...figures(swap)],
  ]);
  expect(readPage('samples.md')).toContain(`costs ${Math.round(fill / swap)} times as much`);
});

test('realm draws at the rates that its page says', () => {
  const { rows, answers } = measured('samples.md', 'The first view', 'clocks');
  expect(rows.map((row) => row.slice(1))).toEqual(
    answers
      .map(clockNamed('loop'))
      .map(({ count, medianMs, perSecond }) => [`${count}`, medianMs.toFixed(0), perSecond.toFixed(1)]),
  );
});

test('city ticks in each mode as often as its page says', () => {
  const { rows, answers } = measured('samples.md', 'Mode', 'clocks');
  expect(rows.map((row) => Number(row.at(-1)))).toEqual(
    answers.map(clockNamed('simulation')).map(({ count }) => count),
  );
});

test("city's routines are where its page says", () => {
  const { value } = drive(openTarget({ sample: 'city' }));
  const { rows } = table('samples.md', 'Name');
  expect(rows.map(([, address]) => value(address))).toEqual(rows.map(([name]) => value(name)));
});
