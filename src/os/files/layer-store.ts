/** A folder, an archive or the RAM disk as a volume. */
import type { Path } from '../../formats/tree.ts';
import type { Machine } from '../../machine/machine.ts';
import { FILES_MARK } from '../layout.ts';
import { MOST_WRITTEN, type Layers } from './layers.ts';
import type { Change, Facts, Space, Store } from './store.ts';

const BLOCK_BYTES = 512;
const FFS = 1;

export const markOf = (machine: Machine) => machine.peek(FILES_MARK, 4);

export class LayerStore implements Store {
  constructor(
    private readonly machine: Machine,
    private readonly layers: Layers,
    private readonly volume: string,
  ) {}

  find(path: Path) {
    return this.layers.at(markOf(this.machine), this.volume).find(path);
  }

  list(path: Path): readonly Facts[] {
    return this.find(path)?.listing ?? [];
  }

  read(path: Path, offset = 0, length = Infinity): Uint8Array {
    return this.find(path)?.bytes.subarray(offset, offset + length) ?? new Uint8Array();
  }

  apply(change: Change): void {
    // If the original cannot be read, that has to show before the change is on record.
    if (change.kind === 'write' || change.kind === 'resize') this.read(change.path);
    this.machine.poke(FILES_MARK, 4, this.layers.record(markOf(this.machine), this.volume, change));
  }

  space(): Space {
    const blocks = MOST_WRITTEN / BLOCK_BYTES;
    const usedBlocks = Math.min(blocks, Math.ceil(markOf(this.machine) / BLOCK_BYTES));
    return { blocks, usedBlocks, blockBytes: BLOCK_BYTES, flavour: FFS, isWritable: true };
  }
}
