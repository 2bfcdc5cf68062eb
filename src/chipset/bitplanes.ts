/**
 * Bitplane DMA. Its slots are in the table, so the words themselves can be fetched late and in one go: at the end of
 * the line, or before a write to a register or a page that they depend on.
 */
import { specialise, state } from '../core/declare.ts';
import { planeData, PLANES, sendPlaneData, setShifterResolution } from '../video/shifter.ts';
import { beam } from './beam.ts';
import { modulo, withHalf } from './bits.ts';
import { chipWord, dma, slotTable, takeSlot, words } from './dma.ts';
import { Note, Watch } from './notes.ts';
import { backdateNote, isWatched, noteAccess, probes } from './probes.ts';
import { Channel } from './registers.ts';
import { NEVER, time } from './scheduler.ts';
import { ADDS_MODULO, groups, groupSoFar, planFrom, planLine, sequencer } from './sequencer.ts';
import { PLANNED } from './slots.ts';

const planePointers = state('bitplanes.planePointers', new Int32Array(6));
const modulos = state('bitplanes.modulos', new Int32Array(2));
/** How many groups have been fetched, and what of the next. */
const bitplanes = state('bitplanes', { groupsDone: 0, partDone: 0, firstLine: 0, lastLine: 0, stamp: 0 });

/** A page that this line may still fetch from bears the line's stamp. An old stamp only costs a needless catch-up. */
const PAGE_SHIFT = 7;
const pageStamps = state('bitplanes.pageStamps', new Uint16Array(0x100000 >> PAGE_SHIFT));
const pageOf = (address: number) => (address & 0xfffff) >> PAGE_SHIFT;
export const isBeingFetched = (address: number) => pageStamps[pageOf(address)] === bitplanes.stamp;

/** A line's worth of one plane is less than a page. */
function stampPages(plane: number): void {
  pageStamps[pageOf(planePointers[plane] & dma.chipMask)] = bitplanes.stamp;
  pageStamps[pageOf((planePointers[plane] + (1 << PAGE_SHIFT)) & dma.chipMask)] = bitplanes.stamp;
}

function stampAllPages(): void {
  if (sequencer.firstRunningSlot !== NEVER) for (let plane = 0; plane < 6; plane++) stampPages(plane);
}

/** Denise's rows run from one horizontal sync to the next, so the first slots of a line end the row before. */
export const SYNC_SLOT = 0x12;
export const columnOf = (slot: number) => slot - SYNC_SLOT + (slot < SYNC_SLOT ? beam.previousLength : 0);

const strideOf = (plane: number, set: number) => (set & (ADDS_MODULO << plane) ? 2 + modulos[plane & 1] : 2);

function fetchSet(set: number): void {
  'inline';
  for (const plane of PLANES) {
    if (!(set & (1 << plane))) continue;
    const pointer = planePointers[plane];
    planeData[plane] = chipWord(pointer);
    planePointers[plane] = pointer + strideOf(plane, set);
  }
}

/** The first plane comes last, as on the bus. */
function noteSet(set: number, slot: number): void {
  'out of line';
  for (let plane = 5; plane >= 0; plane--) {
    const address = (planePointers[plane] - strideOf(plane, set)) & dma.chipMask;
    if (!(set & (1 << plane)) || !isWatched(Watch.PlaneRead, address, 2)) continue;
    noteAccess(Note.Read, Channel.Bitplanes, 0, address, 2, planeData[plane], plane);
    backdateNote(slot);
  }
}

function fetchSoFar(noted: boolean): void {
  'out of line';
  const end = time.slot << 16;
  let index = bitplanes.groupsDone;
  let done = bitplanes.partDone;
  for (let group = groups[index]; group < end; group = groups[index]) {
    fetchSet(group & ~done);
    if (group & 1) sendPlaneData(columnOf(group >> 16));
    if (noted) noteSet(group & ~done, group >> 16);
    done = 0;
    index++;
  }
  fetchSet(groupSoFar[time.slot] & ~done);
  if (noted) noteSet(groupSoFar[time.slot] & ~done, time.slot);
  bitplanes.groupsDone = index;
  bitplanes.partDone = groupSoFar[time.slot];
}

