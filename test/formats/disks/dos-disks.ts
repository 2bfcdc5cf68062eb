/** AmigaDOS disks, and ways to change their blocks. */
import { encodeOfs } from '../../../src/formats/disks/ofs.ts';
import { standInRom } from '../../../src/host/core.ts';

const asBytes = (folder) =>
  Object.fromEntries(
    Object.entries(folder).map(([name, content]) => [
      name,
      typeof content === 'string'
        ? Buffer.from(content, 'latin1')
        : content instanceof Uint8Array
          ? content
          : asBytes(content),
    ]),
  );

/** With the standard boot block. A file may be given as text. */
export function dosImage(files, name = 'Game'): Buffer {
  const { code, labels } = standInRom();
  const boot = code.slice(
    labels.dos_boot_code - labels.rom_start,
    labels.dos_boot_code_end - labels.rom_start,
  );
  return Buffer.from(encodeOfs(name, asBytes(files), Uint8Array.from(boot)));
}

export const headerOf = (image: Buffer, name: string) =>
  Math.floor(image.indexOf(String.fromCharCode(name.length) + name, 880 * 512, 'latin1') / 512);

export const longOf = (image: Buffer, block: number, index: number) =>
  image.readInt32BE(512 * block + 4 * index);

/** Keeps the block's checksum right. */
export function setLong(image: Buffer, block: number, index: number, value: number): void {
  const sum = longOf(image, block, 5) + longOf(image, block, index) - value;
  image.writeInt32BE(value | 0, 512 * block + 4 * index);
  image.writeInt32BE(sum | 0, 512 * block + 20);
}
