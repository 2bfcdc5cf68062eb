/** Makes samples of Paula's output, which is a staircase, by adding up the response to each of its steps. */
import { SAMPLE_RATE } from '../../chipset/sound.ts';
import type * as Core from '../core.ts';
import { PHASES, stepTables, TAPS } from './step-response.ts';

type Steps = Pick<typeof Core, 'mixer' | 'stepSlots' | 'stepLevels' | 'stepsLit'>;

const tablesMade = new Map<boolean, readonly Float32Array[]>();

/** One loudspeaker. */
class Side {
  private level = 0;
  /** For the samples to come, the changes of level, and what the responses add to that. */
  private rises = new Float64Array(TAPS);
  private ripples = new Float64Array(TAPS);
  private sampledLevel = 0;

  makeRoom(samples: number): void {
    if (this.ripples.length > samples + TAPS) return;
    const grown = (old: Float64Array) => {
      const larger = new Float64Array(2 * (samples + TAPS));
      larger.set(old);
      return larger;
    };
    this.rises = grown(this.rises);
    this.ripples = grown(this.ripples);
  }

  stepTo(level: number, sample: number, table: Float32Array, row: number): void {
    const { ripples } = this;
    const rise = level - this.level;
    if (rise === 0) return;
    this.level = level;
    this.rises[sample] += rise;
    for (let tap = 0; tap < TAPS; tap++) ripples[sample + tap] += rise * table[row + tap];
  }

  /** Into every other place of `stereo`. */
  takeSamples(stereo: Int16Array, first: number): void {
    const { rises, ripples } = this;
    const count = stereo.length / 2;
    for (let sample = 0; sample < count; sample++) {
      this.sampledLevel += rises[sample];
      const value = Math.round(this.sampledLevel + ripples[sample]);
      stereo[2 * sample + first] = Math.max(-0x8000, Math.min(0x7fff, value));
    }
    for (const coming of [rises, ripples]) coming.copyWithin(0, count).fill(0, -count || coming.length);
  }
}

export class Resampler {
  private readonly tables: readonly Float32Array[];
  private readonly sides = [new Side(), new Side()];
  /** The time since the last sample, in units of which a slot has `SAMPLE_RATE` and a sample has `slotsPerSecond`. */
  private leftOver = 0;

  constructor(isFiltered: boolean) {
    this.tables = tablesMade.get(isFiltered) ?? stepTables(isFiltered);
    tablesMade.set(isFiltered, this.tables);
  }

  /** Left and right by turns. */
  samplesOf({ mixer, stepSlots, stepLevels, stepsLit }: Steps, slotsPerSecond: number): Int16Array {
    const [left, right] = this.sides;
    const end = this.leftOver + mixer.slots * SAMPLE_RATE;
    const count = Math.floor(end / slotsPerSecond);
    for (const side of this.sides) side.makeRoom(count);
    for (let step = 0; step < mixer.steps; step++) {
      const tick = Math.floor(((this.leftOver + stepSlots[step] * SAMPLE_RATE) * PHASES) / slotsPerSecond);
      const sample = Math.floor(tick / PHASES);
      const row = (PHASES - 1 - (tick % PHASES)) * TAPS;
      const table = this.tables[stepsLit[step]];
      left.stepTo(stepLevels[2 * step], sample, table, row);
      right.stepTo(stepLevels[2 * step + 1], sample, table, row);
    }
    this.leftOver = end % slotsPerSecond;
    const stereo = new Int16Array(2 * count);
    this.sides.forEach((side, first) => side.takeSamples(stereo, first));
    return stereo;
  }
}
