/** The debugger's marks on memory. They are no part of the machine, and the guest cannot tell that they are there. */
import { alertCpu } from '../chipset/scheduler.ts';
import { scratch, several } from '../core/declare.ts';
import { ADDRESS_MASK } from './regions.ts';

/** A flag for each word, and one for each byte. */
export const breakpoints = scratch(new Uint8Array(0x800000));
export const watchedBytes = scratch(new Uint8Array(0x1000000));

export const hasBreakpoint = (address: number) => breakpoints[(address & ADDRESS_MASK) >> 1] !== 0;

/** Enough for a MOVEM of every register, and an exception after it. */
export const hits = scratch(several(64, () => ({ address: 0, size: 0, write: false, value: 0 })));
export const watching = scratch({ hitCount: 0 });

export function noteAccess(size: number, address: number, write: boolean, value: number): void {
  const at = address & ADDRESS_MASK;
  if (watchedBytes[at] === 0 && watchedBytes[at + size - 1] === 0) return;
  const hit = hits[watching.hitCount];
  hit.address = at;
  hit.size = size;
  hit.write = write;
  hit.value = value & ((1 << (8 * size)) - 1);
  watching.hitCount++;
  alertCpu();
}
