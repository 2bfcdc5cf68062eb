/** For each chapter, which of the CPU's registers its instructions may have written. */
import { countUpTo, cutAfter, type Stamped } from './stamped.ts';

/** It begins where the one before ends. */
interface Entry extends Stamped {
  readonly registers: number;
}

export class RegisterLog {
  private readonly entries: Entry[] = [];

  add(cycle: number, registers: number): void {
    if (this.entries.at(-1)?.registers === registers) this.entries.pop();
    this.entries.push({ cycle, registers });
  }

  /** Of the entries that begin by `cycle`, the end of the last that has one of the registers, or else -1. */
  lastWritten(registers: number, cycle: number): number {
    const { entries } = this;
    for (let index = Math.min(countUpTo(entries, cycle), entries.length - 1); index >= 0; index--)
      if (entries[index].registers & registers) return entries[index].cycle;
    return -1;
  }

  /** The entry that holds this cycle now ends there. */
  dropAfter(cycle: number): void {
    const held = cutAfter(this.entries, cycle).at(0);
    if (held && cycle >= 0) this.add(cycle, held.registers);
  }
}
