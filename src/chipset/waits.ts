/** What follows from the slot table for those who wait for a slot: the CPU and the blitter. */
import { scratch } from '../core/declare.ts';
import { and, either, equal, everyByte, LANES, lesser, load, plus, shuffle, store } from '../core/lanes.ts';
import { LONG_LINE, PLANNED, SHORT_LINE } from '../signals/slots.ts';
import { slotTable } from './dma.ts';

/** Rows of `clockAfter`: memory that is shared with the chips, the CPU's own, and what no table can time. */
export enum Timing {
  Shared = 0,
  Private = 512,
  Untabled = 1024,
}
/** Beyond any horizon, so that the access goes the slow way. */
const UNKNOWN = 255;

/** The CPU's clock after a bus cycle, by the clock before it. It holds only below the horizon. */
export const clockAfter = scratch(new Uint8Array(3 * 512).fill(UNKNOWN));
for (let clock = 0; clock < SHORT_LINE - 1; clock++) clockAfter[Timing.Private + clock] = clock + 2;

/** The first slot after each that is neither a bitplane's nor a refresh. */
export const nextUnplanned = scratch(new Uint8Array(256));

/** It goes up whenever what was worked out from the tables may no longer hold. */
export const waits = scratch({ edition: 0 });

export function renewWaits(): void {
  waits.edition = (waits.edition + 1) | 0;
}

export const firstFreeSlot = (slot: number) => (slotTable[slot] === 0 ? slot : nextUnplanned[slot]);

/** Each slot's own number, up to the end of the longest line. */
const slotNumbers = Uint8Array.from({ length: 256 }, (_, slot) => Math.min(slot, LONG_LINE));
const movesDown = [1, 2, 4, 8].map((distance) => shuffle((lane) => lane + distance));
const spreadFirst = shuffle(() => 0);

/** Both tables are left out of snapshots, so a restore must call this too. */
export function tabulateWaits(from: number): void {
  renewWaits();
  let later = everyByte(LONG_LINE);
  for (let slot = SHORT_LINE & -LANES; slot > from - LANES; slot -= LANES) {
    const isUnplanned = equal(and(load(slotTable, slot + 1), everyByte(PLANNED)), everyByte(0));
    let next = either(load(slotNumbers, slot + 1), later, isUnplanned);
    for (const moveDown of movesDown) next = lesser(next, moveDown(next, later));
    const isTabled = equal(lesser(next, everyByte(SHORT_LINE - 2)), next);
    store(nextUnplanned, slot, next);
    store(clockAfter, Timing.Shared + slot, either(plus(next, everyByte(1)), everyByte(UNKNOWN), isTabled));
    later = spreadFirst(next, next);
  }
}
