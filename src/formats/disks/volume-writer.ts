/** Changes the files of an OFS or FFS floppy disk. The disk itself is left alone: `finish` gives the blocks to write. */
import { UserError } from '../../base/errors.ts';
import { sumOfLongs } from './boot-block.ts';
import {
  At,
  BLOCKS,
  BlockType,
  BOOT_BLOCKS,
  dataSlot,
  MAX_COMMENT_LENGTH,
  MAX_NAME_LENGTH,
  OFS_DATA_BYTES,
  ROOT,
  slotOf,
  stampOf,
  Subtype,
  TABLE_SIZE,
} from './dos-blocks.ts';
import { SECTOR_BYTES } from './mfm.ts';
import { Volume, type Entry } from './volume.ts';

export class DiskFull extends UserError {}

const USABLE_BLOCKS = BLOCKS - BOOT_BLOCKS;
/** From this flavour on, folders have caches that would have to be kept too. */
const FIRST_WITH_CACHES = 4;
const BITMAP_CHECKSUM = 0;

/** The byte of the bitmap, and the bit in it, that is set while a block is free. */
function bitOf(block: number): [byte: number, mask: number] {
  const index = block - BOOT_BLOCKS;
  return [4 + ((index >> 3) ^ 3), 1 << (index % 8)];
}

function seal(block: Buffer, field: number): void {
  block.writeInt32BE(0, 4 * field);
  block.writeInt32BE(-sumOfLongs(block) | 0, 4 * field);
}

/** Makes an empty image an OFS disk with no name. */
export function formatted(image: Buffer): Buffer {
  const [root, bitmap] = [ROOT, ROOT + 1].map((block) =>
    image.subarray(block * SECTOR_BYTES).subarray(0, SECTOR_BYTES),
  );
  image.write('DOS');
  const fields = {
    type: BlockType.header,
    size: TABLE_SIZE,
    bitmapValid: -1,
    bitmap: ROOT + 1,
    subtype: Subtype.root,
  };
  for (const [name, value] of Object.entries(fields))
    root.writeInt32BE(value, 4 * At[name as keyof typeof At]);
  for (let block = BOOT_BLOCKS; block < BLOCKS; block++) {
    const [byte, mask] = bitOf(block);
    if (block !== ROOT && block !== ROOT + 1) bitmap[byte] |= mask;
  }
  seal(root, At.checksum);
  seal(bitmap, BITMAP_CHECKSUM);
  return image;
}

export class VolumeWriter extends Volume {
  /** Where the checksum of each edited block is. FFS's data blocks have none. */
  private readonly checksums = new Map<number, number | undefined>();
  private searched = 0;

  /** AmigaDOS too writes to no disk whose bitmap is in doubt. */
  get isWritable(): boolean {
    const isValid =
      this.field(ROOT, At.bitmapValid) !== 0 && sumOfLongs(this.block(this.bitmap)) % 2 ** 32 === 0;
    return isValid && this.flavour < FIRST_WITH_CACHES;
  }

  get freeBlocks(): number {
    return Array.from({ length: USABLE_BLOCKS }).filter((_, index) => this.isFree(BOOT_BLOCKS + index))
      .length;
  }

  /** It is a hard link, or one leads to it, so it cannot simply go. */
  isLinked({ header }: Entry): boolean {
    return header !== ROOT && this.field(header, At.nextLink) !== 0;
  }

  create(parent: Entry, name: string, kind: 'file' | 'folder'): Entry {
    const header = this.allocate(At.checksum);
    this.set(header, { type: BlockType.header, key: header, subtype: Subtype[kind] });
    this.link(header, parent, name);
    return { path: [...parent.path, name], header, size: kind === 'file' ? 0 : undefined };
  }

  /** A folder has to be empty. */
  delete(entry: Entry): void {
    if (entry.size !== undefined) this.resize(entry, 0);
    this.unlink(entry.header);
    this.mark(entry.header, true);
  }

  move({ header }: Entry, parent: Entry, name: string): void {
    this.unlink(header);
    this.link(header, parent, name);
  }

  describe({ header }: Entry, details: { protection?: number; comment?: string; date?: number }): void {
    const { protection, comment, date } = details;
    if (date !== undefined)
      stampOf(date).forEach((value, index) => this.setLong(header, At.days + index, value));
    if (header === ROOT) return;
    if (protection !== undefined) this.set(header, { protection });
    if (comment !== undefined) this.setText(header, At.comment, comment.slice(0, MAX_COMMENT_LENGTH));
  }

  setName(header: number, name: string): void {
    this.setText(header, At.name, name.slice(0, MAX_NAME_LENGTH));
  }

  write(file: Entry, offset: number, bytes: Uint8Array): void {
    const { dataBytes } = this;
    const end = offset + bytes.length;
    const first = Math.floor(offset / dataBytes);
    const grown = end > (file.size ?? 0) ? this.resize(file, end) : file;
    this.dataOf(grown, first, Math.ceil(end / dataBytes)).forEach((block, index) => {
      const from = (first + index) * dataBytes - offset;
      this.content(block).set(bytes.subarray(Math.max(0, from), from + dataBytes), Math.max(0, -from));
    });
  }

