import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { HALFBRITE } from './halfbrite.ts';

/** This fails if the program changes one of V8's flags and leaves it changed: the bytecode is then saved under other flags. */
test('V8 takes the bytecode that the build has kept', () => {
  const code = "import { load } from './dist/js/launch.js'; console.log(load().script.cachedDataRejected)";
  expect(String(execFileSync(process.execPath, ['--input-type=module', '-e', code]))).toBe('false\n');
});

test('under flags for which V8 refuses it, the script is parsed', () => {
  const args = ['--no-opt', HALFBRITE, 'run', '--sample', 'realm', '-x', 'print 6*7'];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([status, stdout]).toEqual([0, expect.stringContaining('42')]);
});
