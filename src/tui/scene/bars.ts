// The lines below the panes: the status and the keys.
import { driveNames } from '../../debugger/host/disks.ts';
import type { Session } from '../../debugger/session.ts';
import { counted } from '../../debugger/text.ts';
import { isExpected } from '../driver.ts';
import { fit, type Line, type Span, span, widthOf } from '../text.ts';
import { type Hint, hintLine } from './hints.ts';

function state({ stop, names, pc, findings: { searching } }: Session, running: boolean): Span[] {
  if (searching !== undefined) return [span(' Searching ', 'running'), span(` frame ${searching}`)];
  if (running) return [span(' Running ', 'running')];
  const place = `at ${names.describe(pc)}`;
  if (!stop || isExpected(stop.reason)) {
    return [span(' Paused ', 'paused'), span(` ${place}`)];
  }
  return [span(' Stopped ', stop.reason === 'crash' ? 'fault' : 'paused'), span(` ${stop.cause} ${place}`)];
}

function timeBack({ history, machine }: Session): Span[] {
  return history.inPast
    ? [span(` ◀ ${counted(history.present.frame - machine.frame, 'frame')} back`, 'key')]
    : [];
}

/** A drive's light is on while its motor is. */
function driveLights({ machine }: Session): Span[] {
  return driveNames.flatMap((name, drive) => {
    const { inserted, motor, cylinder } = machine.drives.status(drive);
    if (!inserted && !motor) return [];
    return [
      span(' '),
      span(`${motor ? '●' : '○'} ${name}:${String(cylinder).padStart(2, '0')}`, motor ? 'key' : 'faint'),
    ];
  });
}

/** The notice matters more than the state's details, and those more than `about`. */
export function statusBar(
  session: Session,
  running: boolean,
  notice: Span | undefined,
  about: Line,
  width: number,
): Line {
  const [badge, ...details] = [...state(session, running), ...timeBack(session), ...driveLights(session)];
  const right = notice ? [span('  '), notice] : [];
  const left = widthOf([badge, ...details, ...right]) > width && notice ? [badge] : [badge, ...details];
  const gap = width - widthOf([...left, ...right]) - widthOf(about);
  return fit([...left, ...right, ...(gap > 1 ? [span(' '.repeat(gap)), ...about] : [])], width);
}

/** A narrow terminal loses hints from before the last two, which are the way to all the others and the way out. */
export function keyBar(hints: readonly Hint[], width: number): Line {
  const items = hints.map((hint) => hintLine(hint));
  while (items.length > 2 && widthOf(items.flat()) > width) items.splice(-3, 1);
  return fit(items.flat(), width);
}
