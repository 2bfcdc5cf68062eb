import { lastUpTo } from '../../base/sorted.ts';
import type { Machine } from '../../machine/machine.ts';

/** The entries of the routines that the program has called. */
export class Routines {
  /** Reading them all takes too long to do for every address that is named. */
  private seen?: { readonly frame: number; readonly entries: number[] };

  constructor(private readonly machine: Machine) {}

  /** The last at or before an address. */
  before(address: number): number | undefined {
    const { frame, probes } = this.machine;
    if (this.seen?.frame !== frame)
      this.seen = { frame, entries: [...probes.callCounts.keys()].sort((a, b) => a - b) };
    return lastUpTo(this.seen.entries, address, (entry) => entry);
  }
}
