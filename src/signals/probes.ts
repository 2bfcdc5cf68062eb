/** The log of what the debugger has asked to hear of. It is no part of the machine, and the guest cannot tell. */
import { scratch } from '../core/declare.ts';
import { and, everyByte, isAnySet, load } from '../core/lanes.ts';
import { seldom } from '../core/seldom.ts';
import { beam, now } from './beam.ts';
import { Cell, Note, Watch } from './notes.ts';
import { alertCpu } from './scheduler.ts';

/** A run ends with the first instruction that leaves a note, but the largest blit can keep that one waiting. */
export const log = scratch(new Int32Array(Cell.Count * 0x50000));

export const probes = scratch({
  logLength: 0,
  /** The notes that are wanted other than accesses, and the accesses that are wanted at any address. */
  notes: 0,
  everywhere: 0,
  /** All that any watch sees. */
  watched: 0,
  /** While this is set, the slots in which the CPU waits for the bus or stands in STOP are counted. */
  timing: false,
  waited: 0,
  stopped: 0,
  /** While this is set, every step of the CPU is noted, and no note ends a run. */
  tracing: false,
});

/** The watches on each byte, and on any byte of each 64 KiB. */
export const watchedBytes = scratch(new Uint8Array(0x1000000));
export const watchedBanks = scratch(new Uint8Array(256));

/** Returns where its other cells go. A full log has its last note replaced. */
function append(kind: Note, address: number, value: number, detail: number): number {
  'out of line';
  const at = Math.min(probes.logLength, log.length - Cell.Count);
  probes.logLength = at + Cell.Count;
  log[at + Cell.Kind] = kind;
  log[at + Cell.Slot] = now();
  log[at + Cell.Address] = address;
  log[at + Cell.Value] = value;
  log[at + Cell.Detail] = detail;
  alertCpu();
  return at;
}

export function note(kind: Note, place: number, value: number, detail: number): void {
  'inline';
  if (seldom((probes.notes & kind) !== 0)) append(kind, place, value, detail);
}

export const isAnyWatched = (watch: Watch) => seldom((probes.watched & watch) !== 0);

export function isWatched(watch: Watch, address: number, size: number): boolean {
  'inline';
  return (
    isAnyWatched(watch) &&
    (watchedBanks[address >> 16] & watch) !== 0 &&
    ((watchedBytes[address] | watchedBytes[address + size - 1] | probes.everywhere) & watch) !== 0
  );
}

export const areDmaAccessesWatched = () => isAnyWatched(Watch.DmaRead | Watch.DmaWrite);

/** Of the `LANES` bytes from this address on. */
export const areAnyWatched = (watch: Watch, address: number) =>
  (probes.everywhere & watch) !== 0 || isAnySet(and(load(watchedBytes, address), everyByte(watch)));

/** `pc` is the instruction's address, if the master is the CPU or the copper. */
export function noteAccess(
  kind: Note.Read | Note.Write,
  master: number,
  pc: number,
  address: number,
  size: number,
  value: number,
  detail: number,
): void {
  'out of line';
  const at = append(kind, address, value, detail);
  log[at + Cell.Master] = master;
  log[at + Cell.Pc] = pc;
  log[at + Cell.Size] = size;
}

/** `row` is where the CPU's state has been put. */
export function noteStep(kind: Note.Instruction | Note.Interruption, pc: number, row: number): void {
  log[append(kind, pc, 0, row) + Cell.Pc] = pc;
}

/** For what is done later than it happens. */
export function backdateNote(slot: number): void {
  log[probes.logLength - Cell.Count + Cell.Slot] = beam.elapsedLow + slot;
}
