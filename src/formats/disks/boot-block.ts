/** The first two sectors of a floppy disk, which a Kickstart runs. */
import { UserError } from '../../base/errors.ts';
import { startsWith } from '../magic.ts';

export const DISK_BYTES = 901_120;
export const BOOT_BLOCK_BYTES = 1024;
/** It follows the disk's type, a checksum and the number of the root block. */
export const BOOT_CODE = 12;
const CHECKSUM = 4;

/** The fourth byte tells the file system. */
export const isBootBlock = (bytes: Uint8Array) => startsWith(bytes, 'DOS') && bytes[3] < 8;

/** A disk that was formatted but not installed has zeros there or, from Kickstart 1.3, its type over and over. */
export function hasBootCode(block: Uint8Array): boolean {
  const code = block.subarray(BOOT_CODE, BOOT_CODE + 4);
  return startsWith(block, 'DOS') && code.some((byte) => byte !== 0) && !startsWith(code, 'DOS');
}

export function sumOfLongs(bytes: Buffer): number {
  let sum = 0;
  for (let offset = 0; offset < bytes.length; offset += 4) sum += bytes.readUInt32BE(offset);
  return sum;
}

/** A plain ADF that begins with these bytes, and has the checksum that a Kickstart asks of them. */
export function bootableAdf(bytes: Uint8Array): Uint8Array {
  if (bytes.length > DISK_BYTES) throw new UserError('is too large for a floppy disk');
  const image = Buffer.concat([bytes], DISK_BYTES);
  sealBootBlock(image);
  return image;
}

export function sealBootBlock(image: Buffer): void {
  image.writeUInt32BE(0, CHECKSUM);
  // The sum has each carry added back in.
  image.writeInt32BE(~(((sumOfLongs(image.subarray(0, BOOT_BLOCK_BYTES)) - 1) % 0xffffffff) + 1), CHECKSUM);
}
