/** Chip RAM as Agnus sees it, which channels are on, and who has the current slot. */
import { scratch, several, state } from '../core/declare.ts';
import { beam } from './beam.ts';
import type { Channel } from './registers.ts';
import { time } from './scheduler.ts';

/** The 16 MiB address space as host-order words, with chip RAM at the bottom. Snapshots copy the RAM that is fitted. */
export const words = scratch(new Uint16Array(0x800000));
/** The byte at an address is `bytes[address ^ 1]`. */
export const bytes = new Uint8Array(words.buffer);

export const MASTER_ENABLE = 0x200;
export const BLITTER_PRIORITY = 0x400;

export const dma = state({
  chipMask: 0x7fffe,
  control: 0,
  /** The channels that are on, given the master switch. */
  enabled: 0,
  /** The latest slot that a channel outside the slot table took. */
  takenSlot: -1,
  /** The CPU has waited long enough to be let in by a blitter without priority. */
  cpuStarved: false,
});

export const isEnabled = (channel: Channel) => (dma.enabled & channel) !== 0;

/** What is known about a line in advance. 0 is free, and 1 to 6 is a bitplane. */
export const slotTable = state(new Uint8Array(256));
export const REFRESH = 7;

/** The fourth refresh is in the line's last slot, wherever that is. */
export const slotIsFree = () =>
  slotTable[time.slot] === 0 && dma.takenSlot !== time.slot && time.slot !== beam.lineLength - 1;

/** For the debugger: the channel that last took each slot, and the start of the line in which it did. */
export const slotUsers = scratch(several(256, () => ({ channel: 0, lineStart: 0 })));

export function takeSlot(channel: Channel): void {
  dma.takenSlot = time.slot;
  slotUsers[time.slot].channel = channel;
  slotUsers[time.slot].lineStart = beam.elapsedLow;
}

export const chipWord = (address: number) => words[(address & dma.chipMask) >> 1];

export function dmaRead(channel: Channel, address: number): number {
  takeSlot(channel);
  return chipWord(address);
}
