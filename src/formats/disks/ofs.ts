/** Makes a disk in the Old File System, which every Kickstart reads. */
import { BOOT_BLOCK_BYTES, BOOT_CODE, bootableAdf, DISK_BYTES, sumOfLongs } from './boot-block.ts';
import { UserError } from '../errors.ts';
import { SECTOR_BYTES } from './mfm.ts';

export const isOfsName = (name: string) => /^[ -9;-~]{1,30}$/.test(name);

export interface Folder {
  readonly [name: string]: Uint8Array | Folder;
}

const BLOCKS = DISK_BYTES / SECTOR_BYTES;
const BOOT_BLOCKS = BOOT_BLOCK_BYTES / SECTOR_BYTES;
const [ROOT, BITMAP] = [880, 881];
/** A header's table holds this many hash chains, or data blocks. */
const TABLE_SIZE = 72;
const DATA_BYTES = 488;
const BlockType = { header: 2, data: 8, list: 16, root: 1, folder: 2, file: -3 };
/** Where a block's fields are, in long words. */
// prettier-ignore
const At = {
  type: 0, key: 1, count: 2, size: 3, next: 4, checksum: 5, table: 6, bitmapValid: 78, bitmap: 79, fileSize: 81,
  name: 108, hashChain: 124, parent: 125, extension: 126, subtype: 127,
};

function hashOf(name: string): number {
  const codes = [...Buffer.from(name.toUpperCase())];
  return codes.reduce((hash, code) => (hash * 13 + code) & 0x7ff, name.length) % TABLE_SIZE;
}

class Volume {
  readonly image = Buffer.alloc(DISK_BYTES);
  private readonly used = [ROOT, BITMAP];

  constructor(name: string, top: Folder) {
    this.set(ROOT, {
      type: BlockType.header,
      size: TABLE_SIZE,
      bitmapValid: -1,
      bitmap: BITMAP,
      subtype: BlockType.root,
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
    this.block(block).write(String.fromCharCode(name.length) + name, 4 * At.name);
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
      const [key, slot] = [this.allocate(), At.table + hashOf(name)];
      const hashChain = this.block(parent).readUInt32BE(4 * slot);
      this.setLong(parent, slot, key);
      this.set(key, { type: BlockType.header, key, hashChain, parent, subtype: BlockType.folder });
      this.setName(key, name);
      if (content instanceof Uint8Array) this.addData(key, content);
      else this.addFolder(key, content);
    }
  }

  /** Each data block points to the next, and is also in the table of the header or of one of its extensions. */
  private addData(header: number, bytes: Uint8Array): void {
    this.set(header, { subtype: BlockType.file, fileSize: bytes.length });
    let [table, previous] = [header, header];
    for (let index = 0; index * DATA_BYTES < bytes.length; index++) {
      const slot = index % TABLE_SIZE;
      if (index > 0 && slot === 0) {
        const extension = this.allocate();
        this.set(table, { extension });
        this.set(extension, {
          type: BlockType.list,
          key: extension,
          parent: header,
          subtype: BlockType.file,
        });
        table = extension;
      }
      const [block, data] = [this.allocate(), bytes.subarray(index * DATA_BYTES, (index + 1) * DATA_BYTES)];
      this.set(block, { type: BlockType.data, key: header, count: index + 1, size: data.length });
      this.block(block).set(data, SECTOR_BYTES - DATA_BYTES);
      this.set(previous, { next: block });
      this.set(table, { count: slot + 1 });
      this.setLong(table, At.table + TABLE_SIZE - 1 - slot, block);
      previous = block;
    }
  }
}

/** Returns a plain ADF. */
export function encodeOfs(name: string, top: Folder, bootCode: Uint8Array): Uint8Array {
  const { image } = new Volume(name, top);
  image.write('DOS');
  image.writeUInt32BE(ROOT, 8);
  image.set(bootCode, BOOT_CODE);
  return bootableAdf(image);
}
