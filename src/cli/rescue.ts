/** Keeps the session when the terminal goes away or a bug ends the screen, for the next start on the same program to offer. */
import fs from 'node:fs';
import path from 'node:path';
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { saveState } from '../target/states/save.ts';
import type { Target } from '../target/target.ts';

const STATE = 'session.state';
const OWNER_ONLY = 0o700;

function folderFor({ origin }: Target): string {
  const home = process.env.XDG_STATE_HOME || path.join(homedir(), '.local', 'state');
  const program = createHash('sha256').update(path.resolve(origin.program)).digest('hex');
  return path.join(home, 'halfbrite', program.slice(0, 16));
}

/** Returns what went wrong, since the disks and the recordings are still to be closed. */
export function rescue(target: Target): string[] {
  const folder = folderFor(target);
  try {
    fs.mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
    saveState(target, path.join(folder, STATE));
    return [];
  } catch (error) {
    return [`the session was not saved: ${(error as Error).message}`];
  }
}

/** The commands that go on from a rescued session. It is offered once, and kept until the next one is. */
export function takeRescued(target: Target): string | undefined {
  const folder = folderFor(target);
  if (!fs.existsSync(path.join(folder, STATE))) return undefined;
  const offered = `${folder}-offered`;
  fs.rmSync(offered, { recursive: true, force: true });
  fs.renameSync(folder, offered);
  return `load "${path.join(offered, STATE)}"; breaks restore`;
}
