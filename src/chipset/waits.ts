/** What follows from the slot table for those who wait for a slot: the CPU and the blitter. */
import { scratch } from '../core/declare.ts';
import {
  and,
  BLOCK,
  BLOCK_PARTS,
  either,
  equal,
  everyByte,
  LANES,
  lesser,
  load,
  plus,
  shuffle,
  store,
} from '../core/lanes.ts';
import { time } from '../signals/scheduler.ts';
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

/** The first slot after each that is neither a bitplane's, a refresh nor booked. */
export const nextUnplanned = scratch(new Uint8Array(256).fill(LONG_LINE));

export const waits = scratch({
  /** It goes up whenever what was worked out from the planned slots may no longer hold. */
  edition: 0,
  /** In this part of the line the tables also go round slots that were taken or booked. It ends at 0 if there is none. */
  takenFrom: LONG_LINE,
  takenTo: 0,
});

export function renewWaits(): void {
  waits.edition = (waits.edition + 1) | 0;
}

export const firstFreeSlot = (slot: number) => (slotTable[slot] === 0 ? slot : nextUnplanned[slot]);

/** Each slot's own number, up to the end of the longest line. */
const slotNumbers = Uint8Array.from({ length: 256 }, (_, slot) => Math.min(slot, LONG_LINE));
const movesDown = [1, 2, 4, 8].map((distance) => shuffle((lane) => lane + distance));
const spreadFirst = shuffle(() => 0);

function tabulate(from: number, to: number): void {
  'out of line';
  const top = to & -LANES;
  const none = everyByte(UNKNOWN);
  let later = everyByte(nextUnplanned[top + LANES]);
  for (let slot = top; slot > from - LANES; slot -= LANES) {
    const isUnplanned = equal(load(slotTable, slot + 1), everyByte(0));
    let next = either(load(slotNumbers, slot + 1), none, isUnplanned);
    for (const moveDown of movesDown) next = lesser(next, moveDown(next, none));
    // Only this waits for the vector before, so the host can work on several at once.
    next = lesser(next, later);
    const isTabled = equal(lesser(next, everyByte(SHORT_LINE - 2)), next);
    store(nextUnplanned, slot, next);
    store(clockAfter, Timing.Shared + slot, either(plus(next, everyByte(1)), everyByte(UNKNOWN), isTabled));
    later = spreadFirst(next, next);
  }
}

function noteTaken(from: number, to: number): void {
  waits.takenFrom = Math.min(waits.takenFrom, from);
  waits.takenTo = Math.max(waits.takenTo, to);
}

/** After the sequencer has planned the rest of the line. Both tables are left out of snapshots, so also after a restore. */
export function tabulatePlan(from: number): void {
  renewWaits();
  tabulate(from, SHORT_LINE);
  noteTaken(from, time.slot);
}

/** After slots up to this one have been booked or given back. */
export function tabulateBooking(to: number): void {
  tabulate(time.slot, to);
  noteTaken(time.slot, to);
}

/** At the end of a line, only the planned slots stay. */
export function releaseSlots(): void {
  const planned = everyByte(PLANNED);
  for (let block = 0; block < slotTable.length; block += BLOCK)
    for (const part of BLOCK_PARTS)
      store(slotTable, block + part, and(load(slotTable, block + part), planned));
  if (waits.takenTo > 0) tabulate(waits.takenFrom, waits.takenTo);
  waits.takenFrom = LONG_LINE;
  waits.takenTo = 0;
}
