/** Opens the files that hold other files: archives and hard disk files, gzipped or not. */
import { UserError } from '../../base/errors.ts';
import { hardDiskFolder, isHardDisk } from '../disks/hard-disk.ts';
import { gunzipped, isGzipped } from '../gzip.ts';
import { fileOf, partOf, treeOf, type File, type Folder } from '../tree.ts';
import { lhaMembers, mayBeLha } from './lha.ts';
import { unpackAll } from './members.ts';
import { isZip, zipMembers } from './zip.ts';

const MAX_ARCHIVE_BYTES = 256 << 20;
const MAGIC_BYTES = 16;

/** All the archives that one of these opens share the limit, so that nesting cannot multiply it. */
export class Archives {
  private room = MAX_ARCHIVE_BYTES;

  /** Nothing, for any other kind of file. */
  open(given: File): Folder | undefined {
    const isPacked = isGzipped(partOf(given, 0, MAGIC_BYTES));
    const file = isPacked ? this.gunzip(given) : given;
    const front = partOf(file, 0, MAGIC_BYTES);
    const list = isZip(front) ? zipMembers : mayBeLha(front) ? lhaMembers : undefined;
    const packed = list?.(Buffer.from(file.read()));
    if (packed) {
      const bytes = packed.reduce((sum, { size }) => sum + size, 0);
      this.checkRoom(bytes);
      const members = unpackAll(packed);
      this.room -= bytes;
      return treeOf(file.name.replace(/(?<=.)\.[^.]*$/, ''), members);
    }
    return isHardDisk(file) ? hardDiskFolder(file) : undefined;
  }

  private gunzip(file: File): File {
    const bytes = gunzipped(file.read());
    this.checkRoom(bytes.length);
    this.room -= bytes.length;
    return fileOf(file.name, bytes);
  }

  private checkRoom(bytes: number): void {
    if (bytes > this.room) throw new UserError(`unpacks to over ${MAX_ARCHIVE_BYTES >> 20} MiB`);
  }
}
