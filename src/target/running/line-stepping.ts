/** Running to the next source line. */
import { UserError } from '../../base/errors.ts';
import { sameLine, type LineSpan } from '../source/map.ts';
import { currentLine } from '../source/places.ts';
import { DONE, type StopEvent } from '../stops/stop-event.ts';
import type { Target } from '../target.ts';
import { callingLine, scopesAt } from '../variables/debug-info.ts';
import { stepBackOver } from './backwards.ts';
import { stepOver } from './stepping.ts';
import type { Task } from './task.ts';

/** As seen from the routine where the program now stands, a line of a call that was inlined is part of the calling line. */
function linesSeenFrom(target: Target, from?: LineSpan): (span: LineSpan) => LineSpan {
  const own = scopesAt(target, target.pc, from).map(({ routine }) => routine);
  return (span) => {
    const routines = scopesAt(target, span.start, span).map(({ routine }) => routine);
    const call =
      routines.at(-1) === own.at(-1) ? routines.findLast((each) => !own.includes(each)) : undefined;
    return call ? { ...span, ...callingLine(target, call) } : span;
  };
}

/** With `into`, it stops in the macros that the line calls too, and in the routines that have source lines. */
function* stepLine(target: Target, from: LineSpan | undefined, into: boolean): Task<StopEvent> {
  const { lines } = target;
  const hasLine = () => lines.codeAt(target.pc).length > 0;
  const starting = () => lines.codeAt(target.pc).filter(({ start }) => start === target.pc);
  const depth = from?.depth ?? Infinity;

  const seen = linesSeenFrom(target, from);

  const inner = into && starting().find((span) => span.depth > depth || seen(span) !== span);
  if (inner) return { ...DONE, span: inner };

  const callers = lines.codeAt(target.pc).filter((span) => span.depth < depth);
  const isNew = (span: LineSpan) => !callers.includes(span) && !sameLine(span, from);
  for (;;) {
    const stop = yield* stepOver(target, () => into && hasLine());
    if (stop !== DONE) return stop;
    if (from && !hasLine()) return DONE;
    // A line that loops to its own start might never end. A macro that does so is waiting for something.
    if (from && starting().at(-1) === from) return { ...DONE, span: from };
    const span = starting()
      .map((span) => (into && !isNew(seen(span)) ? span : seen(span)))
      .find((span) => isNew(span) && (into || span.depth <= depth));
    if (span) return { ...DONE, span };
  }
}

export function* stepLines(target: Target, from: LineSpan | undefined, count: number, into: boolean) {
  if (target.lines.isEmpty) throw new UserError('the program has no source lines');
  let stop: StopEvent = { ...DONE, span: from };
  for (let i = 0; i < count && stop.reason === 'done'; i++) stop = yield* stepLine(target, stop.span, into);
  return stop;
}

/** To the start of this line if it has begun, and else to that of the line which ran before. */
export function* stepLineBack(target: Target): Task<StopEvent> {
  const { lines } = target;
  const depth = currentLine(target)?.depth ?? Infinity;
  const seen = linesSeenFrom(target, currentLine(target));
  for (;;) {
    const stop = yield* stepBackOver(target);
    const spans = lines.codeAt(target.pc);
    if (stop !== DONE || spans.length === 0) return stop;
    const span = spans.find((each) => each.start === target.pc && each.depth <= depth);
    const line = span && seen(span);
    // An inlined call has several lines, and only its first begins the calling line.
    const before = line !== span ? lines.codeAt(target.pc - 1).at(0) : undefined;
    if (line && !(before && sameLine(line, seen(before)))) return { ...DONE, span: line };
    yield;
  }
}
