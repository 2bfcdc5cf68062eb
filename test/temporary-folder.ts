import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** For the scripts that run outside vitest: an empty folder that goes when the process ends. */
export function temporaryFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'halfbrite-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  return folder;
}
