/** What a command that runs the machine says of where it stopped. */
import type { InputQueue } from '../input/input-queue.ts';
import { Status, type Report, type Task } from '../language/command.ts';
import type { Session } from '../session.ts';
import { currentLine, describePlace, isCompiled } from '../source/places.ts';
import { instructionAt } from '../views/listing.ts';
import type { StopEvent } from './stop-event.ts';

function statusOf({ reason, returned }: StopEvent): Status {
  if (reason === 'crash') return Status.Crash;
  if (reason === 'limit') return Status.Limit;
  return returned ? Status.Failed : Status.Fine;
}

/** An assembler's line says little more than its instruction, so it is shown only to those who went by lines. */
function sourceLine(session: Session, wentByLines: boolean): string[] {
  const place = currentLine(session);
  if (!place || !(wentByLines || isCompiled(place.file))) return [];
  const text = session.texts.lines(place.file)?.[place.line - 1] ?? '';
  return [`${describePlace(session, place)}  ${text.trim()}`.trim()];
}

export function stopReport(session: Session, { span, ...stop }: StopEvent): Report {
  const source = currentLine(session);
  const { machine, names, pc } = session;
  const { frame, cycle } = machine;
  const place = stop.reason === 'exit' ? '' : ` at ${names.describe(pc)}`;
  const instruction = place && `: ${instructionAt(session, pc)}`;
  const isFault = statusOf(stop) !== Status.Fine && source && isCompiled(source.file);
  const inFile = isFault ? ` (${describePlace(session, source)})` : '';
  return {
    data: {
      ...stop,
      pc,
      symbol: names.symbol(pc) ?? null,
      frame,
      cycle,
      file: source?.file,
      line: source?.line,
    },
    lines: [
      `${stop.cause}${place}, frame ${frame}${instruction}${inFile}`,
      ...(statusOf(stop) === Status.Fine ? sourceLine(session, span !== undefined) : []),
    ],
    status: statusOf(stop),
  };
}

/** What every command that runs the machine does: it records why running ended, and says so. */
export function* running(session: Session, task: Task<StopEvent>, repeat?: string): Task<Report> {
  session.stop = undefined;
  session.stop = yield* task;
  return { ...stopReport(session, session.stop), repeat };
}

/** Runs until the mouse, keyboard or joystick has done all that it was asked. */
export const delivering = (session: Session, input: InputQueue) =>
  running(
    session,
    session.runner.run({}, () => !input.busy),
  );
