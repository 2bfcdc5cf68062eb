/** Changes the disk in df0 for another of its set. */
import { attempt, UserError } from '../../base/errors.ts';
import type { Files } from '../../host/files.ts';
import { disksAfter, imageFileAt } from './disk-files.ts';
import { driveNames, type Disks } from './disks.ts';

/** As a person would, it takes the disk out of any other drive. Returns what there is to say. */
export function moveToDf0(disks: Disks, file: string): string[] {
  const others = [...driveNames.keys()].filter((drive) => disks.fileIn(drive) === file);
  return [...others.flatMap((drive) => disks.eject(drive)), ...disks.insert(0, file)];
}

/** After the last comes the earliest that the session has met. */
export function nextDisk(files: Files, disks: Disks): { file: string; number: number; count: number } {
  const present = disks.fileIn(0);
  if (present === undefined)
    throw new UserError('df0 has no disk from a file; "insert df0 FILE" puts one in');
  const setFrom = (first: string) => [
    first,
    ...disksAfter(files, first)
      .map((place) => attempt(() => imageFileAt(files, place)))
      .filter((file) => typeof file === 'string'),
  ];
  const sets = disks.filesMet.map(setFrom).filter((set) => set.includes(present));
  const set = sets.reduce((longest, other) => (other.length > longest.length ? other : longest), [present]);
  if (set.length === 1)
    throw new UserError(`no later disk of a set is beside ${present}; "insert df0 FILE" takes any other`);
  const index = (set.indexOf(present) + 1) % set.length;
  return { file: set[index], number: index + 1, count: set.length };
}
