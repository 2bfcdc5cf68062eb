/** Where on a disk its files' bytes are. A disk with no file system, or a damaged part of one, has none. */
import { attempt } from '../../base/errors.ts';
import type { Disk } from '../../chipset/disk.ts';
import type { Path } from '../tree.ts';
import type { Blocks } from './dos-blocks.ts';
import { SECTOR_BYTES } from './mfm.ts';
import { Volume, type Entry } from './volume.ts';

export interface FilePlace {
  readonly path: Path;
  readonly offset: number;
}

export class FilePlaces {
  readonly volume?: Volume;
  /** For each data block, where its data begins on the disk and in the file. */
  private byBlock?: Map<number, FilePlace & { readonly start: number; readonly size: number }>;

  constructor(source: Disk | Blocks) {
    const volume = attempt(() => new Volume(source));
    if (volume instanceof Volume) this.volume = volume;
  }

  offsetsOnDisk(path: Path, offsets: readonly number[]): number[] {
    const entry = attempt(() => this.volume?.find(path));
    const starts = entry && !(entry instanceof Error) ? this.startsOf(entry) : [];
    const dataBytes = this.volume?.dataBytes ?? SECTOR_BYTES;
    return offsets.map((at) => starts[Math.floor(at / dataBytes)] + (at % dataBytes)).filter(Number.isFinite);
  }

  fileAt(offsetOnDisk: number): FilePlace | undefined {
    const block = (this.byBlock ??= this.listBlocks()).get(Math.floor(offsetOnDisk / SECTOR_BYTES));
    if (!block || offsetOnDisk < block.start) return undefined;
    const offset = block.offset + offsetOnDisk - block.start;
    return offset < block.size ? { path: block.path, offset } : undefined;
  }

  private startsOf(entry: Entry): number[] {
    const starts = attempt(() => this.volume?.dataOffsets(entry) ?? []);
    return starts instanceof Error ? [] : starts;
  }

  private listBlocks() {
    const { volume } = this;
    const blocks = volume?.list().entries.flatMap((entry) =>
      this.startsOf(entry).map((start, index) => {
        const place = { path: entry.path, offset: index * volume.dataBytes, start, size: entry.size ?? 0 };
        return [Math.floor(start / SECTOR_BYTES), place] as const;
      }),
    );
    return new Map(blocks);
  }
}
