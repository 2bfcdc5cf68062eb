/** The frames whose work did not fit, and what was different in them. */
import { countKeysUpTo } from '../../base/sorted.ts';
import type { History } from '../../target/history/history.ts';
import type { Stretch } from '../../target/history/stamped.ts';
import type { Names } from '../../target/names/names.ts';
import type { Task } from '../../target/running/task.ts';
import type { Inquiry } from '../inquiry.ts';
import { describeActivity } from './activities.ts';
import { frameStarts, LINE_CYCLES } from './raster.ts';
import { lengthOf, measureSpans, overlap, routineOf } from './spans.ts';
import { findWaits, type Wait } from './waits.ts';

export interface FrameLoad extends Stretch {
  readonly frame: number;
  /** The cycles in which the program was not waiting for its next frame. */
  readonly busy: number;
  readonly overran: boolean;
  readonly beginsOverrun: boolean;
}

/** Work that went on for longer than a frame. */
export interface Overrun extends Stretch {
  readonly firstFrame: number;
  readonly lastFrame: number;
}

export interface Survey {
  readonly frames: readonly FrameLoad[];
  readonly overruns: readonly Overrun[];
  readonly waits: readonly Wait[];
  /** The waits by which the program keeps its pace. */
  readonly rests: readonly Wait[];
}

/** A music player waits for less than this between two writes, and that is part of its work. */
const SHORTEST_REST = 16 * LINE_CYCLES;

/** Those in a loop that is seen to wait for long, or else in the one that waits most. */
function restsAmong(waits: readonly Wait[]): Wait[] {
  const candidates = waits.filter(({ awaited }) => awaited !== 'blitter');
  const loops = new Set(candidates.filter((wait) => lengthOf(wait) >= SHORTEST_REST).map(({ pc }) => pc));
  const totals = new Map<number, number>();
  for (const wait of candidates) totals.set(wait.pc, (totals.get(wait.pc) ?? 0) + lengthOf(wait));
  const most = [...totals.values()].reduce((a, b) => Math.max(a, b), 0);
  return candidates.filter(({ pc }) => loops.has(pc) || totals.get(pc) === most);
}

/** The frames must be whole ones of the history. */
export function* survey(inquiry: Inquiry, history: History, first: number, last: number): Task<Survey> {
  const starts = frameStarts(inquiry, history, first, last + 1).map(({ cycle }) => cycle);
  const whole = { from: starts[0], to: starts[starts.length - 1] };
  const waits = yield* findWaits(inquiry, whole);
  const rests = restsAmong(waits);
  const frameAt = (cycle: number) =>
    first + Math.max(0, countKeysUpTo(starts.length - 1, (index) => starts[index], cycle) - 1);
  const overruns = [...rests, { from: whole.to }]
    .map(({ from }, index) => ({ from: index > 0 ? rests[index - 1].to : whole.from, to: from }))
    .filter((work) => lengthOf(work) > lengthOf(whole) / (last + 1 - first))
    .map((work) => ({ ...work, firstFrame: frameAt(work.from), lastFrame: frameAt(work.to - 1) }));
  const frames = starts.slice(1).map((to, index) => ({
    frame: first + index,
    from: starts[index],
    to,
    busy: to - starts[index],
    overran: false,
    beginsOverrun: false,
  }));
  const framesOf = ({ from, to }: Stretch) =>
    frames.slice(frameAt(from) - first, frameAt(to - 1) - first + 1);
  for (const rest of rests) for (const frame of framesOf(rest)) frame.busy -= overlap(rest, frame);
  for (const frame of overruns.flatMap(framesOf)) frame.overran = true;
  for (const { firstFrame } of overruns) frames[firstFrame - first].beginsOverrun = true;
  return { frames, overruns, waits, rests };
}

/** What a routine itself took: its work with its waits for the bus, or else its waiting for the blitter. */
export type Effort = {
  readonly routine: number | null;
  readonly isBlitterWait: boolean;
  cycles: number;
  calls: number;
};

export type Difference = Effort & { readonly usualCycles: number; readonly usualCalls: number };

export const describeEffort = (names: Names, { routine, isBlitterWait }: Effort) =>
  describeActivity(names, { routine, awaited: isBlitterWait ? 'blitter' : undefined });

/** The mean of the stretches. */
function* effortsIn(
  inquiry: Inquiry,
  { waits }: Survey,
  stretches: readonly Stretch[],
): Task<Map<string, Effort>> {
  const efforts = new Map<string, Effort>();
  const effortOf = (routine: number | null, isBlitterWait: boolean) => {
    const key = `${routine} ${isBlitterWait}`;
    const effort = efforts.get(key) ?? { routine, isBlitterWait, cycles: 0, calls: 0 };
    efforts.set(key, effort);
    return effort;
  };
  for (const stretch of stretches) {
    yield* measureSpans(inquiry, stretch, waits, (span) => {
      if (span.isCall) effortOf(routineOf(span), false).calls += 1 / stretches.length;
      if (span.awaited && span.awaited !== 'blitter') return;
      effortOf(routineOf(span), span.awaited === 'blitter').cycles += lengthOf(span) / stretches.length;
    });
  }
  return efforts;
}

const USUAL_SAMPLES = 3;

const middleOf = <Item>(items: readonly Item[], size: (item: Item) => number, count: number) =>
  items
    .toSorted((a, b) => size(a) - size(b))
    .slice(Math.max(0, (items.length - count) >> 1))
    .slice(0, count);

/** Frames of middling load, or none if nearly all overran. */
export function usualFrames({ frames }: Survey): FrameLoad[] {
  const calm = frames.filter(({ overran }) => !overran);
  return calm.length < frames.length / 10 ? [] : middleOf(calm, ({ busy }) => busy, USUAL_SAMPLES);
}

/**
 * For each of the overruns, the routines that took longer than in a frame that fitted, the greatest difference first.
 * Where no frame fits there is nothing to take away, so these are the dearest routines.
 */
export function* differences(
  inquiry: Inquiry,
  found: Survey,
  overruns: readonly Overrun[],
): Task<Difference[][]> {
  const usual = yield* effortsIn(inquiry, found, overruns.length > 0 ? usualFrames(found) : []);
  const extra = ({ cycles, usualCycles }: Difference) => cycles - usualCycles;
  const all = [];
  for (const overrun of overruns) {
    const efforts = yield* effortsIn(inquiry, found, [overrun]);
    const compared = Array.from(efforts, ([key, effort]) => ({
      ...effort,
      usualCycles: Math.round(usual.get(key)?.cycles ?? 0),
      usualCalls: Math.round(usual.get(key)?.calls ?? 0),
    }));
    all.push(compared.filter((each) => extra(each) >= LINE_CYCLES).sort((a, b) => extra(b) - extra(a)));
  }
  return all;
}
