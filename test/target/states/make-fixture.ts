/** Writes the fixture of the present format. Once a release has that format, its fixture must stay as it is. */
import fs from 'node:fs';
import path from 'node:path';
import { execFileSync } from 'node:child_process';
import { FORMAT } from '../../../src/target/states/format.ts';
import { HALFBRITE } from '../../cli/halfbrite.ts';
import { temporaryFolder } from '../../temporary-folder.ts';

const cwd = temporaryFolder();
const name = `format-${FORMAT}.state`;
fs.copyFileSync(new URL('fixture.s', import.meta.url), path.join(cwd, 'program.s'));
fs.writeFileSync(path.join(cwd, 'program.hooks'), 'clock sleeper tick\n');
fs.writeFileSync(path.join(cwd, 'blank.adf'), Buffer.alloc(901_120));
const commands = `frame 10; line 100; save ${name}`;
execFileSync(process.execPath, [HALFBRITE, 'run', 'program.s', '--df0', 'blank.adf', '-x', commands], {
  cwd,
});
fs.copyFileSync(path.join(cwd, name), new URL(name, import.meta.url));
