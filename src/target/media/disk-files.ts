/** Which file a disk comes from, and which takes what is written to it. */
import path from 'node:path';
import { attempt, UserError } from '../../base/errors.ts';
import { isPackedImage } from '../../formats/disks/image.ts';
import { gunzipped } from '../../formats/gzip.ts';
import { isFolder } from '../../formats/tree.ts';
import type { Files } from '../../host/files.ts';
import { archiveAround } from '../../host/places.ts';
import { contentsAt, listed, placeOf, SAVED_ENDING, type Found } from './contents.ts';
import { firstDisks, laterDisks, numberInSet } from './disk-sets.ts';

export const isDisk = ({ kind }: Found) => kind === 'disk';

/** `game.dms.saved.adf`, or `game.lha.disk1.saved.adf` for `game.lha/disk1.adf`. */
function copyOf(file: string): string {
  const archive = archiveAround(file);
  if (archive === undefined) return file + SAVED_ENDING;
  return `${archive}.${path.relative(archive, file).replace(/[^\p{L}\d.-]/gu, '_')}${SAVED_ENDING}`.replace(
    /\.adf(?=\.saved\.adf$)/i,
    '',
  );
}

/** An ADF of the host's is its own. No archive, DMS or IPF is ever written. */
export function savedTo(files: Files, file: string): string {
  if (archiveAround(file) !== undefined) return copyOf(file);
  return attempt(() => isPackedImage(gunzipped(files.read(file)))) === true ? copyOf(file) : file;
}

function firstDiskIn(files: Files, place: string): string {
  const disks = firstDisks(contentsAt(files, place, isDisk).filter(isDisk));
  if (disks.length === 1) return placeOf(place, disks[0]);
  if (disks.length === 0) throw new UserError(`${place}: has no disk image`);
  throw new UserError(`${place}: has several disks, so add a / and one of these: ${listed(disks)}`);
}

/** A folder or an archive stands for its disk, and a disk for its saved copy if it has one. */
export function imageFileAt(files: Files, place: string): string {
  const file = files.contentsOf(place) ? firstDiskIn(files, place) : place;
  return files.exists(copyOf(file)) ? copyOf(file) : file;
}

/** Each disk may be in an archive of its own, or in a folder of its own inside one. Then those have the numbers. */
export function disksAfter(
  files: Files,
  place: string,
  { onlyAfterFirst = false, isFile = true } = {},
): string[] {
  const outer = path.dirname(place);
  const name = [path.basename(place)];
  const number = numberInSet(name);
  const isInSet = onlyAfterFirst ? number === 1 : number !== undefined;
  const items = isInSet ? attempt(() => files.folder(outer).list()) : [];
  const beside = items instanceof Error ? [] : items.filter((item) => !isFile || !isFolder(item));
  const later = laterDisks(
    name,
    beside.map((item) => ({ path: [item.name] })),
  );
  if (later.length > 0) return later.map((disk) => path.join(outer, ...disk.path));
  return archiveAround(place) === undefined
    ? []
    : disksAfter(files, outer, { onlyAfterFirst, isFile: false });
}
