/** Cuts the CPU's time at every call, return and wait. Nothing is sampled: every cycle is in a span. */
import { TURNS } from '../../machine/happenings.ts';
import type { Machine } from '../../machine/machine.ts';
import { Note } from '../../signals/notes.ts';
import type { Stretch } from '../../target/history/stamped.ts';
import type { Task } from '../../target/running/task.ts';
import { isInterrupt } from '../../target/stops/vectors.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Awaited, Wait } from './waits.ts';

export interface Span extends Stretch {
  /** The routines, outermost first, and none at the top level. An interrupt begins a chain of its own. */
  readonly entries: readonly number[];
  /** It begins with the call of its innermost routine. */
  readonly isCall: boolean;
  /** Unset for work. */
  readonly awaited?: Awaited;
  /** The cycles spent waiting for the bus, and in STOP. */
  readonly waited: number;
  readonly stopped: number;
}

export const lengthOf = ({ from, to }: Stretch) => to - from;
export const overlap = (a: Stretch, b: Stretch) =>
  Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from));

/** Null for the code that no call led to. */
export const routineOf = ({ entries }: Pick<Span, 'entries'>) => entries.at(-1) ?? null;

function chainOn({ probes: { calls } }: Machine): number[] {
  const interrupt = calls.findIndex(({ vector }) => isInterrupt(vector));
  return calls
    .slice(0, interrupt < 0 ? undefined : interrupt + 1)
    .map(({ entry }) => entry)
    .reverse();
}

/** Gives `take` the spans in order. They are also cut at the first moment from each of `cuts` on. */
export function* measureSpans(
  inquiry: Inquiry,
  stretch: Stretch,
  waits: readonly Wait[],
  take: (span: Span) => void,
  cuts: readonly number[] = [],
): Task<void> {
  const { machine, replay } = inquiry;
  const { probes } = machine;
  inquiry.arm();
  replay.seek(stretch.from);
  let open = { from: machine.cycle, entries: chainOn(machine), isCall: false };
  let awaited: Awaited | undefined;
  const cut = (isCall = false) => {
    const { from, entries } = open;
    const to = machine.cycle;
    const { waited, stopped } = probes.takeTiming();
    if (to > from) take({ from, to, entries, isCall: open.isCall, awaited, waited, stopped });
    open = { from: to, entries: chainOn(machine), isCall: isCall || (to === from && open.isCall) };
  };
  const changes = [
    ...waits
      .filter((wait) => overlap(wait, stretch) > 0)
      .flatMap(({ from, to, awaited }) => [
        { at: from, next: () => awaited },
        { at: to, next: () => undefined },
      ]),
    ...[...cuts, stretch.to].map((at) => ({ at, next: () => awaited })),
  ].sort((a, b) => a.at - b.at);
  inquiry.arm((traps) => [traps.listen(TURNS, ({ kind }) => void cut(kind !== Note.Return))]);
  probes.setTiming(true);
  probes.takeTiming();
  try {
    for (const { at, next } of changes) {
      yield* inquiry.runTo(Math.min(at, stretch.to));
      cut();
      awaited = next();
    }
  } finally {
    probes.setTiming(false);
    inquiry.arm();
  }
}
