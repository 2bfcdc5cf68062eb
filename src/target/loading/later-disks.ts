/** Finds the other disks of a set, beside the first. */
import path from 'node:path';
import { attempt } from '../../base/errors.ts';
import { isFolder } from '../../formats/tree.ts';
import type { Files } from '../../host/files.ts';
import { archiveAround } from '../../host/places.ts';
import { isFirstOfSet, laterDisks } from '../media/disk-sets.ts';
import { driveNames } from '../media/disks.ts';
import type { Target } from '../target.ts';

/** Each disk may be in an archive of its own, or in a folder of its own inside one. Then those have the numbers. */
function disksAfter(files: Files, place: string, isFile = true): string[] {
  const outer = path.dirname(place);
  const name = [path.basename(place)];
  const items = isFirstOfSet(name) ? attempt(() => files.folder(outer).list()) : [];
  const beside = items instanceof Error ? [] : items.filter((item) => !isFile || !isFolder(item));
  const later = laterDisks(
    name,
    beside.map((item) => ({ path: [item.name] })),
  );
  if (later.length > 0) return later.map((disk) => path.join(outer, ...disk.path));
  return archiveAround(place) === undefined ? [] : disksAfter(files, outer, false);
}

/** Returns what there is to say about it. */
export function insertLaterDisks({ files, disks }: Target, first: string): string[] {
  return disksAfter(files, first).map((place, index) => {
    const drive = index + 1;
    if (drive >= driveNames.length) return `disk ${drive + 1} of the set is ${place}, for "insert"`;
    const result = attempt(() => disks.insert(drive, place));
    return result instanceof Error
      ? `disk ${drive + 1} of the set is left out: ${result.message}`
      : `disk ${drive + 1} of the set is in ${driveNames[drive]}: ${disks.fileIn(drive) ?? place}`;
  });
}
