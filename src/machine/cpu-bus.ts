/** The CPU's bus. Below the horizon an access to memory is timed by one look at a table; all else goes the slow way. */
import { awaitChipBus, catchUp } from '../chipset/agnus.ts';
import { beam, E_PERIOD } from '../chipset/beam.ts';
import { isBeingFetched } from '../chipset/bitplanes.ts';
import { bytes, words } from '../chipset/dma.ts';
import { interrupts } from '../chipset/interrupts.ts';
import { alertCpu, attention, time } from '../chipset/scheduler.ts';
import { clockAfter } from '../chipset/sequencer.ts';
import type { Bus, BusSize } from '../cpu/bus.ts';
import { Size } from '../cpu/operands.ts';
import { readWord, resetDevices, storeInRam, writeDevice } from './devices.ts';
import { fetchTimings, readTimings, regions, watchedBanks, writeTimings } from './memory-map.ts';
import { ADDRESS_MASK, bankOf, isOnChipBus, Region } from './regions.ts';
import { hasBreakpoint, noteAccess } from './watches.ts';

/** The slots that a CIA access waits, by the phase of the E clock. */
const eClockWaits = Uint8Array.of(6, 5, 4, 3, 7);

/** Runs everything up to the slot in which the data moves. The bus cycle ends one slot later. */
function awaitAccess(address: number): void {
  'out of line';
  const region = regions[bankOf(address)];
  if (isOnChipBus(region)) return awaitChipBus();
  time.clock++;
  if (region === Region.Cia) time.clock += eClockWaits[(beam.ePhase + time.clock) % E_PERIOD];
  catchUp();
}

function readSlowly(size: BusSize, address: number, isData: boolean): number {
  'out of line';
  awaitAccess(address);
  const word = readWord(address);
  time.clock++;
  const value = size === Size.Word ? word : address & 1 ? word & 0xff : word >> 8;
  if (isData && watchedBanks[bankOf(address)]) noteAccess(size, address, false, value);
  return value;
}

function writeSlowly(size: BusSize, address: number, value: number): void {
  'out of line';
  awaitAccess(address);
  writeDevice(size, address, value);
  time.clock++;
  if (watchedBanks[bankOf(address)]) noteAccess(size, address, true, value);
}

function read(size: BusSize, address: number, isData: boolean): number {
  const timings = isData ? readTimings : fetchTimings;
  const clock = clockAfter[timings[bankOf(address)] + time.clock];
  if (clock > time.horizon) return readSlowly(size, address, isData);
  time.clock = clock;
  return size === Size.Byte ? bytes[(address & ADDRESS_MASK) ^ 1] : words[(address & ADDRESS_MASK) >> 1];
}

function write(size: BusSize, address: number, value: number): void {
  const clock = clockAfter[writeTimings[bankOf(address)] + time.clock];
  const at = address & ADDRESS_MASK;
  if (clock > time.horizon || isBeingFetched(at)) return writeSlowly(size, address, value);
  time.clock = clock;
  storeInRam(size, at, value);
}

function idle(cycles: number): void {
  time.clock += cycles >> 1;
}

export const cpuBus: Bus = {
  fetch: (address) => read(Size.Word, address, false),
  read: (size, address) => read(size, address, true),
  write,
  abort: () => idle(4),
  idle,
  sampleInterrupts: (cycles) => {
    interrupts.sampledAt = time.clock + (cycles >> 1);
  },
  alert: alertCpu,
  mayGoOn: (address) => time.clock < attention.deadline && !hasBreakpoint(address),
  resetDevices: () => {
    catchUp();
    resetDevices();
  },
};
