/** Where the CPU's time goes, by chain of calls. Nothing is sampled: every cycle is counted. */
import { TURNS } from '../machine/happenings.ts';
import type { Machine } from '../machine/machine.ts';
import { Note } from '../signals/notes.ts';
import type { Traps } from '../target/stops/traps.ts';
import { isInterrupt } from '../target/stops/vectors.ts';

/** In cycles. `own` has neither the waits for the bus nor the time in STOP. */
export interface Cost {
  own: number;
  waited: number;
  stopped: number;
}

export interface Chain extends Cost {
  /** Outermost first, and empty at the top level. An interrupt begins a chain of its own. */
  readonly entries: readonly number[];
}

export interface RoutineCost {
  /** Null for the code that no call led to. */
  readonly address: number | null;
  calls: number;
  own: number;
  total: number;
  ownWaits: number;
  totalWaits: number;
}

export class Profile {
  private readonly byKey = new Map<string, Chain>();
  private readonly calls = new Map<number, number>();

  get chains(): Chain[] {
    return [...this.byKey.values()];
  }

  sum(part: keyof Cost): number {
    return this.chains.reduce((sum, chain) => sum + chain[part], 0);
  }

  /** The dearest first. A recursive routine's total counts each cycle once. */
  get routines(): RoutineCost[] {
    const costs = new Map<number | null, RoutineCost>();
    for (const { entries, own, waited } of this.chains) {
      const innermost = entries.at(-1) ?? null;
      for (const address of new Set([innermost, ...entries])) {
        const calls = address === null ? 0 : (this.calls.get(address) ?? 0);
        const cost = costs.get(address) ?? { address, calls, own: 0, total: 0, ownWaits: 0, totalWaits: 0 };
        costs.set(address, cost);
        cost.total += own;
        cost.totalWaits += waited;
        if (address !== innermost) continue;
        cost.own += own;
        cost.ownWaits += waited;
      }
    }
    return [...costs.values()].sort((a, b) => b.own - a.own);
  }

  /** Returns the function that ends the measuring. */
  measure(machine: Machine, traps: Traps): () => void {
    const { probes } = machine;
    let [chain, since] = [this.chainOn(machine), machine.cycle];
    const charge = () => {
      const { waited, stopped } = probes.takeTiming();
      chain.own += machine.cycle - since - waited - stopped;
      chain.waited += waited;
      chain.stopped += stopped;
      [chain, since] = [this.chainOn(machine), machine.cycle];
    };
    probes.setTiming(true);
    probes.takeTiming();
    const remove = traps.listen(TURNS, (turn) => {
      if (turn.kind !== Note.Return) this.calls.set(turn.entry, (this.calls.get(turn.entry) ?? 0) + 1);
      return void charge();
    });
    return () => {
      charge();
      remove();
      probes.setTiming(false);
    };
  }

  private chainOn({ probes: { calls } }: Machine): Chain {
    const interrupt = calls.findIndex(({ vector }) => isInterrupt(vector));
    const entries = calls
      .slice(0, interrupt < 0 ? undefined : interrupt + 1)
      .map(({ entry }) => entry)
      .reverse();
    const key = entries.join();
    const chain = this.byKey.get(key) ?? { entries, own: 0, waited: 0, stopped: 0 };
    this.byKey.set(key, chain);
    return chain;
  }
}
