/** Runs the manual's examples that need other programs: AROS from Debian's package, gcc and gdb. */
import fs from 'node:fs';
import path from 'node:path';
import { checkExamples } from '../docs/examples.ts';
import { blocksOf } from '../docs/pages.ts';
import { temporaryFolder } from '../temporary-folder.ts';

const [software] = process.argv.slice(2);
if (!software) throw new Error('Give the folder that holds aros/.');

const cwd = temporaryFolder();
process.env.XDG_DATA_HOME = cwd;
fs.cpSync(path.join(software, 'aros'), path.join(cwd, 'halfbrite', 'roms'), { recursive: true });
fs.writeFileSync(path.join(cwd, 'game.c'), blocksOf('debug.md', 'c')[0]);

// Each page uses files that the one before has made.
for (const page of ['debug.md', 'programs.md', 'gdb.md']) {
  checkExamples(page, cwd);
  checkExamples(page, cwd, 'tools');
  console.log(`${page}: its examples run, and print what it shows`);
}
