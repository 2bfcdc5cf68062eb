/** The files that the command line asks for. */
import fs from 'node:fs';
import { Socket } from 'node:net';
import path from 'node:path';
import { UserError } from '../base/errors.ts';
import type { Draft } from '../host/drafts.ts';
import type { Files } from '../host/files.ts';
import { onHost, openStream } from '../host/io.ts';

export const STANDARD_OUTPUT = '-';

export function writeOutput(files: Files, file: string, content: string | Uint8Array): void {
  if (file === STANDARD_OUTPUT) process.stdout.write(content);
  else files.write(file, content);
}

/** As `Files.draft`, but what a pipe's reader has yet to take is queued. Waiting for it would keep signals waiting too. */
export function openRecording(files: Files, file: string): Draft {
  files.checkWritable(file);
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFIFO()) return files.draft(file);
  const pipe = new Socket({ fd: onHost('write', file, () => openStream(file)), readable: false });
  // A reader that leaves has had all that it wants.
  pipe.on('error', () => {});
  return {
    append: (content) => pipe.write(Buffer.from(content)),
    finish: () => pipe.write('', () => pipe.destroy()),
    discard: () => pipe.destroy(),
  };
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
