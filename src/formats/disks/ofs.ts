/** Makes a disk in the Old File System, which every Kickstart reads. */
import { UserError } from '../../base/errors.ts';
import { BOOT_CODE, bootableAdf, DISK_BYTES, sumOfLongs } from './boot-block.ts';
import {
  At,
  BLOCKS,
  BlockType,
  BOOT_BLOCKS,
  dataSlot,
  OFS_DATA_BYTES,
  ROOT,
  slotOf,
  Subtype,
  TABLE_SIZE,
} from './dos-blocks.ts';
import { SECTOR_BYTES } from './mfm.ts';

export const isOfsName = (name: string) => /^[ -9;-~]{1,30}$/.test(name);

export interface Folder {
  readonly [name: string]: Uint8Array | Folder;
}

const BITMAP = ROOT + 1;

class NewVolume {
  readonly image = Buffer.alloc(DISK_BYTES);
  private readonly used = [ROOT, BITMAP];

  constructor(name: string, top: Folder) {
    this.set(ROOT, {
      type: BlockType.header,
      size: TABLE_SIZE,
      bitmapValid: -1,
      bitmap: BITMAP,
      subtype: Subtype.root,
    });
    this.setName(ROOT, name);
    this.addFolder(ROOT, top);
    const used = new Set(this.used);
    for (let bit = 0; bit < BLOCKS - BOOT_BLOCKS; bit++) {
      if (!used.has(BOOT_BLOCKS + bit)) this.block(BITMAP)[4 + ((bit >> 3) ^ 3)] |= 1 << (bit & 7);
    }
    for (const block of used)
      this.setLong(block, block === BITMAP ? 0 : At.checksum, -sumOfLongs(this.block(block)));
  }

  private block(number: number): Buffer {
    return this.image.subarray(number * SECTOR_BYTES, (number + 1) * SECTOR_BYTES);
  }

  private setLong(block: number, index: number, value: number): void {
    this.block(block).writeInt32BE(value | 0, 4 * index);
  }

  private set(block: number, fields: Partial<typeof At>): void {
    for (const [name, value] of Object.entries(fields))
      this.setLong(block, At[name as keyof typeof At], value);
  }

  private setName(block: number, name: string): void {
    this.block(block).write(String.fromCharCode(name.length) + name, 4 * At.name, 'latin1');
  }

  /** From the root outwards, where the head already is, and then from the start of the disk. */
  private allocate(): number {
    if (this.used.length === BLOCKS - BOOT_BLOCKS) throw new UserError('is too large for a floppy disk');
    const block = BOOT_BLOCKS + ((ROOT - BOOT_BLOCKS + this.used.length) % (BLOCKS - BOOT_BLOCKS));
    this.used.push(block);
    return block;
  }

  private addFolder(parent: number, folder: Folder): void {
    for (const [name, content] of Object.entries(folder)) {
      const [key, slot] = [this.allocate(), slotOf(name)];
      const hashChain = this.block(parent).readUInt32BE(4 * slot);
      this.setLong(parent, slot, key);
      this.set(key, { type: BlockType.header, key, hashChain, parent, subtype: Subtype.folder });
      this.setName(key, name);
      if (content instanceof Uint8Array) this.addData(key, content);
      else this.addFolder(key, content);
    }
  }

  /** Each data block points to the next, and is also in the table of the header or of one of its extensions. */
  private addData(header: number, bytes: Uint8Array): void {
    this.set(header, { subtype: Subtype.file, fileSize: bytes.length });
    let [table, previous] = [header, header];
    for (let index = 0; index * OFS_DATA_BYTES < bytes.length; index++) {
      const slot = index % TABLE_SIZE;
      if (index > 0 && slot === 0) {
        const extension = this.allocate();
        this.set(table, { extension });
        this.set(extension, {
          type: BlockType.list,
          key: extension,
          parent: header,
          subtype: Subtype.file,
        });
        table = extension;
      }
      const [block, data] = [
        this.allocate(),
        bytes.subarray(index * OFS_DATA_BYTES, (index + 1) * OFS_DATA_BYTES),
      ];
      this.set(block, { type: BlockType.data, key: header, count: index + 1, size: data.length });
      this.block(block).set(data, SECTOR_BYTES - OFS_DATA_BYTES);
      this.set(previous, { next: block });
      this.set(table, { count: slot + 1 });
      this.setLong(table, dataSlot(index), block);
      previous = block;
    }
  }
}

/** Returns a plain ADF. */
export function encodeOfs(name: string, top: Folder, bootCode: Uint8Array): Uint8Array {
  const { image } = new NewVolume(name, top);
  image.write('DOS');
  image.writeUInt32BE(ROOT, 8);
  image.set(bootCode, BOOT_CODE);
  return bootableAdf(image);
}
