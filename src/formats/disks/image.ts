/** Decides whether a file that is put in a drive is a disk at all. */
import { UserError } from '../../base/errors.ts';
import type { Disk } from '../../chipset/disk.ts';
import { startsWith } from '../magic.ts';
import { isElf } from '../programs/elf-file.ts';
import { isHunkFile } from '../programs/hunk-reader.ts';
import { isRom } from '../rom.ts';
import { isStateFile } from '../state-file.ts';
import { decodeAdf, isAdfName, isDiskImage } from './adf.ts';
import { SECTOR_BYTES } from './mfm.ts';

const otherKinds: Record<string, (bytes: Uint8Array) => boolean> = {
  empty: (bytes) => bytes.length === 0,
  'a program': (bytes) => isHunkFile(bytes) || isElf(bytes),
  'a ROM': isRom,
  'a saved state': isStateFile,
  'a zip archive': (bytes) => startsWith(bytes, 'PK\x03\x04'),
  'an LHA archive': (bytes) => startsWith(bytes.subarray(2), '-lh'),
  'a 7z archive': (bytes) => startsWith(bytes, '7z\xbc\xaf'),
  'an xz archive': (bytes) => startsWith(bytes, '\xfd7zXZ'),
};

/** A data disk may hold anything and end anywhere, so whole sectors or the name of an ADF are enough. */
export function decodeDiskImage(bytes: Uint8Array, file: string): Disk {
  if (isDiskImage(bytes)) return decodeAdf(bytes);
  const kind = Object.keys(otherKinds).find((name) => otherKinds[name](bytes));
  if (kind) throw new UserError(`is ${kind}, and no disk image`);
  if (isAdfName(file) || bytes.length % SECTOR_BYTES === 0) return decodeAdf(bytes);
  throw new UserError('is no disk image: it has no boot block, whole sectors or name that ends in .adf');
}
