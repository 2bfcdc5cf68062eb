/** The blitter's use of the bus, slot by slot. Even a step that moves no data needs a free slot. */
import { Note } from '../signals/notes.ts';
import { note } from '../signals/probes.ts';
import { Channel } from '../signals/registers.ts';
import { NEVER, time } from '../signals/scheduler.ts';
import {
  blitter,
  endPattern,
  MAY_LEAVE_SLOT,
  Step,
  stepGroups,
  takeStep,
  writeResult,
} from './blitter-steps.ts';
import { BLITTER_PRIORITY, dma, isEnabled, slotIsFree } from './dma.ts';
import { Interrupt, requestInterruptIn } from './interrupts.ts';
import { firstFreeSlot, nextUnplanned } from './waits.ts';

export const blitterIsRunning = () => blitter.steps !== 0;
export const blitterWantsSlots = () => blitterIsRunning() && isEnabled(Channel.Blitter);

/** The CPU is refused three times, and then let in unless the blitter has priority. */
const yieldsFrom = (cpuFrom: number) => (dma.control & BLITTER_PRIORITY ? NEVER : cpuFrom + 3);

/** In the present slot, once it is no longer busy. */
export function windDownBlitter(cpuFrom: number): void {
  if (blitter.steps & Step.Drain) requestInterruptIn(2, Interrupt.Blitter);
  else if (blitter.resultWaiting && !(slotIsFree() && time.slot < yieldsFrom(cpuFrom))) return;
  else writeResult();
  blitter.steps &= blitter.steps - 1;
}

/**
 * Goes through the slots up to `last`, in which nothing else may happen. It ends sooner in a slot that it leaves to the
 * CPU, which waits from `cpuFrom` on, and when it is no longer busy. Returns the slot in which it ended.
 */
export function runBlitter(first: number, last: number, cpuFrom: number): number {
  'inline';
  let slot = firstFreeSlot(first);
  // A step may be taken up to `limit`. Past that the stretch ends in the next free slot, or at `end`.
  let end = last;
  let limit = Math.min(last, (yieldsFrom(cpuFrom) - 1) | 0);
  do {
    for (const { steps, set } of stepGroups) {
      if (!(blitter.steps & set)) continue;
      for (const step of steps) {
        if (!(blitter.steps & step)) continue;
        if (slot > limit) return Math.min(slot, end);
        time.slot = slot;
        blitter.steps &= ~step;
        takeStep(step);
        if (step & MAY_LEAVE_SLOT && slot >= cpuFrom && slotIsFree()) {
          end = slot;
          limit = slot;
        }
        slot = nextUnplanned[slot];
      }
    }
    endPattern();
  } while (blitter.busy);
  note(Note.BlitEnd, 0, 0, 0);
  return time.slot;
}
