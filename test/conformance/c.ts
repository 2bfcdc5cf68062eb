/** Builds and runs the manual's C example with a real gcc. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { SHELL_FUNCTION } from '../cli/halfbrite.ts';
import { blocksOf, readPage } from '../docs/pages.ts';
import { temporaryFolder } from '../temporary-folder.ts';

const cwd = temporaryFolder();
fs.writeFileSync(path.join(cwd, 'game.c'), blocksOf('programs.md', 'c')[0]);

const [commands] = /^ {4}m68k-linux-gnu-gcc .*\n.*/m.exec(readPage('programs.md')) ?? [];
const printed = execFileSync('sh', ['-ec', `${SHELL_FUNCTION}\n${commands}`], { cwd, encoding: 'utf8' });
assert.match(printed, /^game\.c:5 +score \+= 10;$/m);
assert.match(printed, /^ok: \[score\]\.l == 10$/m);
console.log('the C example stops at its line');
