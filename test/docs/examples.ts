import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { HALFBRITE } from '../cli/halfbrite.ts';
import { blocksOf } from './pages.ts';

/** A page shows only some of a table's rows, so its columns may be narrower. */
const words = (text: string) => text.replace(/[ \t]+/g, ' ');

/** Runs a script in a folder, which is also its home. */
export function runShell(script: string, cwd: string) {
  const bin = fs.mkdtempSync(path.join(cwd, 'bin-'));
  fs.symlinkSync(HALFBRITE, path.join(bin, 'halfbrite'));
  const PATH = [bin, path.dirname(process.execPath), process.env.PATH].join(path.delimiter);
  const env = { ...process.env, PATH, HOME: cwd };
  return spawnSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8' });
}

/**
 * Runs a page's `sh` blocks in a folder, and finds each line of its `text` blocks in what they print.
 * Blocks that need more than Node have `tools` after their language.
 */
export function checkExamples(page: string, cwd: string, tag = ''): void {
  const blocks = (language: string) => blocksOf(page, `${language} ${tag}`.trim());
  const { status, stdout, stderr } = runShell(blocks('sh').join('\n'), cwd);
  assert.equal(status, 0, `${page}: ${stderr}`);
  const printed = words(stdout + stderr);
  for (const line of blocks('text').flatMap((text) => text.split('\n'))) {
    if (line !== '...')
      assert.ok(printed.includes(words(line)), `${page} shows "${line}", but got:\n${printed}`);
  }
}
