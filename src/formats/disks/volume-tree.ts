/** An AmigaDOS disk or partition as a tree of files, which are read when they are asked for. */
import { UserError } from '../../base/errors.ts';
import { MAX_UNPACKED_BYTES } from '../gzip.ts';
import { MAX_FOLDER_DEPTH, type Folder, type Item } from '../tree.ts';
import type { Entry, Volume } from './volume.ts';

/** A link may lead to a folder above it, and is left out then. */
export function treeOfVolume(
  volume: Volume,
  { skipsDamage = false } = {},
  folder = volume.top,
  above: readonly number[] = [],
): Folder {
  const way = [...above, folder.header];
  const itemOf = (entry: Entry): Item => {
    const { path, size } = entry;
    if (size === undefined) return treeOfVolume(volume, { skipsDamage }, entry, way);
    return {
      ...volume.detailsOf(entry),
      name: path[path.length - 1],
      size,
      read() {
        if (size > MAX_UNPACKED_BYTES)
          throw new UserError(`has a file of over ${MAX_UNPACKED_BYTES >> 20} MiB`);
        return volume.read(entry);
      },
      readPart: (offset, length) => volume.read(entry, length, offset),
    };
  };
  const isInside = ({ header }: Entry) => !way.includes(header);
  let items: Item[] | undefined;
  return {
    ...volume.detailsOf(folder),
    name: folder.path.at(-1) ?? volume.name,
    list() {
      if (above.length > MAX_FOLDER_DEPTH) throw new UserError(`has folders over ${MAX_FOLDER_DEPTH} deep`);
      return (items ??= volume.childrenOf(folder, skipsDamage).filter(isInside).map(itemOf));
    },
  };
}
