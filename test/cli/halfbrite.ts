import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const HALFBRITE = fileURLToPath(new URL('../../bin/halfbrite.js', import.meta.url));

/** The real program, with pipes for a terminal. */
export function halfbrite(args, { cwd, input = '' }) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [HALFBRITE, ...args], {
    cwd,
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}