  /** Each data block is in the table of the header or of one of its extensions. What is added is zeros. */
  resize(file: Entry, size: number): Entry {
    const { header, size: oldSize = 0 } = file;
    const [had, wanted] = [oldSize, size].map((bytes) => Math.ceil(bytes / this.dataBytes));
    const tables = this.tablesOf(file, had);
    const data = this.dataOf(file, 0, had);
    const kept = Math.min(size, oldSize);
    if (kept % this.dataBytes)
      this.content(data[Math.floor(kept / this.dataBytes)]).fill(0, kept % this.dataBytes);
    for (let index = had - 1; index >= wanted; index--) {
      const table = tables[Math.floor(index / TABLE_SIZE)];
      this.mark(data[index], true);
      this.setLong(table, dataSlot(index), 0);
      this.set(table, { count: index % TABLE_SIZE, extension: 0 });
      if (index % TABLE_SIZE !== 0 || table === header) continue;
      this.mark(table, true);
      this.set(tables[index / TABLE_SIZE - 1], { extension: 0 });
    }
    for (let index = had; index < wanted; index++) {
      if (index === tables.length * TABLE_SIZE) tables.push(this.extend(tables[tables.length - 1], header));
      const table = tables[tables.length - 1];
      data.push(this.allocate(this.dataChecksum));
      this.setLong(table, dataSlot(index), data[index]);
      this.set(table, { count: (index % TABLE_SIZE) + 1 });
    }
    data.length = wanted;
    this.set(header, { fileSize: size, next: data.at(0) ?? 0 });
    if (this.dataBytes === OFS_DATA_BYTES) this.chainData(header, data, Math.min(had, wanted), size);
    return { ...file, size };
  }

  /** The changed blocks, by number. */
  finish(): ReadonlyMap<number, Buffer> {
    for (const [number, field] of this.checksums) if (field !== undefined) seal(this.block(number), field);
    return this.edited;
  }

  private get bitmap(): number {
    return this.follow(ROOT, At.bitmap);
  }

  private get dataChecksum(): number | undefined {
    return this.dataBytes === OFS_DATA_BYTES ? At.checksum : undefined;
  }

  /** OFS's data blocks also say whose they are, and which is next. The first `kept` were there before. */
  private chainData(key: number, data: readonly number[], kept: number, fileSize: number): void {
    for (let index = Math.max(0, kept - 1); index < data.length; index++) {
      const size = Math.min(OFS_DATA_BYTES, fileSize - index * OFS_DATA_BYTES);
      this.set(data[index], {
        type: BlockType.data,
        key,
        count: index + 1,
        size,
        next: data.at(index + 1) ?? 0,
      });
    }
  }

  private extend(table: number, parent: number): number {
    const extension = this.allocate(At.checksum);
    this.set(table, { extension });
    this.set(extension, { type: BlockType.list, key: extension, parent, subtype: Subtype.file });
    return extension;
  }

  /** FFS wants each chain in the order of its blocks. */
  private link(header: number, parent: Entry, name: string): void {
    this.setName(header, name);
    const [block, field] = this.linkBefore(header, parent.header, (other) => other > header);
    this.set(header, { parent: parent.header, hashChain: this.field(block, field) });
    this.setLong(block, field, header);
  }

  private unlink(header: number): void {
    const [block, field] = this.linkBefore(
      header,
      this.follow(header, At.parent),
      (other) => other === header,
    );
    if (this.field(block, field) !== header) throw new UserError(`block ${header} is not in its folder`);
    this.setLong(block, field, this.field(header, At.hashChain));
  }

  /** In the chain for the name of `header`: the field that leads to the first block that `isSought`, or ends it. */
  private linkBefore(header: number, folder: number, isSought: (block: number) => boolean): [number, number] {
    const slot = slotOf(this.nameOf(header), this.international);
    let link: [number, number] = [folder, slot];
    for (const block of this.chain(folder, slot, new Set())) {
      if (isSought(block)) break;
      link = [block, At.hashChain];
    }
    return link;
  }

  /** From the root outwards, where the head already is, and then from the start of the disk. */
  private allocate(checksum: number | undefined): number {
    while (this.searched < USABLE_BLOCKS) {
      const block = BOOT_BLOCKS + ((ROOT - BOOT_BLOCKS + this.searched++) % USABLE_BLOCKS);
      if (!this.isFree(block) || block === ROOT || block === this.bitmap) continue;
      this.mark(block, false);
      this.edit(block, checksum).fill(0);
      return block;
    }
    throw new DiskFull('is too large for a floppy disk');
  }

  private isFree(block: number): boolean {
    const [byte, mask] = bitOf(block);
    return (this.block(this.bitmap)[byte] & mask) !== 0;
  }

  private mark(block: number, isFree: boolean): void {
    const [byte, mask] = bitOf(block);
    const bitmap = this.edit(this.bitmap, BITMAP_CHECKSUM);
    bitmap[byte] = isFree ? bitmap[byte] | mask : bitmap[byte] & ~mask;
  }

  private edit(number: number, checksum: number | undefined): Buffer {
    if (!this.edited.has(number)) this.edited.set(number, Buffer.from(this.block(number)));
    this.checksums.set(number, checksum);
    return this.block(number);
  }

  private content(data: number): Buffer {
    return this.edit(data, this.dataChecksum).subarray(-this.dataBytes);
  }

  private setLong(block: number, field: number, value: number): void {
    this.edit(block, At.checksum).writeInt32BE(value | 0, 4 * field);
  }

  private set(block: number, fields: Partial<typeof At>): void {
    for (const [name, value] of Object.entries(fields))
      this.setLong(block, At[name as keyof typeof At], value);
  }

  private setText(block: number, field: number, text: string): void {
    this.edit(block, At.checksum).write(String.fromCharCode(text.length) + text, 4 * field, 'latin1');
  }
}
