import type { Machine } from '../machine/machine.ts';
import type { LineSpan } from './source-map.ts';

export const ADDRESS_MASK = 0xffffff;

export type Reason = 'done' | 'breakpoint' | 'exit' | 'crash' | 'limit' | 'interrupted';

/** Why running ended. */
export interface Stop {
  readonly reason: Reason;
  /** In a few words, such as `breakpoint 2` or `crashed: division by zero`. */
  readonly cause: string;
  /** What the program returned in d0, if the reason is `exit`. */
  readonly returned?: number;
  /** The source line, if it was a line that running was to end at. */
  readonly span?: LineSpan;
}

export const DONE: Stop = { reason: 'done', cause: 'stopped' };

/** Called before the instruction at its address. It either just takes note, or says why to stop. */
export type Trap = () => Stop | undefined;

/** Shares the machine's one breakpoint an address among breakpoints, clocks and the commands that run. */
export class Traps {
  private readonly byAddress = new Map<number, Set<Trap>>();

  constructor(private readonly machine: Machine) {}

  /** Returns the function that removes it. */
  add(address: number, trap: Trap): () => void {
    const place = address & ADDRESS_MASK;
    const traps = this.byAddress.get(place) ?? new Set();
    this.byAddress.set(place, traps.add(trap));
    this.machine.setBreakpoint(place, true);
    return () => {
      if (traps.delete(trap)) this.machine.setBreakpoint(place, traps.size > 0);
    };
  }

  /** Calls every trap at the PC, even when an earlier one has already asked to stop. */
  spring(): Stop | undefined {
    let first: Stop | undefined;
    for (const trap of this.byAddress.get(this.machine.register('pc') & ADDRESS_MASK) ?? []) {
      const stop = trap();
      first ??= stop;
    }
    return first;
  }
}
