/** The ways of going back. Each searches the past, and then takes the session to the moment that it found. */
import { isDeepStrictEqual } from 'node:util';
import type { Machine } from '../../machine/machine.ts';
import { frameCycles } from '../../machine/time.ts';
import type { PastSearch } from '../history/search.ts';
import type { Stretch } from '../history/stamped.ts';
import { AT_START, DONE, INTERRUPTED, isBreak, type StopEvent } from '../stops/stop-event.ts';
import type { Target } from '../target.ts';
import type { Runner } from './runner.ts';
import { instructionAfter, isSupervisorEntry } from './stepping.ts';
import { Abandoned, type Task } from './task.ts';

/** In cycles. Going through a window an instruction at a time is slow, so the first is short. */
const FIRST_WINDOW = 2000;
const WINDOW_GROWTH = 8;
const WIDEST_WINDOW = 300_000;
/** In cycles. A watch may hear of a bitplane's fetch as late as the end of its line, and sooner if a run is cut there. */
const LATEST_NOTICE = 1000;
const JUMP_TO_A5 = 0x4ed5;

interface Search<Sample> {
  sample(machine: Machine): Sample;
  /** Is shown the samples of earlier and earlier moments. */
  accepts(sample: Sample): boolean;
  /** From this moment up to those already shown, none would be accepted. */
  skips?(machine: Machine): boolean;
}

function* showProgress(runner: Runner, frame: number): Task<void> {
  runner.searching = frame;
  try {
    yield;
  } finally {
    runner.searching = undefined;
  }
}

/**
 * Goes through the moments at which `step` would have stopped, the latest first. With `mayMove`, the first windows
 * are searched on the session's own machine, so the caller has to move it at once.
 */
function* findMoment<Sample>(
  target: Target,
  search: Search<Sample>,
  mayMove = false,
): Task<{ cycle: number; stop: StopEvent }> {
  const { history, runner } = target;
  const { start } = history;
  const now = target.machine.cycle;
  let borrowed = mayMove ? history.borrowMachine() : undefined;
  for (let to = now, width = FIRST_WINDOW; ; width = Math.min(width * WINDOW_GROWTH, WIDEST_WINDOW)) {
    const scout = borrowed ?? history.scout;
    const { machine } = scout;
    const isFirst = to - width <= start.cycle;
    scout.seek(Math.max(to - width, start.cycle));
    const from = machine.cycle;
    const moments = isFirst ? [{ cycle: from, sample: search.sample(machine) }] : [];
    for (const end = search.skips?.(machine) ? from : to; machine.cycle < end;) {
      const { waiting } = machine;
      scout.run({ instructions: 1, untilCycle: to });
      scout.applyInput();
      if (!(waiting && machine.waiting))
        moments.push({ cycle: machine.cycle, sample: search.sample(machine) });
    }
    const found = moments.findLast(({ cycle, sample }) => cycle < now && search.accepts(sample));
    if (found) return { cycle: found.cycle, stop: DONE };
    if (isFirst) return { cycle: start.cycle, stop: AT_START };
    to = from;
    if (width < WIDEST_WINDOW) continue;
    const { frame } = machine;
    if (borrowed) history.moveTo(now);
    borrowed = undefined;
    yield* showProgress(runner, frame);
    if (runner.interrupted) return { cycle: target.machine.cycle, stop: INTERRUPTED };
  }
}

export function* stepBack(target: Target, count: number): Task<StopEvent> {
  if (count === 0) return DONE;
  const search = { sample: () => undefined, accepts: () => --count === 0 };
  const { cycle, stop } = yield* findMoment(target, search, true);
  target.history.moveTo(cycle);
  return stop;
}

/** `next` passes over a call of Supervisor() that has just jumped to the instruction after it, and so does `rnext`. */
function ownCalls({ machine, history: { scout, start }, pc }: Target) {
  const { calls } = machine.probes;
  const depth = calls.findIndex(({ site, vector }) => vector === 0 && instructionAfter(machine, site) === pc);
  if (depth < 0 || !isSupervisorEntry(machine)) return calls;
  scout.seek(Math.max(start.cycle, machine.cycle - FIRST_WINDOW));
  let opcode = 0;
  while (scout.machine.cycle < machine.cycle) {
    opcode = scout.machine.peek(scout.machine.register('pc'), 2);
    scout.run({ instructions: 1, untilCycle: machine.cycle });
    scout.applyInput();
  }
  return opcode === JUMP_TO_A5 ? calls.slice(depth + 1) : calls;
}

/**
 * To the last instruction of this routine or of one that called it, unless something on the way stops it. With
 * `entersCalls` only exceptions are passed over, and an access is undone as in `runBack`.
 */
export function* stepBackOver(target: Target, { entersCalls = false } = {}): Task<StopEvent> {
  const { machine } = target;
  const own = new Set(ownCalls(target).map(({ serial }) => serial));
  const otherCall = ({ probes }: Machine) =>
    probes.calls.findLast(({ serial, vector }) => !own.has(serial) && !(entersCalls && vector === 0))?.serial;
  const here = machine.register('pc');
  let passing: number | undefined;
  const { cycle, stop } = yield* findMoment(target, {
    sample: (past) => ({ call: otherCall(past), pc: past.register('pc') }),
    accepts({ call, pc }) {
      // An interrupt comes back to the instruction that it put off.
      const wasInterrupted = passing !== undefined && pc === here;
      passing = call;
      return call === undefined && !wasInterrupted;
    },
    skips: (past) => passing !== undefined && otherCall(past) === passing,
  });
  return (yield* runBack(target, cycle, entersCalls)) ?? stop;
}

