/**
 * Agnus's bitplane sequencer, run ahead to the end of the line to fill the slot table. It runs again from the middle
 * when a register changes, and not at all for a line like the one before.
 */
import { state } from '../core/declare.ts';
import { beam, SHORT_LINE } from './beam.ts';
import { isEnabled, slotTable } from './dma.ts';
import { Channel } from './registers.ts';
import { NEVER, time } from './scheduler.ts';
import { REFRESH } from './slots.ts';

export const sequencer = state('sequencer', {
  /** BPLCON0's top four bits: hires, and the number of planes. */
  mode: 0,
  start: 0,
  stop: 0,
  /** The display window's vertical flip-flop. */
  inWindow: false,
  /** All that a whole line's table was made from, or -1 if it was changed on the way. */
  madeFrom: -1,
  firstRunningSlot: NEVER,
});

const LONG_LINE = SHORT_LINE + 1;
const [HARD_START, HARD_STOP] = [0x18, 0xd8];

/** The sequencer's flip-flops, above a count of the slot pairs within an eight-slot fetch unit. */
enum Flag {
  Count = 3,
  Running = 4,
  MayStart = 8,
  Stopping = 16,
  LastUnit = 32,
}
const flagsBefore = state('sequencer.flagsBefore', new Uint8Array(LONG_LINE + 1));

/** The plane fetched in each slot of a unit, for each mode. */
const unitPlanes = Uint8Array.from({ length: 16 * 8 }, (_, index) => {
  const [hires, count] = [index >= 64, (index >> 3) & 7];
  const plane = (hires ? [4, 2, 3, 1, 4, 2, 3, 1] : [0, 4, 6, 2, 0, 3, 5, 1])[index & 7];
  const fetched = hires ? (count > 4 ? 0 : count) : count > 6 ? 4 : count;
  return plane <= fetched ? plane : 0;
});

/**
 * Fetches come in groups that end with the first plane's. A set of them has a bit for each plane, and above those a bit
 * for each that adds its modulo. These are the line's groups, each `last slot << 16 | set`, and then NEVER.
 */
export const groups = state('sequencer.groups', new Int32Array(LONG_LINE + 1).fill(NEVER));
/** For each slot, the set of its group's fetches that come before it. */
export const groupSoFar = state('sequencer.groupSoFar', new Uint16Array(LONG_LINE + 1));
export const ADDS_MODULO = 0x100;

/** Rows of `clockAfter`. In the last, no access can be timed by the table. */
export enum Timing {
  Shared = 0,
  Private = 512,
  Untabled = 1024,
}
const UNKNOWN = 255;

/** The CPU's clock after a bus cycle, by the clock before it. It holds only below the horizon. */
export const clockAfter = state('sequencer.clockAfter', new Uint8Array(3 * 512).fill(UNKNOWN));
for (let clock = 0; clock < SHORT_LINE - 1; clock++) clockAfter[Timing.Private + clock] = clock + 2;

/** The CPU's clock is never behind the chips. */
function tabulateWaits(): void {
  const now = time.slot;
  let next = UNKNOWN;
  for (let slot = SHORT_LINE - 2; slot > now; slot--) {
    if (slotTable[slot] === 0) next = slot + 1;
    clockAfter[Timing.Shared + slot - 1] = next;
  }
}

/** No slot between this one and the result is free. The table does not know the last slots, so it stops at them. */
export const nextUnplanned = (slot: number) =>
  Math.max(slot + 1, Math.min(clockAfter[Timing.Shared + slot] - 1, SHORT_LINE - 1));

function planRefresh(slot: number, from: number): void {
  if (slot >= from && slotTable[slot] === 0) slotTable[slot] = REFRESH;
}

const EARLY_REFRESHES = [1, 3, 5];
const mayFetch = () => sequencer.inWindow && isEnabled(Channel.Bitplanes);

function afterSignals(slot: number, before: number, start: number): number {
  let flags = slot === HARD_START ? before | Flag.MayStart : before;
  if (flags & Flag.Running) {
    if (slot === sequencer.stop || slot === HARD_STOP) flags |= Flag.Stopping;
  } else if (slot === start && flags & Flag.MayStart) flags |= Flag.Running;
  if (!mayFetch()) flags &= ~(Flag.Running | Flag.Count);
  if ((flags & Flag.Count) !== 0 || slot & 1) return flags;
  if (flags & Flag.LastUnit) flags &= ~(Flag.Running | Flag.LastUnit | Flag.MayStart);
  return flags & Flag.Stopping ? (flags & ~Flag.Stopping) | Flag.LastUnit : flags;
}

/** `start` is DDFSTRT, unless that must not match in this line. */
export function planFrom(from: number, start: number): void {
  'out of line';
  sequencer.madeFrom = -1;
  if (from >= LONG_LINE) return;
  if (sequencer.firstRunningSlot >= from) sequencer.firstRunningSlot = NEVER;
  let count = 0;
  while (from > 0 && groups[count] >> 16 < from) count++;
  let group = groupSoFar[from];
  let flags = flagsBefore[from];
  const mode = sequencer.mode;
  for (let slot = from; slot < LONG_LINE; slot++) {
    // Past the change itself, nothing is decided in an odd slot.
    if ((slot & 1) === 0 || slot === from) flags = afterSignals(slot, flags, start);
    let plane = 0;
    if (flags & Flag.Running) {
      const place = ((flags & Flag.Count) << 1) | (slot & 1);
      plane = unitPlanes[(mode << 3) | place];
      if (plane !== 0) {
        // A change of mode can bring a plane round again before its group has ended.
        if (group & (1 << (plane - 1))) {
          groups[count] = ((slot - 1) << 16) | group;
          groupSoFar[slot] = 0;
          count++;
          group = 0;
        }
        const isLast = (flags & Flag.LastUnit) !== 0 && (mode < 8 || place >= 4);
        group |= (isLast ? ADDS_MODULO | 1 : 1) << (plane - 1);
        if (plane === 1) {
          groups[count] = (slot << 16) | group;
          count++;
          group = 0;
        }
      }
      if (slot & 1) flags = (flags & ~Flag.Count) | ((flags + 1) & Flag.Count);
      if (slot < sequencer.firstRunningSlot) sequencer.firstRunningSlot = slot;
    }
    slotTable[slot] = plane;
    flagsBefore[slot + 1] = flags;
    groupSoFar[slot + 1] = group;
  }
  groups[count] = NEVER;
  for (const slot of EARLY_REFRESHES) planRefresh(slot, from);
  planRefresh(beam.lineLength - 1, from);
  if (from < SHORT_LINE - 1) tabulateWaits();
}

export function planLine(): void {
  const flags = flagsBefore[LONG_LINE] & ~Flag.Stopping;
  const inputs =
    (flags << 21) |
    (Number(mayFetch()) << 20) |
    (sequencer.mode << 16) |
    (sequencer.start << 8) |
    sequencer.stop;
  flagsBefore[0] = flags;
  if (inputs !== sequencer.madeFrom) planFrom(0, sequencer.start);
  // NTSC's lines change length, and the last refresh moves with their end.
  else if (beam.lineLength !== beam.previousLength) planFrom(SHORT_LINE - 1, sequencer.start);
  sequencer.madeFrom = inputs;
}
