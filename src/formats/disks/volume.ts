/** Reads the files of an AmigaDOS disk. As on an Amiga, damage matters only once it is in the way. */
import { attempt, UserError } from '../../base/errors.ts';
import type { Disk } from '../../chipset/disk.ts';
import { DISK_BYTES, isBootBlock, sumOfLongs } from './boot-block.ts';
import {
  At,
  BLOCKS,
  BlockType,
  BOOT_BLOCKS,
  dataSlot,
  inCapitals,
  MAX_NAME_LENGTH,
  OFS_DATA_BYTES,
  ROOT,
  slotOf,
  Subtype,
  TABLE_SIZE,
} from './dos-blocks.ts';
import { readDisk, SECTOR_BYTES, TRACK_DATA_BYTES } from './mfm.ts';

export interface Entry {
  /** As the disk spells it, so with any character. */
  readonly path: readonly string[];
  /** A folder has none. */
  readonly size?: number;
  readonly header: number;
}

const TOP: Entry = { path: [], header: ROOT };

const damaged = (block: number, trouble: string) =>
  new UserError(`the disk's file system is damaged: block ${block} ${trouble}`);

function visit(seen: Set<number>, block: number): void {
  if (seen.has(block)) throw damaged(block, 'is part of a loop');
  seen.add(block);
}

export class Volume {
  readonly name: string;
  private readonly tracks = new Map<number, Uint8Array | undefined>();
  private readonly dataBytes: number;
  private readonly international: boolean;

  constructor(private readonly disk: Disk) {
    const boot = readDisk(disk, 0, 4);
    if (!boot || !isBootBlock(boot) || !readDisk(disk, ROOT * SECTOR_BYTES, 1) || !this.hasRoot)
      throw new UserError('the disk has no AmigaDOS file system');
    this.dataBytes = boot[3] & 1 ? SECTOR_BYTES : OFS_DATA_BYTES;
    this.international = boot[3] > 1;
    this.name = this.nameOf(this.checked(ROOT, BlockType.header));
  }

  /** In any letter case. */
  find(path: readonly string[]): Entry | undefined {
    return path.reduce<Entry | undefined>((folder, name) => folder && this.child(folder, name), TOP);
  }

  /** Every file and folder that can be reached, and the first damage that hides any. A link to a folder is not followed. */
  list(): { entries: Entry[]; damage?: string } {
    const [entries, folders, seen] = [[] as Entry[], [TOP], new Set([ROOT])];
    let damage: Error | undefined;
    for (const folder of folders) {
      for (let slot = At.table; slot < At.table + TABLE_SIZE; slot++) {
        const trouble = attempt(() => {
          for (const header of this.chain(folder.header, slot, seen)) {
            const entry = this.entry(folder, header);
            if (entry) entries.push(entry);
            if (entry?.header === header && entry.size === undefined) folders.push(entry);
          }
        });
        if (trouble instanceof Error) damage ??= trouble;
      }
    }
    const key = ({ path }: Entry) => inCapitals(path.join('\0'));
    return { entries: entries.sort((a, b) => (key(a) < key(b) ? -1 : 1)), damage: damage?.message };
  }

  /** The first `length` bytes of a file, or all. */
  read({ header, size = 0 }: Entry, length = size): Uint8Array {
    if (size > DISK_BYTES) throw damaged(header, 'is of a file that is larger than the disk');
    const [parts, seen] = [[] as Uint8Array[], new Set<number>()];
    const wanted = Math.min(length, size);
    for (let index = 0, table = header; index * this.dataBytes < wanted; index++) {
      if (index > 0 && index % TABLE_SIZE === 0)
        table = this.checked(this.follow(table, At.extension), BlockType.list);
      const data = this.follow(table, dataSlot(index));
      visit(seen, data);
      if (this.dataBytes === OFS_DATA_BYTES) this.checked(data, BlockType.data);
      parts.push(this.block(data).subarray(-this.dataBytes));
    }
    return Buffer.concat(parts, wanted);
  }

  private get hasRoot(): boolean {
    return this.field(ROOT, At.type) === BlockType.header && this.field(ROOT, At.subtype) === Subtype.root;
  }

  private child(folder: Entry, name: string): Entry | undefined {
    if (folder.size !== undefined) return undefined;
    const wanted = inCapitals(name, this.international);
    for (const header of this.chain(folder.header, slotOf(name, this.international), new Set())) {
      if (inCapitals(this.nameOf(header), this.international) === wanted) return this.entry(folder, header);
    }
    return undefined;
  }

  private *chain(folder: number, slot: number, seen: Set<number>): Generator<number> {
    for (let [block, field] = [folder, slot]; this.field(block, field) !== 0; field = At.hashChain) {
      block = this.checked(this.follow(block, field), BlockType.header);
      visit(seen, block);
      yield block;
    }
  }

  /** A hard link stands for what it leads to, and a soft one for nothing. */
  private entry(folder: Entry, own: number): Entry | undefined {
    const isLink = [Subtype.fileLink, Subtype.folderLink].includes(this.field(own, At.subtype));
    const header = isLink ? this.checked(this.follow(own, At.linked), BlockType.header) : own;
    const [path, subtype] = [[...folder.path, this.nameOf(own)], this.field(header, At.subtype)];
    if (subtype === Subtype.file) return { path, header, size: this.field(header, At.fileSize) >>> 0 };
    return subtype === Subtype.folder ? { path, header } : undefined;
  }

  private nameOf(header: number): string {
    const text = this.block(header).subarray(4 * At.name);
    return text.toString('latin1', 1, 1 + Math.min(text[0], MAX_NAME_LENGTH));
  }

  private follow(block: number, field: number): number {
    const next = this.field(block, field);
    if (next < BOOT_BLOCKS || next >= BLOCKS) throw damaged(block, 'leads off the disk');
    return next;
  }

  private checked(block: number, type: number): number {
    if (this.field(block, At.type) !== type) throw damaged(block, 'is of the wrong kind');
    if (sumOfLongs(this.block(block)) % 2 ** 32 !== 0) throw damaged(block, 'has a wrong checksum');
    return block;
  }

  private field(block: number, index: number): number {
    return this.block(block).readInt32BE(4 * index);
  }

  private block(number: number): Buffer {
    const offset = (number * SECTOR_BYTES) % TRACK_DATA_BYTES;
    const start = number * SECTOR_BYTES - offset;
    if (!this.tracks.has(start)) this.tracks.set(start, readDisk(this.disk, start, TRACK_DATA_BYTES));
    const track = this.tracks.get(start);
    if (!track) throw damaged(number, 'is on a track that cannot be read');
    return Buffer.from(track.buffer, track.byteOffset + offset, SECTOR_BYTES);
  }
}
