/** Finds the other disks of a set, beside the first. */
import { attempt } from '../../base/errors.ts';
import { disksAfter } from '../media/disk-files.ts';
import { driveNames } from '../media/disks.ts';
import type { Target } from '../target.ts';

/** Returns what there is to say about it. */
export function insertLaterDisks({ files, disks }: Target, first: string): string[] {
  return disksAfter(files, first, { onlyAfterFirst: true }).map((place, index) => {
    const drive = index + 1;
    if (drive >= driveNames.length) return `disk ${drive + 1} of the set is ${place}`;
    const result = attempt(() => disks.insert(drive, place));
    return result instanceof Error
      ? `disk ${drive + 1} of the set is left out: ${result.message}`
      : `disk ${drive + 1} of the set is in ${driveNames[drive]}: ${disks.fileIn(drive) ?? place}`;
  });
}
