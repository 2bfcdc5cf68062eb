/** Makes a disk in the Old File System, which every Kickstart reads. */
import { BOOT_CODE, bootableAdf, DISK_BYTES } from './boot-block.ts';
import { blocksOfImage, ROOT } from './dos-blocks.ts';
import { SECTOR_BYTES } from './mfm.ts';
import { formatted, VolumeWriter } from './volume-writer.ts';
import type { Entry } from './volume.ts';

export const isOfsName = (name: string) => /^[ -9;-~]{1,30}$/.test(name);

export interface Folder {
  readonly [name: string]: Uint8Array | Folder;
}

function fill(volume: VolumeWriter, parent: Entry, folder: Folder): void {
  for (const [name, content] of Object.entries(folder)) {
    if (content instanceof Uint8Array) volume.write(volume.create(parent, name, 'file'), 0, content);
    else fill(volume, volume.create(parent, name, 'folder'), content);
  }
}

/** Returns a plain ADF. */
export function encodeOfs(name: string, top: Folder, bootCode: Uint8Array): Uint8Array {
  const image = formatted(Buffer.alloc(DISK_BYTES));
  const volume = new VolumeWriter(blocksOfImage(image));
  volume.setName(volume.top.header, name);
  fill(volume, volume.top, top);
  for (const [number, block] of volume.finish()) image.set(block, number * SECTOR_BYTES);
  image.writeUInt32BE(ROOT, 8);
  image.set(bootCode, BOOT_CODE);
  return bootableAdf(image);
}
