/** The record of one clock's ticks. It stays the same size however long the clock runs. Times are in CPU cycles. */

/** Beyond this many different lengths, near ones are counted together. */
const MAX_LENGTHS = 4096;
/** The rate and the next tick go by this many intervals, so they follow a change of pace. */
const RECENT = 15;

function median(sorted: readonly (readonly [length: number, count: number])[]): number {
  const lastRank = sorted.reduce((sum, [, count]) => sum + count, -1);
  const ranked = (rank: number) => sorted[sorted.findIndex(([, count]) => (rank -= count) < 0)][0];
  return (ranked(Math.floor(lastRank / 2)) + ranked(Math.ceil(lastRank / 2))) / 2;
}

const byLength = (counts: Iterable<readonly [number, number]>) => [...counts].sort(([a], [b]) => a - b);

export class Intervals {
  ticks = 0;
  private lastTick = 0;
  private min = Infinity;
  private max = 0;
  private readonly recent: number[] = [];
  /** How often each length occurred. */
  private histogram = new Map<number, number>();
  /** What the histogram keeps of a length. 53 is all. */
  private significantBits = 53;

  tick(cycle: number): void {
    const length = cycle - this.lastTick;
    this.lastTick = cycle;
    if (this.ticks++ === 0) return;
    this.min = Math.min(this.min, length);
    this.max = Math.max(this.max, length);
    if (this.recent.push(length) > RECENT) this.recent.shift();
    this.count(length, 1);
    while (this.histogram.size > MAX_LENGTHS) this.coarsen();
  }

  /** Nothing, until there are two ticks. `next` is negative when the tick is overdue, and `period` then grows. */
  figures(now: number) {
    const { recent, min, max } = this;
    if (recent.length === 0) return undefined;
    const waited = now - this.lastTick;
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
