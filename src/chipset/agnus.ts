/** Runs the chips up to a given slot, visiting only the slots in which something happens. */
import { specialise } from '../core/declare.ts';
import { beginRow, endField, endRow } from '../video/denise.ts';
import { beginAudioLine, endPeriod, fetchAudioWord, mixSoFar } from './audio.ts';
import { beam, firstVisibleLine, nextLine } from './beam.ts';
import { beginBitplaneLine, catchUpBitplanes, SYNC_SLOT } from './bitplanes.ts';
import { blitterIsRunning, blitterWantsSlots, nextBlitterSlot, stepBlitter } from './blitter.ts';
import { ciaA, ciaB, cias, pulseCiaTod, updateCia } from './cia.ts';
import { beginCopperLine, copper, resumeAfterBlitter, stepCopper } from './copper.ts';
import { latchCustom, peekCustom, writeCustom } from './custom.ts';
import { carryDelaysOver, deliverDelayed } from './delays.ts';
import { beginDiskLine, moveDiskWord, passDiskByte } from './disk-controller.ts';
import { dma, releaseSlots, slotIsFree } from './dma.ts';
import { beginDriveFrame } from './drives.ts';
import { countPots } from './game-ports.ts';
import { carrySampleOver, Interrupt, requestInterrupt } from './interrupts.ts';
import { runKeyboard } from './keyboard.ts';
import { mixer } from './mixer.ts';
import { Note, Watch } from './notes.ts';
import { isWatched, noteAccess } from './probes.ts';
import { Channel, CUSTOM_BASE } from './registers.ts';
import { alertCpu, carriedOver, due, Event, NEVER, schedule, time } from './scheduler.ts';
import { nextUnplanned, sequencer } from './sequencer.ts';
import { receiveByte, sendNextWord } from './serial.ts';
import { beginSpriteLine, fetchSpriteWord } from './sprite-dma.ts';

/** Where the CIAs count the sync pulses, their own delay included: A once a frame, B in every line. */
const [FRAME_PULSE_LINE, FRAME_PULSE_SLOT, LINE_PULSE_SLOT] = [5, 0x54, 0x66];

export function beginLine(): void {
  schedule(Event.LineEnd, beam.lineLength);
  schedule(Event.HorizontalSync, SYNC_SLOT);
  schedule(Event.LinePulse, LINE_PULSE_SLOT);
  if (beam.line === FRAME_PULSE_LINE) schedule(Event.FramePulse, FRAME_PULSE_SLOT);
  beginBitplaneLine();
  beginSpriteLine();
  beginDiskLine();
  beginAudioLine();
  beginCopperLine();
}

function endLine(): void {
  'out of line';
  const length = beam.lineLength;
  const wasLong = beam.longFrame;
  catchUpBitplanes();
  mixSoFar();
  countPots();
  nextLine();

  time.slot = 0;
  time.clock -= length;
  releaseSlots();
  dma.cpuStarvedFrom = carriedOver(dma.cpuStarvedFrom, length);
  mixer.mixedUntil = 0;
  copper.due = carriedOver(copper.due, length);
  for (const event of events) due[event] = carriedOver(due[event], length);
  carryDelaysOver(length);
  carrySampleOver(length);
  alertCpu();

  if (beam.line === 0) {
    endField(beam.interlaced, wasLong);
    requestInterrupt(Interrupt.VerticalBlank);
    for (const cia of cias) updateCia(cia);
    beginDriveFrame();
  }
  beginLine();
}

function horizontalSync(): void {
  catchUpBitplanes();
  endRow();
  beginRow(beam.line, beam.line >= firstVisibleLine(), sequencer.inWindow);
}

function writeByDma(channel: Channel, offset: number, value: number): void {
  const address = CUSTOM_BASE + offset;
  if (isWatched(Watch.DmaWrite, address, 2))
    noteAccess(Note.Write, channel, (copper.pc - 4) & dma.chipMask, address, 2, value, peekCustom(offset));
  writeCustom(offset, value);
}

const writeByCopper = specialise(writeByDma, Channel.Copper);

const handlers: Record<Exclude<Event, Event.Count>, () => void> = {
  [Event.LineEnd]: endLine,
  [Event.HorizontalSync]: horizontalSync,
  [Event.DelayedWrite]: specialise(deliverDelayed, latchCustom, 0),
  [Event.CiaA]: specialise(updateCia, ciaA),
  [Event.CiaB]: specialise(updateCia, ciaB),
  [Event.FramePulse]: specialise(pulseCiaTod, ciaA),
  [Event.LinePulse]: specialise(pulseCiaTod, ciaB),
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
const events = Object.keys(handlers).map(Number) as (keyof typeof handlers)[];

function runEvents(): void {
  'out of line';
  let next = NEVER;
  time.nextEvent = NEVER;
  for (const event of events) {
    if (due[event] <= time.slot) {
      due[event] = NEVER;
      handlers[event]();
    } else next = Math.min(next, due[event]);
  }
  time.nextEvent = Math.min(time.nextEvent, next);
}

/** The order is that of priority on the bus. Returns the new horizon. */
function runSlot(): number {
  'inline';
  if (time.nextEvent <= time.slot) runEvents();
  if (copper.due <= time.slot) stepCopper(writeByCopper);
  let blitterSlot = NEVER;
  if (blitterWantsSlots()) {
    stepBlitter();
    if (blitterIsRunning()) blitterSlot = nextBlitterSlot();
    else resumeAfterBlitter();
  }
  return Math.min(blitterSlot, Math.max(time.slot + 1, Math.min(time.nextEvent, copper.due)));
}

/** Runs the chips through the CPU's clock. If it wants the chip bus, its clock moves on to a slot that it can have. */
function runSlots(wantsBus: boolean): void {
  'out of line';
  let horizon = Math.max(time.horizon, time.slot + 1);
  for (;;) {
    while (horizon <= time.clock) {
      time.slot = horizon;
      horizon = runSlot();
    }
    time.slot = time.clock;
    if (!wantsBus || slotIsFree()) break;
    time.clock = Math.min(nextUnplanned(time.slot), horizon);
  }
  time.horizon = horizon;
}

export function catchUp(): void {
  if (time.horizon <= time.clock) runSlots(false);
  time.slot = time.clock;
}

/** The CPU is let in after it has been refused three times. */
export function awaitChipBus(): void {
  time.clock++;
  dma.cpuStarvedFrom = time.clock + 3;
  runSlots(true);
  dma.cpuStarvedFrom = NEVER;
}
