/** A few bits for each stretch of the past. Stretches in a row that have the same bits are one entry. */
import { countUpTo, cutAfter, type Stamped } from './stamped.ts';

const ENTRY_BYTES = 200;

/** It begins where the one before ends. */
interface Entry extends Stamped {
  readonly bits: bigint;
}

export class BitLog {
  private entries: Entry[] = [];

  get bytes(): number {
    return this.entries.length * ENTRY_BYTES;
  }

  get canShrink(): boolean {
    return this.entries.length > 1;
  }

  /** No bit is set between the last entry and `from`. */
  add(from: number, cycle: number, bits: bigint): void {
    if (from > (this.entries.at(-1)?.cycle ?? 0)) this.append({ cycle: from, bits: 0n });
    this.append({ cycle, bits });
  }

  /** Of the entries that begin by `cycle`, the end of the last that has one of the bits, or else -1. */
  lastWith(bits: bigint, cycle: number): number {
    const { entries } = this;
    for (let index = Math.min(countUpTo(entries, cycle), entries.length - 1); index >= 0; index--)
      if (entries[index].bits & bits) return entries[index].cycle;
    return -1;
  }

  /** The entry that holds this cycle now ends there. */
  dropAfter(cycle: number): void {
    const held = cutAfter(this.entries, cycle).at(0);
    if (held && cycle >= 0) this.append({ cycle, bits: held.bits });
  }

  /** Joins its entries two by two. */
  shrink(): void {
    const { entries } = this;
    this.entries = [];
    for (let index = 0; index < entries.length; index += 2) {
      const [first, second = first] = entries.slice(index, index + 2);
      this.append({ cycle: second.cycle, bits: first.bits | second.bits });
    }
  }

  private append(entry: Entry): void {
    if (this.entries.at(-1)?.bits === entry.bits) this.entries.pop();
    this.entries.push(entry);
  }
}
