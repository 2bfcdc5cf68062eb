/** Goes back through the past, and gives only the stretches in which something that is sought may have been done. */
import type { Machine } from '../../machine/machine.ts';
import type { Deed } from '../../machine/marks.ts';
import { frameCycles } from '../../machine/time.ts';
import type { Task } from '../running/task.ts';
import { Relay, type Replayer } from './errands.ts';
import type { Recording } from './recording.ts';
import { groundsOf, scouting, type ScoutOrder, type ScoutReport, type Sought } from './scouting.ts';
import type { Stretch } from './stamped.ts';

export interface Searcher {
  /** What is still sought, up to this cycle. It is asked again and again. With no list, nothing is left out. */
  sought(upTo: number): readonly Sought[] | undefined;
  /** Its machine has no traps, and may be taken anywhere. */
  scout(): Replayer;
}

/** Each stretch that was not the answer makes the next so many times as long. */
const GROWTH = 4;
/** In cycles. The scout looks at its marks in each frame, and then so often within the frame that it has found. */
const NARROWEST = 8000;

/**
 * Traps slow a replay, and one that is sprung all the time slows it a lot. So the chapters say roughly where to look,
 * and a scout then finds the very place at full speed, by its own marks.
 */
export class PastSearch {
  /** In cycles, of the next stretch. */
  private width = NARROWEST;
  /** What is left to search. */
  private to: number;
  private readonly floor: number;
  /** In what is left, the condition of each is false after this cycle. */
  private readonly falseAfter = new Map<Sought, number>();
  private readonly relay: Relay<ScoutOrder, ScoutReport>;

  /** The machine has the marks of the chapter that is open. */
  constructor(
    private readonly recording: Recording,
    private readonly machine: Machine,
    { from, to }: Stretch,
    private readonly searcher: Searcher,
  ) {
    this.floor = Math.max(from, recording.snapshots[0].cycle);
    this.to = to;
    this.relay = new Relay(recording, scouting);
  }

  /** All after this has been given or left out. */
  get searchedFrom(): number {
    return this.to;
  }

  /** The latest that has not been given yet. */
  *next(): Task<Stretch | undefined> {
    const { machine } = this;
    for (;;) {
      const sought = this.searcher.sought(this.to);
      const isMarked = sought?.every(({ deeds }) => machine.marks.rangesOf(deeds));
      if (machine.cycle === this.to)
        for (const each of sought ?? []) this.noteFalse(each, groundsOf(each, machine), this.to);
      let stretch = this.gapUpTo(this.to, isMarked ? sought : undefined);
      if (!stretch) return undefined;
      if (stretch.to < this.to) {
        this.to = stretch.to;
        continue;
      }
      for (const step of [frameCycles(machine), NARROWEST]) {
        if (sought && isMarked && stretch.to - stretch.from > 2 * Math.max(step, this.width))
          stretch = yield* this.narrow({ ...stretch, sought, step });
      }
      this.to = stretch.from;
      if (stretch.to === stretch.from) continue;
      this.width *= GROWTH;
      return stretch;
    }
  }

  /** From a snapshot to the last moment at which something may have been done. */
  private gapUpTo(latest: number, sought?: readonly Sought[]): Stretch | undefined {
    const { recording, machine, floor } = this;
    const latestOf = (each: Sought) =>
      recording.latestDone(machine, each.deeds, Math.min(latest, this.falseAfter.get(each) ?? latest));
    const to = sought ? Math.max(-1, ...sought.map(latestOf)) : latest;
    if (to <= floor) return undefined;
    if (to < latest) return this.gapUpTo(to, sought);
    return { from: Math.max(floor, recording.snapshotAt(to - 1).cycle), to };
  }

  /** With `grounds`, its condition is false at this cycle, and has been since one of them was last done. */
  private noteFalse(sought: Sought, grounds: readonly Deed[] | undefined, cycle: number): void {
    if (grounds) this.falseAfter.set(sought, this.recording.latestDone(this.machine, grounds, cycle));
  }

  /** To the last steps in which something was done, or else to an empty stretch at its start. */
  private *narrow(wanted: ScoutOrder): Task<Stretch> {
    const orderUpTo = (to: number) => {
      const gap = wanted.step > NARROWEST ? this.gapUpTo(to, wanted.sought) : undefined;
      return gap && { ...wanted, ...gap };
    };
    const { order, result } = yield* this.relay.perform(this.searcher.scout(), wanted, orderUpTo);
    const { ends, last, grounds } = result;
    if (last === order.from)
      for (const [index, deeds] of grounds.entries()) this.noteFalse(order.sought[index], deeds, order.from);
    return { from: ends.findLast((end) => end <= last - this.width) ?? order.from, to: last };
  }
}
