/** Hard disk files: one AmigaDOS volume, or several partitions after a rigid disk block (RDB). */
import { attempt, UserError } from '../../base/errors.ts';
import { startsWith } from '../magic.ts';
import { isPlainName, partOf, type File, type Folder } from '../tree.ts';
import { isHighDensity } from './adf.ts';
import { DISK_BYTES, isBootBlock, sumOfLongs } from './boot-block.ts';
import { SECTOR_BYTES } from './mfm.ts';
import { treeOfVolume } from './volume-tree.ts';
import { Volume } from './volume.ts';

const RDB = 'RDSK';
/** It is in one of the first blocks. */
const RDB_PLACES = 16;
const MOST_PARTITIONS = 64;
const NO_BLOCK = 0xffffffff;
/** Where the fields are, in long words. */
const Rdb = { summedLongs: 1, firstPartition: 7 };
// prettier-ignore
const Partition = { next: 4, driveName: 9, longsPerBlock: 33, heads: 35, sectors: 37, lowCylinder: 41, highCylinder: 42 };
/** Emulators give a plain file tracks of this many blocks, and leave out what is over. */
const PLAIN_TRACK_BLOCKS = 32;
/** A floppy's image may have some cylinders more. */
const LARGEST_FLOPPY_BYTES = 1.06 * DISK_BYTES;

const damaged = (trouble: string) => new UserError(`a damaged hard disk file: ${trouble}`);
const blockOf = (file: File, number: number) => partOf(file, number * SECTOR_BYTES, SECTOR_BYTES);
const field = (block: Buffer, index: number) => block.readUInt32BE(4 * index);

function rdbPlace(file: File): number {
  const front = partOf(file, 0, RDB_PLACES * SECTOR_BYTES);
  return Array.from({ length: RDB_PLACES }).findIndex((_, number) =>
    startsWith(front.subarray(number * SECTOR_BYTES), RDB),
  );
}

export const isHardDisk = (file: File) =>
  file.size > LARGEST_FLOPPY_BYTES &&
  !isHighDensity(file.size) &&
  (rdbPlace(file) >= 0 || isBootBlock(partOf(file, 0, 4)));

function checkedBlock(file: File, number: number, magic: string): Buffer {
  const block = blockOf(file, number);
  const isSound =
    block.length === SECTOR_BYTES &&
    startsWith(block, magic) &&
    sumOfLongs(block.subarray(0, 4 * field(block, Rdb.summedLongs))) % 2 ** 32 === 0;
  if (!isSound) throw damaged(`block ${number} of its partition table is wrong`);
  return block;
}

function volumeAt(file: File, first: number, count: number): Volume {
  // A block is asked for once for each of its fields, and the file may be the host's.
  let last: { number: number; bytes: Buffer } | undefined;
  const at = (number: number) => {
    if (last?.number !== number) last = { number, bytes: blockOf(file, first + number) };
    if (last.bytes.length < SECTOR_BYTES) throw damaged('it is cut short');
    return last.bytes;
  };
  return new Volume({ count, at });
}

function partitionVolume(file: File, partition: Buffer): Volume {
  const get = (name: keyof typeof Partition) => field(partition, Partition[name]);
  if (4 * get('longsPerBlock') !== SECTOR_BYTES)
    throw new UserError(`its blocks are not of ${SECTOR_BYTES} bytes`);
  const perCylinder = get('heads') * get('sectors');
  const cylinders = get('highCylinder') - get('lowCylinder') + 1;
  if (cylinders < 1 || get('lowCylinder') * perCylinder * SECTOR_BYTES > file.size)
    throw damaged('a partition lies outside it');
  return volumeAt(file, get('lowCylinder') * perCylinder, Math.min(cylinders * perCylinder, NO_BLOCK));
}

function partitionsOf(file: File, rdb: Buffer): Buffer[] {
  const partitions: Buffer[] = [];
  for (let next = field(rdb, Rdb.firstPartition); next !== NO_BLOCK;) {
    if (partitions.length === MOST_PARTITIONS) throw damaged(`it has over ${MOST_PARTITIONS} partitions`);
    const partition = checkedBlock(file, next, 'PART');
    partitions.push(partition);
    next = field(partition, Partition.next);
  }
  return partitions;
}

/** Those that can be read. If none can, the reason for the first is thrown. */
function readable(openers: (() => Folder)[]): Folder[] {
  const results = openers.map((open) => attempt(open));
  const volumes = results.filter((result): result is Folder => !(result instanceof Error));
  if (volumes.length > 0) return volumes;
  throw results.find((result) => result instanceof Error) ?? damaged('it has no partitions');
}

function partitionFolder(file: File, partition: Buffer, index: number): Folder {
  const folder = treeOfVolume(partitionVolume(file, partition));
  const start = 4 * Partition.driveName + 1;
  const given = partition.toString('latin1', start, start + partition[start - 1]);
  const device = /^\w{1,30}$/.test(given) ? given : `DH${index}`;
  return { ...folder, name: isPlainName(folder.name) ? folder.name : device, device };
}

/** With several partitions, each is a folder with its volume's name. */
export function hardDiskFolder(file: File): Folder {
  const place = rdbPlace(file);
  if (place < 0) {
    const blocks = Math.floor(file.size / SECTOR_BYTES);
    const counts = [blocks - (blocks % PLAIN_TRACK_BLOCKS), blocks];
    return readable(counts.map((count) => () => treeOfVolume(volumeAt(file, 0, count))))[0];
  }
  const partitions = partitionsOf(file, checkedBlock(file, place, RDB));
  const folders = readable(
    partitions.map((partition, index) => () => partitionFolder(file, partition, index)),
  );
  return folders.length === 1 ? folders[0] : { name: file.name, list: () => folders };
}
