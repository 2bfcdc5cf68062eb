/** The commands that show what memory a routine touched. */
import { hex } from '../../cpu/numbers.ts';
import { UserError } from '../../formats/errors.ts';
import type { Machine } from '../../machine/machine.ts';
import { command, type Report, type Task } from '../language/command.ts';
import { codeAddress, integer, optional, required } from '../language/parameters.ts';
import { MAX_SIDE, rowBytes, type Bitmap } from '../pictures/bitmap.ts';
import { describeAddress } from '../probes/accesses.ts';
import { asking, type Inquiry } from '../probes/inquiry.ts';
import { lastVisit, LONGEST_CALL_FRAMES, rangesTouched, type Visit } from '../probes/last-call.ts';
import type { TouchedRange } from '../probes/ranges.ts';
import type { Session } from '../session.ts';
import { counted } from '../text.ts';
import { codeAt, instructionAt } from '../views/listing.ts';
import { memoryLines } from '../views/memory.ts';
import { showBitmap } from './pictures.ts';

const SHOWN = 30;
/** Up to this long, a range is more likely a table than a picture. */
const TABLE_BYTES = 256;

/**
 * A call that has returned is better than one still under way, unless there is none. Of an address that is not called,
 * in a routine that still runs, it is the last whole lap.
 */
function* visitOf({ machine, history }: Session, inquiry: Inquiry, entry: number): Task<Visit | undefined> {
  const { calls, callCounts } = machine.probes;
  const count = callCounts.get(entry) ?? 0;
  if (count === 0) {
    const last = yield* lastVisit(inquiry, history, entry, machine.cycle + 1);
    if (!last) return undefined;
    if (last.serial === undefined || calls.some(({ serial }) => serial === last.serial)) {
      const lap = yield* lastVisit(inquiry, history, entry, last.cycle);
      return lap ? { ...lap, until: last.cycle } : last;
    }
  }
  const active = calls.filter((call) => call.entry === entry).map(({ serial }) => serial);
  const passed = count > active.length ? active : [];
  return yield* lastVisit(
    inquiry,
    history,
    entry,
    machine.cycle + 1,
    (serial = 0) => !passed.includes(serial),
  );
}

function rangeRow(session: Session, past: Machine, range: TouchedRange, index: number): string[] {
  const { start, end, read, written, stride, base, master, pc } = range;
  return [
    String(index + 1),
    `${read ? 'r' : '-'}${written ? 'w' : '-'}`,
    describeAddress(session.names, start),
    String(end - start),
    String(stride ?? ''),
    base === undefined || base === start ? '' : hex(base),
    pc === null ? master : `${hex(pc)} ${instructionAt(session, pc, codeAt(past, pc))}`,
  ];
}

function* report(session: Session, inquiry: Inquiry, entry: number, visit?: Visit): Task<Report> {
  const routine = session.names.describe(entry);
  if (!visit)
    throw new UserError(
      `${routine} has not run since frame ${session.history.start.frame}, where the history starts`,
    );
  const { ranges, returned } = yield* rangesTouched(inquiry, visit, session.history.present.cycle);
  session.findings.ranges = ranges;
  const when = `${returned ? 'called' : `unfinished (followed for up to ${LONGEST_CALL_FRAMES} frames), begun`} in frame ${visit.frame}`;
  const more = ranges.length > SHOWN ? `; the largest ${SHOWN} follow` : '';
  const rows = ranges.slice(0, SHOWN).map((range, index) => rangeRow(session, inquiry.machine, range, index));
  return {
    data: { address: entry, frame: visit.frame, returned, ranges },
    lines: [
      `${routine}, ${when}, touched ${counted(ranges.length, 'range')}${more}${rows.length > 0 ? '; "reads show N" shows one' : ''}`,
    ],
    table:
      rows.length > 0 ? [['N', '', 'start', 'length', 'stride', 'base', 'mostly by'], ...rows] : undefined,
  };
}

function* ofAddress(session: Session, inquiry: Inquiry, entry: number): Task<Report> {
  return yield* report(session, inquiry, entry, yield* visitOf(session, inquiry, entry));
}

function* ofAnswer(session: Session, inquiry: Inquiry): Task<Report> {
  const { calls, moment, access } = session.findings.lastAnswer().cause;
  if (access?.master !== 'cpu')
    throw new UserError(
      `that change was made by the ${access?.master ?? 'debugger or the loader'}; give a routine's address`,
    );
  if (calls.length === 0) throw new UserError('that change was not made in a routine; give an address');
  const [{ entry, serial }] = calls;
  const visit = yield* lastVisit(inquiry, session.history, entry, moment, (other) => other === serial);
  return yield* report(session, inquiry, entry, visit);
}

/** With rows as long as its stride, or else as the display's. From its base, it is as high as the display at least. */
function bitmapOf(session: Session, { start, end, stride, base }: TouchedRange): Bitmap {
  const display = session.picture('window');
  const usualRow = end - start <= TABLE_BYTES ? 2 : rowBytes(display.width);
  const row = stride && stride % 2 === 0 && stride * 8 <= MAX_SIDE ? stride : usualRow;
  const address = base ?? start & ~1;
  const least = base !== undefined && row * 8 >= display.width ? display.height : 1;
  return {
    address,
    width: row * 8,
    height: Math.min(MAX_SIDE, Math.max(least, Math.ceil((end - address) / row))),
  };
}

const range = required('N', (input, session) => {
  const { ranges = [] } = session.findings;
  if (ranges.length === 0) throw new UserError('there are no ranges; "reads ROUTINE" finds some');
  return ranges[integer('N', 1, ranges.length).read(input, session) - 1];
});

export const readsCommands = [
  command({
    name: 'reads',
    usesNoFiles: true,
    parameters: [optional({ ...codeAddress, usage: 'ROUTINE' })],
    summary: "List the memory that a routine's last call read and wrote",
    details:
      'With no ROUTINE, the call that `who` last found. What it called and the blits that it started count, but not ' +
      'its stack or interrupts. Of a loop, it is the last lap. `base` is the nearest address below the range that the code itself holds.',
    example: 'frame 100; click 240,25; reads colorize_button',
    run: (session, entry) =>
      asking(session, (inquiry) =>
        entry === undefined ? ofAnswer(session, inquiry) : ofAddress(session, inquiry, entry),
      ),
  }),
  command({
    name: 'reads show',
    usesNoFiles: true,
    parameters: [range],
    summary: 'Show one of those ranges as a bitmap, and a short one in hex too',
    example: 'frame 100; click 240,25; reads colorize_button; reads show 1',
    run(session, chosen) {
      const bitmap = bitmapOf(session, chosen);
      const report = showBitmap(session, bitmap);
      const length = chosen.end - bitmap.address;
      if (length > TABLE_BYTES) return report;
      const bytes = session.machine.peekBytes(bitmap.address, Math.ceil(length / 16) * 16);
      return { ...report, lines: [...(report.lines ?? []), ...memoryLines(bitmap.address, bytes)] };
    },
  }),
];
