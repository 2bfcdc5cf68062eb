/** What follows from the slot table for those who wait for a slot: the CPU and the blitter. */
import { scratch } from '../core/declare.ts';
import { SHORT_LINE } from './beam.ts';
import { slotTable } from './dma.ts';
import { PLANNED } from './slots.ts';

/** Rows of `clockAfter`. In the last, no access can be timed by the table. */
export enum Timing {
  Shared = 0,
  Private = 512,
  Untabled = 1024,
}
const UNKNOWN = 255;

/** The CPU's clock after a bus cycle, by the clock before it. It holds only below the horizon. */
export const clockAfter = scratch(new Uint8Array(3 * 512).fill(UNKNOWN));
for (let clock = 0; clock < SHORT_LINE - 1; clock++) clockAfter[Timing.Private + clock] = clock + 2;

/** The first slot after each that is neither a bitplane's nor a refresh. */
export const nextUnplanned = scratch(new Uint8Array(256));

export const firstFreeSlot = (slot: number) => (slotTable[slot] === 0 ? slot : nextUnplanned[slot]);

export function tabulateWaits(from: number): void {
  let next = SHORT_LINE + 1;
  for (let slot = SHORT_LINE; slot >= from; slot--) {
    nextUnplanned[slot] = next;
    clockAfter[Timing.Shared + slot] = next < SHORT_LINE - 1 ? next + 1 : UNKNOWN;
    if ((slotTable[slot] & PLANNED) === 0) next = slot;
  }
}
