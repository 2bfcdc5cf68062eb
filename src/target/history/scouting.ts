/** Replays a stretch at about full speed, to see when something was last done. Only conditions need traps. */
import type { Machine } from '../../machine/machine.ts';
import type { Deed } from '../../machine/marks.ts';
import { groundsOfFalsity, testOf, type Formula } from '../names/formula.ts';
import { Traps, WRITES } from '../stops/traps.ts';
import type { Errand } from './errands.ts';
import type { Stretch } from './stamped.ts';

export interface Sought {
  readonly deeds: readonly Deed[];
  /** A deed counts only if this holds as a trap would see it. None of them may be a read. */
  readonly condition?: Formula;
}

export interface ScoutOrder extends Stretch {
  readonly sought: readonly Sought[];
  /** In cycles. It looks so often, and at each frame. */
  readonly step: number;
}

export interface ScoutReport {
  /** The start, and the end of each step. */
  readonly ends: readonly number[];
  /** The last of those up to which something was done, or else the start. */
  readonly last: number;
  /** For each that is sought: if its condition is false at the start, the changes without which it was so before. */
  readonly grounds: readonly (Deed[] | undefined)[];
}

function setTraps(traps: Traps, { deeds, condition }: Sought, found: () => void): void {
  if (!condition) return;
  const holds = testOf(condition, traps.machine);
  const trap = () => void (holds() && found());
  for (const deed of deeds) {
    if ('length' in deed) traps.watch(deed.address, deed.length, WRITES, trap);
    else traps.add(deed.address, trap);
  }
}

const rangesOf = ({ marks }: Machine, sought: readonly Sought[]) =>
  sought.flatMap(({ deeds, condition }) => (condition ? [] : (marks.rangesOf(deeds) ?? [])));

export const groundsOf = ({ condition }: Sought, machine: Machine) =>
  condition && groundsOfFalsity(condition, machine);

export const scouting: Errand<ScoutOrder, ScoutReport> = {
  name: 'scouting',
  *run(replayer, { from, to, sought, step }, begun) {
    const { replay } = replayer;
    const { machine } = replay;
    begun(from);
    replay.seek(from);
    const grounds = sought.map((each) => groundsOf(each, machine));
    const ranges = rangesOf(machine, sought);
    const ends = [from];
    let last = from;
    let isFound: boolean;
    const traps = new Traps(machine);
    for (const each of sought) setTraps(traps, each, () => (isFound = true));
    try {
      while (machine.cycle < to) {
        const limit = { untilCycle: Math.min(to, machine.cycle + step), untilFrame: machine.frame + 1 };
        machine.marks.wipe(ranges);
        isFound = false;
        while (machine.frame < limit.untilFrame && machine.cycle < limit.untilCycle)
          traps.attend(replay.runOn(limit));
        replay.applyInput();
        ends.push(Math.min(machine.cycle, to));
        if (isFound || ranges.some((range) => machine.marks.hasAny(range))) last = ends[ends.length - 1];
        if (machine.frame === limit.untilFrame) yield* replayer.giveWay();
      }
    } finally {
      traps.clear();
    }
    return { ends, last, grounds };
  },
};
