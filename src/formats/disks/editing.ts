/** Changed copies of a disk. A track that is not changed keeps its very bits. */
import { UserError } from '../../base/errors.ts';
import type { Disk } from '../../chipset/disk.ts';
import type { Path } from '../tree.ts';
import { BOOT_BLOCK_BYTES, sealBootBlock } from './boot-block.ts';
import { MAX_NAME_LENGTH } from './dos-blocks.ts';
import { decodeTrack, encodeTrack, SECTOR_BYTES, TRACK_DATA_BYTES } from './mfm.ts';
import { DiskFull, VolumeWriter } from './volume-writer.ts';

/** `parts` are by their offsets on the disk. A changed boot block gets its checksum. */
export function withBytes(disk: Disk, parts: Iterable<readonly [number, Uint8Array]>): Disk {
  const changed = new Map<number, Buffer>();
  let changesBootBlock = false;
  for (const [start, bytes] of parts) {
    changesBootBlock ||= start < BOOT_BLOCK_BYTES;
    bytes.forEach((byte, index) => {
      const number = Math.floor((start + index) / TRACK_DATA_BYTES);
      if (!changed.has(number)) {
        const data = disk.tracks[number] && decodeTrack(number, disk.tracks[number]);
        if (!data) throw new UserError(`track ${number} is no standard one, so it cannot be changed`);
        changed.set(number, Buffer.from(data));
      }
      changed.get(number)?.writeUInt8(byte, (start + index) % TRACK_DATA_BYTES);
    });
  }
  const first = changed.get(0);
  if (first && changesBootBlock) sealBootBlock(first);
  const tracks = disk.tracks.map((track, number) => {
    const data = changed.get(number);
    return data ? encodeTrack(number, data) : track;
  });
  return { ...disk, tracks };
}

/** It takes the place, and keeps the blocks, of any file of that name. The folders on the way are made. */
export function withFile(disk: Disk, path: Path, bytes: Uint8Array): Disk {
  const volume = new VolumeWriter(disk);
  if (!volume.isWritable)
    throw new UserError("the disk's file system is not validated, or has caches, so it cannot be written");
  if (path.some((name) => name.length > MAX_NAME_LENGTH || /[^ -~\xa0-\xff]/.test(name)))
    throw new UserError(`a name on a disk has at most ${MAX_NAME_LENGTH} characters, all of Latin-1`);
  const free = volume.freeBlocks * volume.dataBytes;
  try {
    const file = path.reduce((folder, name, depth) => {
      const isFile = depth === path.length - 1;
      const entry =
        volume.find(path.slice(0, depth + 1)) ?? volume.create(folder, name, isFile ? 'file' : 'folder');
      if (isFile === (entry.size === undefined))
        throw new UserError(`${entry.path.join('/')} is a ${isFile ? 'folder' : 'file'} on the disk`);
      return entry;
    }, volume.top);
    const sized = file.size === bytes.length ? file : volume.resize(file, bytes.length);
    volume.write(sized, 0, bytes);
  } catch (error) {
    if (!(error instanceof DiskFull)) throw error;
    throw new UserError(`${path.join('/')} has ${bytes.length} bytes, and the disk has only ${free} free`);
  }
  return withBytes(
    disk,
    Array.from(volume.finish(), ([block, data]) => [block * SECTOR_BYTES, data] as const),
  );
}
