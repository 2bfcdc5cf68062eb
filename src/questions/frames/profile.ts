/** Where the CPU's time goes, by chain of calls. Nothing is sampled: every cycle is counted. */
import type { Stretch } from '../../target/history/stamped.ts';
import type { Task } from '../../target/running/task.ts';
import type { Inquiry } from '../inquiry.ts';
import { lengthOf, measureSpans, routineOf, type Span } from './spans.ts';
import { findWaits, type Awaited } from './waits.ts';

/** In cycles. `own` is work, without its waits for the bus. `polled` is all the time in loops that only wait. */
export interface Cost {
  own: number;
  waited: number;
  stopped: number;
  polled: number;
}

/** The time in a chain of calls is split by what its loops wait for. */
export type Chain = Cost & Pick<Span, 'entries' | 'awaited'>;

export interface Polling {
  readonly address: number | null;
  readonly awaited: Awaited;
  readonly cycles: number;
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

  /** The longest first. */
  get polling(): Polling[] {
    const all = new Map<string, Polling>();
    for (const chain of this.chains) {
      const { awaited, polled } = chain;
      if (!awaited) continue;
      const address = routineOf(chain);
      const key = `${address} ${awaited}`;
      all.set(key, { address, awaited, cycles: polled + (all.get(key)?.cycles ?? 0) });
    }
    return [...all.values()].sort((a, b) => b.cycles - a.cycles);
  }

  /** Adds a stretch of the past. */
  *measure(inquiry: Inquiry, stretch: Stretch): Task<void> {
    yield* measureSpans(inquiry, stretch, yield* findWaits(inquiry, stretch), (span) => this.charge(span));
  }

  private charge(span: Span): void {
    const { entries, waited, stopped } = span;
    const awaited = span.awaited === 'stop' ? undefined : span.awaited;
    const key = `${entries.join()} ${awaited}`;
    const chain = this.byKey.get(key) ?? { entries, awaited, own: 0, waited: 0, stopped: 0, polled: 0 };
    this.byKey.set(key, chain);
    const routine = routineOf(span);
    if (span.isCall && routine !== null) this.calls.set(routine, (this.calls.get(routine) ?? 0) + 1);
    if (awaited) return void (chain.polled += lengthOf(span));
    chain.own += lengthOf(span) - waited - stopped;
    chain.waited += waited;
    chain.stopped += stopped;
  }
}
