/** The host's files, except that one of them has other bytes. Nothing is written. */
import path from 'node:path';
import { fileOf, isFolder, named, type Folder, type Path } from '../formats/tree.ts';
import { Files } from './files.ts';

function withFile(folder: Folder, [name, ...rest]: Path, bytes: Uint8Array): Folder {
  const old = named(folder.list(), name);
  const items = folder.list().map((item) => {
    if (item !== old) return item;
    return isFolder(item)
      ? withFile(item, rest, bytes)
      : { ...item, readPart: undefined, ...fileOf(item.name, bytes) };
  });
  return { ...folder, name: folder.name, list: () => items };
}

export class SubstitutedFiles extends Files {
  /** The file is at `inside`, in the folder, archive or hard disk file `place`. */
  constructor(
    private readonly place: string,
    private readonly inside: Path,
    private readonly bytes: Uint8Array,
  ) {
    super();
  }

  override read(file: string): Uint8Array {
    return path.resolve(file) === path.resolve(this.place, ...this.inside) ? this.bytes : super.read(file);
  }

  override contentsOf(place: string): Folder | undefined {
    const folder = super.contentsOf(place);
    return folder && path.resolve(place) === path.resolve(this.place)
      ? withFile(folder, this.inside, this.bytes)
      : folder;
  }
}
