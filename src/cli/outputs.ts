/** The files that the command line asks for. */
import path from 'node:path';
import { UserError } from '../base/errors.ts';
import type { Files } from '../host/files.ts';

export const STANDARD_OUTPUT = '-';

export function writeOutput(files: Files, file: string, content: string | Uint8Array): void {
  if (file === STANDARD_OUTPUT) process.stdout.write(content);
  else files.write(file, content);
}

/** Disks on Windows and macOS usually ignore letter case, and a file that is not there yet cannot be asked. */
function comparable(file: string): string {
  const whole = path.resolve(file);
  return ['win32', 'darwin'].includes(process.platform) ? whole.normalize().toLowerCase() : whole;
}

/** By option. */
export function checkDistinct(outputs: Record<string, string | undefined>): void {
  const options = new Map<string, string>();
  for (const [option, file] of Object.entries(outputs)) {
    if (file === undefined) continue;
    const other = options.get(comparable(file));
    if (other) throw new UserError(`${other} and ${option} name the same file`);
    options.set(comparable(file), option);
  }
}
