/** Traces a short stretch of the past and keeps it whole, in memory that another thread can read. */
import { oncePer } from '../../base/once.ts';
import type { Input } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import type { TraceCopy } from '../../machine/trace.ts';
import type { Errand } from '../../target/history/errands.ts';
import type { Replay } from '../../target/history/replay.ts';
import type { Stretch } from '../../target/history/stamped.ts';
import { blitterWords } from '../blitter.ts';
import { followOn, USUAL_ACCESSES } from '../tracing/follow.ts';

export interface Moment {
  readonly cycle: number;
  readonly frame: number;
}

export interface HostAct extends Moment {
  readonly input: Input;
  /** Where the CPU stood, and the instruction that had called that routine. */
  readonly stoodAt: number;
  readonly site?: number;
}

/** The tape begins at about `from`, and no sooner than `earliest`. */
export interface TapeOrder extends Stretch {
  readonly earliest: number;
  /** In frames, of the snapshots that are left on the way there for the next tapes. */
  readonly spacing?: number;
}

/** It is good until the next one is made on the same machine. */
export interface Tape {
  readonly from: number;
  /** In which it begins. */
  readonly frame: number;
  /** The blitter's registers at the start. */
  readonly blitter: Uint16Array;
  readonly parts: readonly (HostAct | { readonly trace: TraceCopy; readonly frame: number })[];
}

const REEL_CELLS = 1 << 20;

/** Memory that is used again and again, since traces come too fast for the garbage collector. */
const reelsOf = oncePer<Machine, Int32Array[]>(() => []);

/** Gives a function that copies cells to the reels, from the start of the first on. */
function winder(reels: Int32Array[]): (cells: Int32Array) => Int32Array {
  let reel = 0;
  let used = 0;
  return (cells) => {
    for (; reel < reels.length && used + cells.length > reels[reel].length; reel++) used = 0;
    reels[reel] ??= new Int32Array(new SharedArrayBuffer(Math.max(cells.byteLength, 4 * REEL_CELLS)));
    const copy = reels[reel].subarray(used, (used += cells.length));
    copy.set(cells);
    return copy;
  };
}

/** Goes to a moment at which no blit is under way, so that all are seen whole. */
function seekBetweenBlits(replay: Replay, { from, to, earliest, spacing }: TapeOrder): void {
  const { machine } = replay;
  for (let tried = from; ; tried -= to - tried) {
    replay.seek(Math.max(tried, earliest), false, spacing);
    if (tried <= earliest) return;
    while (machine.chips.isBlitting && machine.cycle < to) {
      replay.run({ instructions: 1, untilCycle: to });
      replay.applyInput();
    }
    if (machine.cycle < to) return;
  }
}

export const taping: Errand<TapeOrder, Tape> = {
  name: 'taping',
  *run(replayer, order, begun) {
    const { machine } = replayer.replay;
    seekBetweenBlits(replayer.replay, order);
    const start = { from: machine.cycle, frame: machine.frame, blitter: blitterWords(machine.chips) };
    begun(start.from);
    const keep = winder(reelsOf(machine));
    const parts: Tape['parts'][number][] = [];
    let { frame } = machine;
    let place: Omit<HostAct, 'input'> | undefined;
    yield* followOn(replayer, order.to, {
      sees: USUAL_ACCESSES,
      read(trace) {
        parts.push({ trace: trace.copy(keep), frame });
        frame = machine.frame;
        place = undefined;
      },
      input(input) {
        const { cycle } = machine;
        place ??= { cycle, frame, stoodAt: machine.register('pc'), site: machine.probes.calls.at(0)?.site };
        parts.push({ ...place, input });
      },
    });
    return { ...start, parts };
  },
};