/** The build makes a copy for each case, so the usual one pays nothing for the other. */
const [fetchPlainly, fetchNoting] = [false, true].map((noted) => specialise(fetchSoFar, noted));

export function catchUpBitplanes(): void {
  if (probes.watched & Watch.PlaneRead) fetchNoting();
  else fetchPlainly();
}

/** For the debugger, which must not make anything happen, even early. */
export function peekPlanePointer(plane: number): number {
  let pointer = planePointers[plane];
  for (let index = bitplanes.groupsDone, isPart = false; !isPart; index++) {
    isPart = groups[index] >= time.slot << 16;
    const set =
      (isPart ? groupSoFar[time.slot] : groups[index]) &
      ~(index === bitplanes.groupsDone ? bitplanes.partDone : 0);
    if (set & (1 << plane)) pointer += strideOf(plane, set);
  }
  return pointer;
}

export function dmaWrite(channel: Channel, address: number, value: number): void {
  const wrapped = address & dma.chipMask;
  if (isBeingFetched(wrapped)) catchUpBitplanes();
  takeSlot(channel);
  if (isWatched(Watch.DmaWrite, wrapped, 2))
    noteAccess(Note.Write, channel, 0, wrapped, 2, value & 0xffff, words[wrapped >> 1]);
  words[wrapped >> 1] = value;
}

function updateWindow(): void {
  if (beam.line === bitplanes.lastLine || beam.line === (beam.ntsc ? 262 : 312)) sequencer.inWindow = false;
  else if (beam.line === bitplanes.firstLine) sequencer.inWindow = true;
}

export function beginBitplaneLine(): void {
  bitplanes.groupsDone = 0;
  bitplanes.partDone = 0;
  bitplanes.stamp = (bitplanes.stamp + 1) & 0xffff;
  updateWindow();
  planLine();
  stampAllPages();
}

export function replan(slotsAhead: number, start: number): void {
  catchUpBitplanes();
  planFrom(time.slot + slotsAhead, start);
  stampAllPages();
}

export function latchPlanePointer(high: boolean, plane: number, value: number): void {
  catchUpBitplanes();
  // A fetch in the slot before writes the pointer back over the new value.
  if (time.slot > 0 && (slotTable[time.slot - 1] & PLANNED) === plane + 1) return;
  planePointers[plane] = withHalf(planePointers[plane], high, value);
  stampPages(plane);
}

export function latchPlaneModulo(parity: number, value: number): void {
  catchUpBitplanes();
  modulos[parity] = modulo(value);
}

export function latchBplcon0(value: number): void {
  beam.interlaced = (value & 4) !== 0;
  beam.wantsGenlock = (value & 2) !== 0;
  if (sequencer.mode === value >> 12) return;
  sequencer.mode = value >> 12;
  replan(0, sequencer.start);
  setShifterResolution((value & 0x8000) !== 0, columnOf(time.slot));
}

/** In the very slot in which DDFSTRT changes, neither the old nor the new value matches. */
export function latchDdfstrt(value: number): void {
  const start = value & 0xfc;
  if (start === sequencer.start && start !== time.slot) return;
  sequencer.start = start;
  replan(0, start === time.slot ? -1 : start);
}

export function latchDdfstop(value: number): void {
  if (sequencer.stop === (value & 0xfc)) return;
  sequencer.stop = value & 0xfc;
  replan(1, sequencer.start);
}

export function latchWindowLine(isStop: boolean, value: number): void {
  if (isStop) bitplanes.lastLine = (value >> 8) | (value & 0x8000 ? 0 : 0x100);
  else bitplanes.firstLine = value >> 8;
  const wasInWindow = sequencer.inWindow;
  updateWindow();
  if (sequencer.inWindow !== wasInWindow) replan(2, sequencer.start);
}
