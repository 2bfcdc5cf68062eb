/** The fonts that are in the guest's memory. It looks a bank at a time, so that a running screen is never held up. */
import type { Machine } from '../../machine/machine.ts';
import { memorySpans, readArea } from '../../machine/memory-search.ts';
import { BANK_SIZE } from '../../machine/regions.ts';
import type { Font } from '../../target/fonts/font.ts';
import { fontTablesIn, TABLE_REACH } from './font-tables.ts';
import { systemFontsIn } from './system-fonts.ts';

/** The search of any one bank keeps no more, whatever is in it. */
const MAX_IN_BANK = 16;
const BANKS_AT_FIRST = 4;

interface Bank {
  readonly bytes: Buffer;
  readonly fonts: readonly Font[];
}

export class FontSearch {
  private readonly banks = new Map<number, Bank>();
  private waiting: number[] = [];

  constructor(private readonly machine: Machine) {}

  /** As each bank was when it was last looked at. */
  get fonts(): Font[] {
    return [...this.banks].toSorted(([a], [b]) => a - b).flatMap(([, { fonts }]) => fonts);
  }

  lookAtAll(): void {
    for (const start of this.starts()) this.lookAt(start);
  }

  /** Goes round and round from the ROM down, and faster in the first round. */
  lookFurther(): void {
    if (this.waiting.length === 0) this.waiting = this.starts();
    const count = this.banks.has(this.waiting[0]) ? 1 : BANKS_AT_FIRST;
    for (const start of this.waiting.splice(-count)) this.lookAt(start);
  }

  private starts(): number[] {
    const starts = memorySpans(this.machine, true).flatMap(({ start, length }) =>
      Array.from({ length: Math.ceil(length / BANK_SIZE) }, (_, bank) => start + bank * BANK_SIZE),
    );
    for (const start of this.banks.keys()) if (!starts.includes(start)) this.banks.delete(start);
    return starts;
  }

  private lookAt(start: number): void {
    const { machine } = this;
    const before = Math.min(start, TABLE_REACH);
    const area = readArea(machine, start - before, before + BANK_SIZE + TABLE_REACH);
    if (this.banks.get(start)?.bytes.equals(area.bytes)) return;
    const fonts = [
      ...systemFontsIn(machine, area.bytes.subarray(before), BANK_SIZE),
      ...fontTablesIn(area, before, before + BANK_SIZE),
    ];
    this.banks.set(start, { bytes: area.bytes, fonts: fonts.slice(0, MAX_IN_BANK) });
  }
}
