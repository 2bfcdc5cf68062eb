/** The blocks of AmigaDOS's file systems, the old (OFS) and the fast (FFS). */
import { BOOT_BLOCK_BYTES, DISK_BYTES } from './boot-block.ts';
import { SECTOR_BYTES, SECTORS } from './mfm.ts';

export const BLOCKS = DISK_BYTES / SECTOR_BYTES;
export const BOOT_BLOCKS = BOOT_BLOCK_BYTES / SECTOR_BYTES;
export const ROOT = 880;
/** A header's table holds this many hash chains, or data blocks. */
export const TABLE_SIZE = 72;
/** They follow a header of the block's own, which FFS does without. */
export const OFS_DATA_BYTES = 488;
export const MAX_NAME_LENGTH = 30;
export const MAX_COMMENT_LENGTH = 79;

/** The blocks of a floppy disk or of a partition. */
export interface Blocks {
  readonly count: number;
  /** Nothing, if it cannot be read. */
  at(number: number): Buffer | undefined;
}

export const blocksOfImage = (image: Uint8Array): Blocks => ({
  count: Math.floor(image.length / SECTOR_BYTES),
  at: (number) => Buffer.from(image.buffer, image.byteOffset + number * SECTOR_BYTES, SECTOR_BYTES),
});

/** `decode` is asked once for each track that is needed. */
export function blocksOfTracks(decode: (track: number) => Uint8Array | undefined): Blocks {
  const tracks = new Map<number, Uint8Array | undefined>();
  return {
    count: BLOCKS,
    at(number) {
      const track = Math.floor(number / SECTORS);
      if (!tracks.has(track)) tracks.set(track, decode(track));
      const bytes = tracks.get(track);
      return bytes && blocksOfImage(bytes).at(number % SECTORS);
    },
  };
}

export const TICKS_A_SECOND = 50;
const TICKS_A_MINUTE = 60 * TICKS_A_SECOND;
const MINUTES_A_DAY = 24 * 60;

/** AmigaDOS keeps a date as days, minutes and ticks since 1978 began. Here it is all ticks. */
export const dateOf = ([days, minutes, ticks]: readonly number[]) =>
  (days * MINUTES_A_DAY + minutes) * TICKS_A_MINUTE + ticks;

export function stampOf(date: number): [days: number, minutes: number, ticks: number] {
  const minutes = Math.floor(date / TICKS_A_MINUTE);
  return [Math.floor(minutes / MINUTES_A_DAY), minutes % MINUTES_A_DAY, date % TICKS_A_MINUTE];
}

export const BlockType = { header: 2, data: 8, list: 16 };
export const Subtype = { root: 1, folder: 2, folderLink: 4, file: -3, fileLink: -4 };

/** Where a block's fields are, in long words. */
// prettier-ignore
export const At = {
  type: 0, key: 1, count: 2, size: 3, next: 4, checksum: 5, table: 6, bitmapValid: 78, bitmap: 79, fileSize: 81,
  protection: 80, comment: 82, days: 105, minutes: 106, ticks: 107, name: 108, linked: 117, nextLink: 118,
  hashChain: 124, parent: 125, extension: 126, subtype: 127,
};

/** Only the international file systems know the capitals of accented letters. */
export const inCapitals = (name: string, international = false) =>
  name.replace(international ? /[a-zà-öø-þ]/g : /[a-z]/g, (letter) => letter.toUpperCase());

/** The field of a folder's header at which the chain with this name begins. */
export function slotOf(name: string, international = false): number {
  const codes = [...Buffer.from(inCapitals(name, international), 'latin1')];
  return At.table + (codes.reduce((hash, code) => (hash * 13 + code) & 0x7ff, name.length) % TABLE_SIZE);
}

/** The field of a file's header, or of an extension, that has the number of its `index`th data block. */
export const dataSlot = (index: number) => At.table + TABLE_SIZE - 1 - (index % TABLE_SIZE);
