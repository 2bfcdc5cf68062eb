/** Finds a routine's last call in the past. */
import { countKeysUpTo } from '../../base/sorted.ts';
import type { Machine } from '../../machine/machine.ts';
import { frameCycles } from '../../machine/time.ts';
import type { History } from '../../target/history/history.ts';
import { countUpTo, type Stretch } from '../../target/history/stamped.ts';
import type { Task } from '../../target/running/task.ts';
import { DONE } from '../../target/stops/stop-event.ts';
import type { Inquiry } from '../inquiry.ts';

/** Where a routine was first reached in one call, which is none at the top level. */
export interface Visit {
  readonly cycle: number;
  readonly frame: number;
  readonly serial?: number;
  /** Where it ends, if it is one lap of a loop. */
  readonly until?: number;
}

const reaching = (address: number) => [{ kind: 'reached', address } as const];

const visitAt = ({ cycle, frame, probes }: Machine): Visit => ({
  cycle,
  frame,
  serial: probes.calls.at(0)?.serial,
});

/** Serials wrap. */
const hasBegun = ({ probes }: Machine, serial: number) => ((probes.latestSerial - serial) | 0) >= 0;

/** The stretch of at most a frame in which something came about that has then held up to `known`. */
export function* onsetOf(
  inquiry: Inquiry,
  { recording: { snapshots } }: History,
  holds: (machine: Machine) => boolean,
  known: number,
): Task<Stretch> {
  const { machine, replay } = inquiry;
  inquiry.arm();
  const holdsAt = (index: number) => {
    replay.seek(snapshots[index].cycle);
    return Number(holds(machine));
  };
  const before = countKeysUpTo(countUpTo(snapshots, known), holdsAt, 0);
  replay.seek(snapshots[Math.max(0, before - 1)].cycle);
  let from = machine.cycle;
  while (machine.cycle < known && !holds(machine)) {
    from = machine.cycle;
    yield* inquiry.runTo(Math.min(known, from + frameCycles(machine)));
  }
  return { from, to: machine.cycle };
}

/** Shows `arrive` each arrival in a stretch, until it says that it has seen enough. */
function* arrivalsIn(
  inquiry: Inquiry,
  history: History,
  entry: number,
  to: number,
  arrive: (visit: Visit) => boolean,
): Task<void> {
  const { machine } = inquiry;
  inquiry.arm((traps) => [traps.add(entry, () => (arrive(visitAt(machine)) ? DONE : undefined))]);
  const isFirstEnough = machine.cycle === history.start.cycle && inquiry.traps.spring();
  if (!isFirstEnough) yield* inquiry.runTo(to);
  inquiry.arm();
}

/** A call may have gone on for an hour, so this goes forwards from where it began. */
function* firstOfCall(inquiry: Inquiry, history: History, entry: number, later: Visit): Task<Visit> {
  const { serial = 0, cycle } = later;
  const { snapshots } = history.recording;
  let { from } = yield* onsetOf(inquiry, history, (machine) => hasBegun(machine, serial), cycle);
  let first: Visit | undefined;
  for (let to; !first && from < cycle; from = to) {
    to = Math.min(cycle, snapshots.at(countUpTo(snapshots, from))?.cycle ?? cycle);
    if (!history.mayHaveDone(reaching(entry), { from, to })) continue;
    inquiry.replay.seek(from);
    yield* arrivalsIn(inquiry, history, entry, to, (visit) => {
      if (visit.serial === serial) first = visit;
      return first !== undefined;
    });
  }
  return first ?? later;
}

/** The first arrival in the last call that `wanted` accepts or, with no `wanted`, the very last arrival. */
export function* lastVisit(
  inquiry: Inquiry,
  history: History,
  entry: number,
  before: number,
  wanted?: (serial?: number) => boolean,
): Task<Visit | undefined> {
  const search = inquiry.search({ from: 0, to: before }, () => reaching(entry));
  for (let stretch; (stretch = yield* search.next());) {
    let last: Visit | undefined;
    inquiry.replay.seek(stretch.from);
    yield* arrivalsIn(inquiry, history, entry, stretch.to, (visit) => {
      if (visit.cycle < before && (wanted?.(visit.serial) ?? true)) last = visit;
      return false;
    });
    if (last && (!wanted || last.serial === undefined)) return last;
    if (last) return yield* firstOfCall(inquiry, history, entry, last);
  }
  return undefined;
}
