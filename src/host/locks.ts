/** Lets processes take turns at a file. The lock is a hidden folder beside it, since making one is atomic on any disk. */
import fs from 'node:fs';
import path from 'node:path';
import { destination } from './drafts.ts';
import { codeOf, onHost, versionOf, waitAMoment } from './io.ts';

/** A turn takes milliseconds, so a lock that stays this long was left by a process that was killed. */
const ABANDONED_MS = 2000;

const remove = (lock: string) => fs.rmSync(lock, { recursive: true, force: true });

function tryToTake(lock: string): boolean {
  try {
    fs.mkdirSync(lock);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

/** A lock's age goes by our own clock, since that of a network disk may differ. */
function take(lock: string): void {
  let seen = { version: '', since: 0 };
  while (!tryToTake(lock)) {
    const version = versionOf(lock);
    if (version !== seen.version) seen = { version, since: performance.now() };
    if (performance.now() - seen.since > ABANDONED_MS) remove(lock);
    waitAMoment();
  }
}

export function whileLocked(file: string, action: () => void): void {
  const lock = onHost('write', file, () => {
    const real = destination(file);
    const folder = path.join(path.dirname(real), `.${path.basename(real)}.lock`);
    take(folder);
    return folder;
  });
  const version = versionOf(lock);
  try {
    action();
  } finally {
    if (versionOf(lock) === version) remove(lock);
  }
}
