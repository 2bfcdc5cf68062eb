/** An AmigaDOS disk or partition as a tree of files, which are read when they are asked for. */
import type { Entry, Volume } from '../../formats/disks/volume.ts';
import type { Folder, Item } from './tree.ts';

export function treeOfVolume(volume: Volume, folder: Entry = volume.top): Folder {
  const itemOf = (entry: Entry): Item => {
    const { size, path } = entry;
    if (size === undefined) return treeOfVolume(volume, entry);
    return { ...volume.detailsOf(entry), name: path[path.length - 1], size, read: () => volume.read(entry) };
  };
  let items: Item[] | undefined;
  return {
    ...volume.detailsOf(folder),
    name: folder.path.at(-1) ?? volume.name,
    list: () => (items ??= volume.childrenOf(folder).map(itemOf)),
  };
}
