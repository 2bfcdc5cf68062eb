import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeEach } from 'vitest';
import { Rest } from '../src/target/history/rest.ts';

// Tests, and the programs that they start, see nothing of the terminal that they were started from.
for (const name of Object.keys(process.env)) {
  if (/TERM|COLOR|^(TMUX|STY|SSH|VTE|KONSOLE)/.test(name)) Reflect.deleteProperty(process.env, name);
}

// A screen that takes itself to be at the far end of SSH starts no player.
process.env.SSH_CLIENT = 'tests';

// The history does not wait for the host's clock, so its snapshots and chapters lie at the same frames in every run.
Rest.prototype.isOver = () => true;

// Tests do not see the user's own folders, or what an earlier test has left in theirs.
const homes = mkdtempSync(path.join(tmpdir(), 'halfbrite-homes-'));

function moveHome(): void {
  const home = mkdtempSync(path.join(homes, 'home-'));
  process.env.XDG_STATE_HOME = path.join(home, 'state');
  process.env.XDG_CONFIG_HOME = path.join(home, 'config');
  process.env.XDG_RUNTIME_DIR = home;
  process.env.XDG_DATA_HOME = path.join(home, 'data');
}

moveHome();
beforeEach(moveHome);
afterAll(() => rmSync(homes, { recursive: true, force: true }));
