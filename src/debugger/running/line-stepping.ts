/** Running to the next source line. */
import { UserError } from '../../formats/errors.ts';
import type { Task } from '../language/command.ts';
import type { Session } from '../session.ts';
import { sameLine, type LineSpan } from '../source/map.ts';
import { stepOver } from './stepping.ts';
import { DONE, type StopEvent } from './stop-event.ts';

/** With `into`, it stops in the macros that the line calls too, and in the routines that have source lines. */
function* stepLine(session: Session, from: LineSpan | undefined, into: boolean): Task<StopEvent> {
  const { lines } = session;
  const hasLine = () => lines.codeAt(session.pc).length > 0;
  const starting = () => lines.codeAt(session.pc).filter(({ start }) => start === session.pc);
  const depth = from?.depth ?? Infinity;

  const inner = into && starting().find((span) => span.depth > depth);
  if (inner) return { ...DONE, span: inner };

  const callers = lines.codeAt(session.pc).filter((span) => span.depth < depth);
  const isNew = (span: LineSpan) => !callers.includes(span) && !sameLine(span, from);
  for (;;) {
    const stop = yield* stepOver(session, () => into && hasLine());
    if (stop !== DONE) return stop;
    if (from && !hasLine()) return DONE;
    // A line that loops to its own start might never end. A macro that does so is waiting for something.
    if (from && starting().at(-1) === from) return { ...DONE, span: from };
    const span = starting().find((span) => isNew(span) && (into || span.depth <= depth));
    if (span) return { ...DONE, span };
  }
}

export function* stepLines(session: Session, from: LineSpan | undefined, count: number, into: boolean) {
  if (session.lines.isEmpty) throw new UserError('the program has no source lines');
  let stop: StopEvent = { ...DONE, span: from };
  for (let i = 0; i < count && stop.reason === 'done'; i++) stop = yield* stepLine(session, stop.span, into);
  return stop;
}
