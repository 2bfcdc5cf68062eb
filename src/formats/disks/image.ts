/** Decides whether a file that is put in a drive is a disk at all. */
import { UserError } from '../../base/errors.ts';
import type { Disk } from '../../chipset/disk.ts';
import { isDms, unpackDms } from '../archives/dms.ts';
import { foreignArchive } from '../archives/foreign.ts';
import { isElf } from '../programs/elf-file.ts';
import { isHunkFile } from '../programs/hunk-reader.ts';
import { isRom } from '../rom.ts';
import { isStateFile } from '../state-file.ts';
import { decodeAdf, isAdf, isAdfName } from './adf.ts';
import { ipfTracks, isIpf } from './ipf.ts';
import { SECTOR_BYTES } from './mfm.ts';

const otherKinds: Record<string, (bytes: Uint8Array) => boolean> = {
  empty: (bytes) => bytes.length === 0,
  'a program': (bytes) => isHunkFile(bytes) || isElf(bytes),
  'a ROM': isRom,
  'a saved state': isStateFile,
};

/** These are only read. What is written to such a disk is saved as an ADF. */
export const isPackedImage = (front: Uint8Array) => isDms(front) || isIpf(front);

/** By the first bytes of a file and its size. */
export const isDiskImage = (front: Uint8Array, size = front.length) =>
  isPackedImage(front) || isAdf(front, size);

/** A data disk may hold anything and end anywhere, so whole sectors or the name of an ADF are enough. */
export function decodeDiskImage(bytes: Uint8Array, file: string): Disk {
  if (isDms(bytes)) return decodeAdf(unpackDms(bytes));
  if (isIpf(bytes)) return { tracks: ipfTracks(bytes), writeProtected: false };
  if (isAdf(bytes)) return decodeAdf(bytes);
  const foreign = foreignArchive(bytes);
  if (foreign) throw new UserError(foreign);
  const kind = Object.keys(otherKinds).find((name) => otherKinds[name](bytes));
  if (kind) throw new UserError(`is ${kind}, and no disk image`);
  if (isAdfName(file) || bytes.length % SECTOR_BYTES === 0) return decodeAdf(bytes);
  throw new UserError('is no disk image: it has no boot block, whole sectors or name that ends in .adf');
}
