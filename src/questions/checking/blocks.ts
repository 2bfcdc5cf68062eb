/** The sections and allocations that a program owns, and which of them each address is in. */
import type { Machine } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { freeMemory } from '../../os/exec-lists.ts';
import type { Extent } from '../../os/libraries/exec/memory.ts';

/** An instruction of the program's, and when it ran. */
export interface Site {
  readonly pc: number;
  readonly frame: number;
}

export interface Block extends Extent {
  /** Such as `section gfx`, or the call that gave it. */
  readonly title: string;
  /** It would be in chip RAM on any Amiga. */
  readonly isChip: boolean;
  /** A section has none. */
  readonly allocatedAt?: Site;
  freedAt?: Site;
}

/** exec gives out memory in pieces of this many bytes. */
const GRAIN_SHIFT = 3;
const UNKNOWN = 0;
/** In use, by the system. */
const SYSTEM = -1;

export const holds = ({ start, end }: Extent, address: number, size = 1) =>
  address >= start && address + size <= end;

export class Blocks {
  /** For each grain, one more than the index of its block. */
  private readonly owners = new Int32Array((ADDRESS_MASK + 1) >> GRAIN_SHIFT);
  private blocks: (Block | undefined)[] = [];
  private spareIndexes: number[] = [];
  /** For each block, the grains that are still its own. */
  private readonly grains: number[] = [];
  private free?: readonly Extent[];

  constructor(private readonly machine: Machine) {}

  /** The one that has this grain, which may end before the address or have been freed. */
  around(address: number): Block | undefined {
    const owner = this.owners[(address & ADDRESS_MASK) >> GRAIN_SHIFT];
    return owner > UNKNOWN ? this.blocks[owner - 1] : undefined;
  }

  /** The one that has this very byte, and has not been freed. */
  at(address: number): Block | undefined {
    const block = this.around(address);
    return block && !block.freedAt && holds(block, address) ? block : undefined;
  }

  add(block: Block): void {
    const index = this.spareIndexes.pop() ?? this.blocks.length;
    this.blocks[index] = block;
    this.grains[index] = 0;
    this.assign(block, index + 1);
  }

  forget(extent: Extent): void {
    this.assign(extent, UNKNOWN);
  }

  forgetAll(): void {
    this.owners.fill(UNKNOWN);
    this.blocks = [];
    this.spareIndexes = [];
  }

  /** The machine has run on, so exec's lists may have changed. */
  expire(): void {
    this.free = undefined;
  }

  /** By exec's lists. What is not free and in no block is the system's from then on, since asking is slow. */
  isFree(address: number): boolean {
    const grain = address >> GRAIN_SHIFT;
    if (this.owners[grain] === SYSTEM) return false;
    this.free ??= freeMemory(this.machine);
    if (this.free.some((extent) => holds(extent, address))) return true;
    if (!this.at(address)) this.assign({ start: address, end: address + 1 }, SYSTEM);
    return false;
  }

  private assign({ start, end }: Extent, owner: number): void {
    const { owners, grains } = this;
    const last = Math.min(end - 1, ADDRESS_MASK) >> GRAIN_SHIFT;
    for (let grain = start >> GRAIN_SHIFT; grain <= last; grain++) {
      const old = owners[grain] - 1;
      owners[grain] = owner;
      if (owner > UNKNOWN) grains[owner - 1]++;
      if (old >= 0 && --grains[old] === 0) this.spareIndexes.push(old);
    }
  }
}
