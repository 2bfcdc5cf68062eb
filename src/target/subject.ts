/** Tells one program's sessions from another's, for what is kept of them in the user's folders. */
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../base/errors.ts';
import { sha256 } from '../host/files.ts';
import { onHost } from '../host/io.ts';
import { driveNames } from './media/disks.ts';
import type { Target } from './target.ts';

/** The files that a session was opened on. */
export interface Subject {
  readonly program: string;
  readonly rom?: string;
  readonly disks: readonly (string | undefined)[];
}

export const digest = (text: string) => sha256(Buffer.from(text)).slice(0, 16);
export const nameOfSubject = (subject: Subject) => digest(JSON.stringify(subject));

export function filesIn(folder: string): string[] {
  const names = attempt(() => onHost('read', folder, () => fs.readdirSync(folder)));
  return names instanceof Error ? [] : names.map((name) => path.join(folder, name));
}

export function subjectOf({ origin, disks }: Target): Subject {
  const whole = (file?: string) => file && path.resolve(file);
  return {
    program: path.resolve(origin.program),
    rom: whole(origin.rom),
    disks: driveNames.map((_, drive) => whole(disks.fileIn(drive))),
  };
}
