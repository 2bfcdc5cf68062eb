/** Runs the chips up to a given slot, visiting only the slots in which something happens. */
import { specialise } from '../core/declare.ts';
import { Note, Watch } from '../signals/notes.ts';
import { isWatched, noteAccess } from '../signals/probes.ts';
import { Channel, CUSTOM_BASE } from '../signals/registers.ts';
import { Event, NEVER, runDueEvents, time } from '../signals/scheduler.ts';
import { endPeriod, fetchAudioWord } from './audio.ts';
import { blitter } from './blitter-steps.ts';
import { blitterIsRunning, blitterWantsSlots, runBlitter, windDownBlitter } from './blitter.ts';
import { ciaA, ciaB, updateCia } from './cia.ts';
import { copper, resumeAfterBlitter, stepCopper } from './copper.ts';
import { latchCustom, peekCustom, writeCustom } from './custom.ts';
import { deliverDelayed } from './delays.ts';
import { moveDiskWord, passDiskByte } from './disk-controller.ts';
import { dma, slotTable } from './dma.ts';
import { runKeyboard } from './keyboard.ts';
import { endLine, horizontalSync } from './line.ts';
import { receiveByte, sendNextWord } from './serial.ts';
import { fetchSpriteWord } from './sprite-dma.ts';
import { clockAfter, firstFreeSlot, Timing } from './waits.ts';

function writeByDma(channel: Channel, offset: number, value: number): void {
  const address = CUSTOM_BASE + offset;
  if (isWatched(Watch.DmaWrite, address, 2))
    noteAccess(Note.Write, channel, (copper.pc - 4) & dma.chipMask, address, 2, value, peekCustom(offset));
  writeCustom(offset, value);
}

const writeByCopper = specialise(writeByDma, Channel.Copper);

const handlers: Record<Event, () => void> = {
  [Event.LineEnd]: endLine,
  [Event.DelayedWrite]: specialise(deliverDelayed, latchCustom, 0),
  [Event.CiaA]: specialise(updateCia, ciaA),
  [Event.CiaB]: specialise(updateCia, ciaB),
  [Event.DiskFetch]: moveDiskWord,
  [Event.AudioFetch]: fetchAudioWord,
  [Event.SpriteFetch]: specialise(fetchSpriteWord, specialise(writeByDma, Channel.Sprites)),
  [Event.Audio0]: specialise(endPeriod, 0),
  [Event.Audio1]: specialise(endPeriod, 1),
  [Event.Audio2]: specialise(endPeriod, 2),
  [Event.Audio3]: specialise(endPeriod, 3),
  [Event.DiskByte]: passDiskByte,
  [Event.Keyboard]: runKeyboard,
  [Event.SerialSent]: sendNextWord,
  [Event.SerialReceived]: receiveByte,
};
const handlerList = Object.values(handlers);

/** The first slot in which anything but the blitter has work. */
export const nextWork = () => Math.min(time.nextEvent, copper.due, time.sync);

/** The order is that of priority on the bus. The end of a line takes the slot back to 0. */
export function workIn(slot: number): number {
  'inline';
  time.slot = slot;
  if (time.sync <= slot) horizontalSync();
  if (time.nextEvent <= slot) runDueEvents(handlerList);
  if (copper.due <= time.slot) stepCopper(writeByCopper);
  return time.slot;
}

export function setHorizon(): void {
  'inline';
  const next = (time.slot + 1) | 0;
  time.horizon = blitterWantsSlots() ? next : Math.max(next, Math.min(time.nextEvent, copper.due));
}

/** Runs the chips through the CPU's clock. If it wants the chip bus, its clock moves on to a slot that it can have. */
function runSlots(wantsBus: boolean): void {
  'out of line';
  let slot = time.slot;
  let work = nextWork();
  do {
    slot++;
    if (work <= slot) {
      slot = workIn(slot);
      work = Math.max((slot + 1) | 0, nextWork());
    }
    // Until the next work the bus is the blitter's and the CPU's alone.
    const lastQuiet = (work - 1) | 0;
    const reached = Math.min(lastQuiet, Math.max(slot, time.clock));
    const cpuFrom = wantsBus ? time.clock : NEVER;
    if (!blitterWantsSlots()) slot = wantsBus ? Math.min(lastQuiet, firstFreeSlot(reached)) : reached;
    else if (blitter.busy) slot = runBlitter(slot, wantsBus ? lastQuiet : reached, cpuFrom);
    else {
      time.slot = slot;
      windDownBlitter(cpuFrom);
      if (!blitterIsRunning()) resumeAfterBlitter();
      work = nextWork();
    }
  } while (slot < time.clock || (wantsBus && slotTable[slot] !== 0));
  time.slot = slot;
  time.clock = slot;
  setHorizon();
}

/** Below the horizon only the sync can be due, and only an access to the chips could tell. */
const isQuietUntil = (slot: number) => slot <= time.horizon && slot <= time.sync;

export function catchUp(): void {
  if (time.slot < time.clock && !isQuietUntil(time.clock + 1)) runSlots(false);
  time.slot = time.clock;
}

export function awaitChipBus(): void {
  const end = clockAfter[Timing.Shared + time.clock];
  if (isQuietUntil(end)) {
    time.clock = end - 1;
    time.slot = end - 1;
  } else {
    time.clock++;
    runSlots(true);
  }
}
