import type { Machine } from '../machine/machine.ts';
import type { Traps } from './traps.ts';

/** Intervals are in emulated milliseconds, and null until the clock has ticked twice. */
export interface ClockReading {
  readonly name: string;
  readonly address: number;
  readonly count: number;
  readonly lastMs: number | null;
  readonly minMs: number | null;
  readonly medianMs: number | null;
  readonly maxMs: number | null;
}

/** The intervals between a clock's ticks, in cycles. */
class Intervals {
  ticks = 0;
  last?: number;
  private lastTick = 0;
  /** How often each length occurred, which stays small however long the clock runs. */
  private readonly histogram = new Map<number, number>();

  tick(cycle: number): void {
    if (this.ticks++ > 0) {
      this.last = cycle - this.lastTick;
      this.histogram.set(this.last, (this.histogram.get(this.last) ?? 0) + 1);
    }
    this.lastTick = cycle;
  }

  spread(): { min?: number; median?: number; max?: number } {
    if (this.ticks < 2) return {};
    const sorted = [...this.histogram].sort(([a], [b]) => a - b);
    const ranked = (rank: number) => sorted[sorted.findIndex(([, count]) => (rank -= count) < 0)][0];
    const lastRank = this.ticks - 2;
    const median = (ranked(Math.floor(lastRank / 2)) + ranked(Math.ceil(lastRank / 2))) / 2;
    return { min: ranked(0), median, max: ranked(lastRank) };
  }
}

interface Clock {
  readonly address: number;
  readonly remove: () => void;
  intervals: Intervals;
}

/** A clock ticks whenever the CPU arrives at its address. The guest cannot tell that it is measured. */
export class Clocks {
  private readonly byName = new Map<string, Clock>();

  constructor(
    private readonly machine: Machine,
    private readonly traps: Traps,
  ) {}

  /** Replaces any clock of the same name. */
  add(name: string, address: number): void {
    this.byName.get(name)?.remove();
    const remove = this.traps.add(address, () => void clock.intervals.tick(this.machine.cycle));
    const clock: Clock = { address, remove, intervals: new Intervals() };
    this.byName.set(name, clock);
  }

  reset(): void {
    for (const clock of this.byName.values()) clock.intervals = new Intervals();
  }

  readings(): ClockReading[] {
    const ms = (cycles?: number) =>
      cycles === undefined ? null : (cycles * 1000) / this.machine.cyclesPerSecond;
    return [...this.byName].map(([name, { address, intervals }]) => {
      const { min, median, max } = intervals.spread();
      const spread = { minMs: ms(min), medianMs: ms(median), maxMs: ms(max) };
      return { name, address, count: intervals.ticks, lastMs: ms(intervals.last), ...spread };
    });
  }
}