/** The last stop in the rest of the stretch that the session has been taken to the start of. */
function lastStopUpTo({ machine, runner }: Target, to: number, counts: (stop: StopEvent) => boolean) {
  let last: { cycle: number; stop: StopEvent } | undefined;
  for (let going = true; going && machine.cycle < to;) {
    const task = runner.run({ untilCycle: to });
    let result = task.next();
    while (!result.done) result = task.next();
    going = isBreak(result.value);
    if (going && counts(result.value)) last = { cycle: machine.cycle, stop: result.value };
  }
  return last;
}

/** From one moment back to another, cut wherever something was loaded or unloaded, since breakpoints may then move. */
function erasBetween({ loads }: Target, from: number, to: number): Stretch[] {
  const starts = [from, ...loads.changes.filter((cycle) => cycle > from && cycle < to)];
  return starts.map((start, index) => ({ from: start, to: starts.at(index + 1) ?? to })).reverse();
}

function searchForStops({ history, runner, loads, breakpoints }: Target, era: Stretch): PastSearch {
  // What is loaded at the very end can meet a breakpoint there.
  const [during, atEnd] = [era.from, era.to].map((cycle) => loads.asAt(cycle, () => breakpoints.sought));
  const sought = during && atEnd && (isDeepStrictEqual(during, atEnd) ? during : [...during, ...atEnd]);
  function* giveWay(): Task<void> {
    const { frame } = history.scout.machine;
    yield* showProgress(runner, frame);
    if (runner.interrupted) throw new Abandoned(frame);
  }
  return history.search(era, { sought: () => sought, scout: () => ({ replay: history.scout, giveWay }) });
}

function* nextUnlessAbandoned(search: PastSearch): Task<Stretch | undefined> {
  try {
    return yield* search.next();
  } catch (error) {
    if (error instanceof Abandoned) return undefined;
    throw error;
  }
}

/**
 * To the last place at which running forwards would have stopped, or else to `earliest`. With `undoesAccess`, a
 * watchpoint stops before the instruction that set it off, which may be the one that has just run.
 */
function* runBack(target: Target, earliest: number, undoesAccess = false): Task<StopEvent | undefined> {
  const { machine, history, runner } = target;
  const now = machine.cycle;
  const undoes = ({ reason }: StopEvent) => undoesAccess && reason === 'watchpoint';
  for (const era of erasBetween(target, earliest, now)) {
    const search = searchForStops(target, era);
    for (let stretch; !runner.interrupted && (stretch = yield* nextUnlessAbandoned(search));) {
      const { from } = stretch;
      const to = Math.min(now, stretch.to + LATEST_NOTICE);
      const counts = (stop: StopEvent) => machine.cycle < to || (to === now && undoes(stop));
      history.moveTo(from, false);
      const found = target.breakpoints.unnoticed(() => lastStopUpTo(target, to, counts));
      if (found) {
        history.moveTo(found.cycle);
        if (undoes(found.stop)) yield* stepBack(target, 1);
        return found.stop;
      }
      if (from > earliest) yield* showProgress(runner, machine.frame);
    }
    if (!runner.interrupted) continue;
    history.moveTo(search.searchedFrom);
    return INTERRUPTED;
  }
  history.moveTo(earliest);
  return undefined;
}

export function* continueBack(target: Target, undoesAccess = false): Task<StopEvent> {
  return (yield* runBack(target, target.history.start.cycle, undoesAccess)) ?? AT_START;
}

/** To where that frame began. */
export function rewind({ machine, history }: Target, count: number): StopEvent {
  const { scout, start } = history;
  const untilFrame = machine.frame - count;
  scout.seek(Math.max(start.cycle, machine.cycle - (count + 1) * frameCycles(machine)));
  while (scout.machine.frame < untilFrame) scout.run({ untilFrame });
  history.moveTo(scout.machine.cycle);
  return untilFrame < start.frame ? AT_START : DONE;
}

/** Something keeps a record of what it sees as the machine runs, also over old ground. */
const isListenedTo = ({ clocks, fills, breakpoints }: Target) =>
  clocks.size > 0 ||
  fills.contour !== undefined ||
  breakpoints.all.some(({ enabled, trigger }) => enabled && trigger?.noun === 'log');

/** In either direction, past every breakpoint. */
export function* seek(target: Target, cycle: number): Task<StopEvent> {
  const { machine, history, runner } = target;
  if (cycle < machine.cycle) {
    history.moveTo(Math.max(cycle, history.start.cycle));
    return cycle < history.start.cycle ? AT_START : DONE;
  }
  const nearby = Math.min(cycle, history.present.cycle) - frameCycles(machine);
  if (nearby > machine.cycle && !isListenedTo(target)) history.moveTo(nearby);
  while (machine.cycle < cycle) {
    const stop = yield* runner.run({ untilCycle: cycle });
    if (!isBreak(stop)) return stop;
  }
  return DONE;
}
