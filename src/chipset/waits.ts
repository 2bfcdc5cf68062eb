/** What follows from the slot table for those who wait for a slot: the CPU and the blitter. */
import { scratch } from '../core/declare.ts';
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

export const firstFreeSlot = (slot: number) => (slotTable[slot] === 0 ? slot : nextUnplanned[slot]);

/** Both tables are left out of snapshots, so a restore must call this too. */
export function tabulateWaits(from: number): void {
  let next = LONG_LINE;
  for (let slot = SHORT_LINE; slot >= from; slot--) {
    nextUnplanned[slot] = next;
    clockAfter[Timing.Shared + slot] = next < SHORT_LINE - 1 ? next + 1 : UNKNOWN;
    if ((slotTable[slot] & PLANNED) === 0) next = slot;
  }
}
