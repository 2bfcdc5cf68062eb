/** The record of one clock's ticks. It stays within a fixed size however long the clock runs. Times are in CPU cycles. */

/** Beyond this many different lengths, near ones are counted together. */
const MAX_LENGTHS = 4096;
/** The rate and the next tick go by this many intervals, so they follow a change of pace. */
const RECENT = 15;
/** So many ticks at least can be taken back. Beyond them the clock starts afresh. */
const KEPT_TICKS = 1 << 18;

function median(sorted: readonly (readonly [length: number, count: number])[]): number {
  const lastRank = sorted.reduce((sum, [, count]) => sum + count, -1);
  const ranked = (rank: number) => sorted[sorted.findIndex(([, count]) => (rank -= count) < 0)][0];
  return (ranked(Math.floor(lastRank / 2)) + ranked(Math.ceil(lastRank / 2))) / 2;
}

const byLength = (counts: Iterable<readonly [number, number]>) => [...counts].sort(([a], [b]) => a - b);

export class Intervals {
  ticks = 0;
  /** When the latest ticks came. */
  readonly times: number[] = [];
  private min = Infinity;
  private max = 0;
  /** Of the intervals that are no longer in `times`. */
  private older = { min: Infinity, max: 0 };
  /** How often each length occurred. */
  private histogram = new Map<number, number>();
  /** What the histogram keeps of a length. 53 is all. */
  private significantBits = 53;

  tick(cycle: number): void {
    const { times } = this;
    const length = cycle - times[times.length - 1];
    if (times.push(cycle) > 2 * KEPT_TICKS) {
      this.older = this.extremesUpTo(KEPT_TICKS);
      times.splice(0, KEPT_TICKS);
    }
    if (this.ticks++ === 0) return;
    this.min = Math.min(this.min, length);
    this.max = Math.max(this.max, length);
    this.count(length, 1);
    while (this.histogram.size > MAX_LENGTHS) this.coarsen();
  }

  /** Takes back the ticks after `cycle`, which is no earlier than the first of `times`. */
  goBackTo(cycle: number): void {
    const { times } = this;
    for (let last = times.length - 1; times[last] > cycle; last--, this.ticks--, times.pop()) {
      this.count(times[last] - times[last - 1], -1);
    }
    ({ min: this.min, max: this.max } = this.extremesUpTo(times.length - 1));
  }

  /** Nothing, until there are two ticks. `next` is negative when the tick is overdue, and `period` then grows. */
  figures(now: number) {
    const { times, min, max } = this;
    const recent = times
      .slice(-RECENT - 1)
      .flatMap((time, index, all) => (index > 0 ? time - all[index - 1] : []));
    if (recent.length === 0) return undefined;
    const waited = now - times[times.length - 1];
    const span = recent.reduce((sum, length) => sum + length) + Math.max(0, waited - recent[0]);
    return {
      last: recent[recent.length - 1],
      min,
      median: Math.max(min, Math.min(max, median(byLength(this.histogram)))),
      max,
      period: span / recent.length,
      next: median(byLength(recent.map((length) => [length, 1]))) - waited,
    };
  }

  private extremesUpTo(last: number): { min: number; max: number } {
    const { times } = this;
    let { min, max } = this.older;
    for (let index = 1; index <= last; index++) {
      min = Math.min(min, times[index] - times[index - 1]);
      max = Math.max(max, times[index] - times[index - 1]);
    }
    return { min, max };
  }

  private count(length: number, times: number): void {
    const unit = 2 ** Math.max(0, Math.ceil(Math.log2(length)) - this.significantBits);
    const rounded = Math.round(length / unit) * unit;
    this.histogram.set(rounded, (this.histogram.get(rounded) ?? 0) + times);
  }

  private coarsen(): void {
    const finer = this.histogram;
    this.histogram = new Map();
    this.significantBits = Math.min(this.significantBits, 24) - 1;
    for (const [length, times] of finer) this.count(length, times);
  }
}
