/** Opens the files that hold other files: archives and hard disk files, gzipped or not. */
import { hardDiskFolder, isHardDisk } from '../disks/hard-disk.ts';
import { gunzipped, isGzipped } from '../gzip.ts';
import { fileOf, partOf, treeOf, type File, type Folder } from '../tree.ts';
import { lhaMembers, mayBeLha } from './lha.ts';
import { MAX_ARCHIVE_BYTES, unpackAll } from './members.ts';
import { isZip, zipMembers } from './zip.ts';

const MAGIC_BYTES = 16;

/** All the archives that one of these opens share the limit, so that nesting cannot multiply it. */
export class Archives {
  private room = MAX_ARCHIVE_BYTES;

  /** Nothing, for any other kind of file. */
  open(given: File): Folder | undefined {
    const isPacked = isGzipped(partOf(given, 0, MAGIC_BYTES));
    const file = isPacked ? fileOf(given.name, gunzipped(given.read())) : given;
    const front = partOf(file, 0, MAGIC_BYTES);
    const list = isZip(front) ? zipMembers : mayBeLha(front) ? lhaMembers : undefined;
    const packed = list?.(Buffer.from(file.read()));
    if (packed) {
      const members = unpackAll(packed, this.room);
      for (const { size } of packed) this.room -= size;
      return treeOf(file.name.replace(/(?<=.)\.[^.]*$/, ''), members);
    }
    return isHardDisk(file) ? hardDiskFolder(file) : undefined;
  }
}
