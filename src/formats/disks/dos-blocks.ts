/** The blocks of AmigaDOS's file systems, the old (OFS) and the fast (FFS). */
import { BOOT_BLOCK_BYTES, DISK_BYTES } from './boot-block.ts';
import { SECTOR_BYTES } from './mfm.ts';

export const BLOCKS = DISK_BYTES / SECTOR_BYTES;
export const BOOT_BLOCKS = BOOT_BLOCK_BYTES / SECTOR_BYTES;
export const ROOT = 880;
/** A header's table holds this many hash chains, or data blocks. */
export const TABLE_SIZE = 72;
/** They follow a header of the block's own, which FFS does without. */
export const OFS_DATA_BYTES = 488;
export const MAX_NAME_LENGTH = 30;

export const BlockType = { header: 2, data: 8, list: 16 };
export const Subtype = { root: 1, folder: 2, folderLink: 4, file: -3, fileLink: -4 };

/** Where a block's fields are, in long words. */
// prettier-ignore
export const At = {
  type: 0, key: 1, count: 2, size: 3, next: 4, checksum: 5, table: 6, bitmapValid: 78, bitmap: 79, fileSize: 81,
  name: 108, linked: 117, hashChain: 124, parent: 125, extension: 126, subtype: 127,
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
