import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Builder } from '../../src/controller/building.ts';
import { Watcher } from '../../src/controller/reloading.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { halfbrite } from '../cli/halfbrite.ts';
import { drive, scratch } from '../target/guest.ts';

const PATIENCE = { timeout: 20_000, interval: 10 };
/** It makes an include out of an asset, always, and waits while there is a file called .hold. */
const SCRIPT = `grep -q bad asset.txt && { echo "asset.txt:1: error: bad" >&2; exit 3; }
echo "VALUE = $(cat asset.txt)" > made.i; echo >> .count; while [ -e .hold ]; do sleep 0.01; done`;

function project() {
  const file = scratch({
    'main.s': ' include "made.i"\nstart: bra.s start',
    'asset.txt': '1',
    'build.sh': SCRIPT,
  });
  const builder = new Builder('sh build.sh', file());
  onTestFinished(() => builder.close());
  const open = (files?) => openTarget({ file: file('main.s') }, files);
  const watcher = new Watcher(open(), open, builder);
  const until = (holds: () => boolean) =>
    vi.waitUntil(() => {
      watcher.poll();
      return holds();
    }, PATIENCE);
  const value = () => drive(watcher.target).value('VALUE');
  return { file, watcher, builder, until, value, builds: () => fs.readFileSync(file('.count')).length };
}

test('a changed asset is built once and reloaded, and what halfbrite writes is not built', async () => {
  const { file, watcher, until, value, builds } = project();
  expect(value()).toBe(1);
  drive(watcher.target).run(`label here start; frame 2; dump ${file('frame.png')}`);
  for (let look = 0; look < 5; look++)
    await new Promise((resolve) => setTimeout(() => resolve(watcher.poll()), 20));
  fs.writeFileSync(file('asset.txt'), '22');
  await until(() => value() === 22);
  expect(builds()).toBe(2);
});

test('a failure is told once with its output, and leaves the old program', async () => {
  const { file, watcher, until, value } = project();
  fs.writeFileSync(file('asset.txt'), 'bad');
  await expect(until(() => false)).rejects.toThrow(
    /asset.txt:1: error: bad\n'sh build.sh' failed with status 3/,
  );
  expect([watcher.poll(), value()]).toEqual([false, 1]);
  fs.writeFileSync(file('asset.txt'), '44');
  await until(() => value() === 44);
});

test('an edit during a build is built too', async () => {
  const { file, until, value, builds } = project();
  fs.writeFileSync(file('.hold'), '');
  fs.writeFileSync(file('asset.txt'), '22');
  await until(() => builds() === 2);
  fs.writeFileSync(file('asset.txt'), '333');
  fs.rmSync(file('.hold'));
  await until(() => value() === 333);
});

test.each([
  [['--build', 'true'], '--build goes with --watch'],
  [['--watch', '--build', 'exit 7'], "--build: 'exit 7' failed with status 7"],
])('%s is refused', (args, message) => {
  const { status, stderr } = halfbrite(args, { cwd: scratch()() });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
