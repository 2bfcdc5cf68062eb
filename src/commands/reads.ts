/** The commands that show what memory a routine touched. */
import { UserError } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import { counted } from '../base/text.ts';
import type { Machine } from '../machine/machine.ts';
import { findingsOf } from '../questions/findings.ts';
import { asking, type Inquiry } from '../questions/inquiry.ts';
import { lastVisit, LONGEST_CALL_FRAMES, rangesTouched, type Visit } from '../questions/last-call.ts';
import type { TouchedRange } from '../questions/ranges.ts';
import { codeAt, instructionAt } from '../questions/views/listing.ts';
import { memoryLines } from '../questions/views/memory.ts';
import { MAX_SIDE, rowBytes, type Bitmap } from '../target/pictures/bitmap.ts';
import type { Task } from '../target/running/task.ts';
import { describeAddress } from '../target/stops/accesses.ts';
import type { Target } from '../target/target.ts';
import { command, viewpoint } from './language/command.ts';
import { codeAddress, integer, optional, required } from './language/parameters.ts';
import type { Report } from './language/report.ts';
import { showBitmap } from './pictures.ts';

const SHOWN = 30;
/** Up to this long, a range is more likely a table than a picture. */
const TABLE_BYTES = 256;

/**
 * A call that has returned is better than one still under way, unless there is none. Of an address that is not called,
 * in a routine that still runs, it is the last whole lap.
 */
function* visitOf({ machine, history }: Target, inquiry: Inquiry, entry: number): Task<Visit | undefined> {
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

function rangeRow(target: Target, past: Machine, range: TouchedRange, index: number): string[] {
  const { start, end, read, written, stride, base, master, pc } = range;
  return [
    String(index + 1),
    `${read ? 'r' : '-'}${written ? 'w' : '-'}`,
    describeAddress(target.names, start),
    String(end - start),
    String(stride ?? ''),
    base === undefined || base === start ? '' : hex(base),
    pc === null ? master : `${hex(pc)} ${instructionAt(target, pc, codeAt(past, pc))}`,
  ];
}

function* report(target: Target, inquiry: Inquiry, entry: number, visit?: Visit): Task<Report> {
  const routine = target.names.describe(entry);
  if (!visit)
    throw new UserError(
      `${routine} has not run since frame ${target.history.start.frame}, where the history starts`,
    );
  const { ranges, returned } = yield* rangesTouched(inquiry, visit, target.history.present.cycle);
  findingsOf(target).ranges = ranges;
  const when = `${returned ? 'called' : `unfinished (followed for up to ${LONGEST_CALL_FRAMES} frames), begun`} in frame ${visit.frame}`;
  const more = ranges.length > SHOWN ? `; the largest ${SHOWN} follow` : '';
  const rows = ranges.slice(0, SHOWN).map((range, index) => rangeRow(target, inquiry.machine, range, index));
  return {
    data: { address: entry, frame: visit.frame, returned, ranges },
    lines: [
      `${routine}, ${when}, touched ${counted(ranges.length, 'range')}${more}${rows.length > 0 ? '; "reads show N" shows one' : ''}`,
    ],
    table:
      rows.length > 0 ? [['N', '', 'start', 'length', 'stride', 'base', 'mostly by'], ...rows] : undefined,
  };
}

function* ofAddress(target: Target, inquiry: Inquiry, entry: number): Task<Report> {
  return yield* report(target, inquiry, entry, yield* visitOf(target, inquiry, entry));
}

function* ofAnswer(target: Target, inquiry: Inquiry): Task<Report> {
  const { calls, moment, access } = findingsOf(target).lastAnswer().cause;
  if (access?.master !== 'cpu')
    throw new UserError(
      `that change was made by the ${access?.master ?? 'debugger or the loader'}; give a routine's address`,
    );
  if (calls.length === 0) throw new UserError('that change was not made in a routine; give an address');
  const [{ entry, serial }] = calls;
  const visit = yield* lastVisit(inquiry, target.history, entry, moment, (other) => other === serial);
  return yield* report(target, inquiry, entry, visit);
}

/** With rows as long as its stride, or else as the display's. From its base, it is as high as the display at least. */
function bitmapOf(target: Target, { start, end, stride, base }: TouchedRange): Bitmap {
  const display = target.picture('window');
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

const range = required('N', (input, target) => {
  const { ranges = [] } = findingsOf(target);
  if (ranges.length === 0) throw new UserError('there are no ranges; "reads ROUTINE" finds some');
  return ranges[integer('N', 1, ranges.length).read(input, target) - 1];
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
    run: (target, entry) =>
      asking(target, (inquiry) =>
        entry === undefined ? ofAnswer(target, inquiry) : ofAddress(target, inquiry, entry),
      ),
  }),
  command({
    name: 'reads show',
    usesNoFiles: true,
    parameters: [viewpoint, range],
    summary: 'Show one of those ranges as a bitmap, and a short one in hex too',
    example: 'frame 100; click 240,25; reads colorize_button; reads show 1',
    run(target, own, chosen) {
      const bitmap = bitmapOf(target, chosen);
      const report = showBitmap(target, own, bitmap);
      const length = chosen.end - bitmap.address;
      if (length > TABLE_BYTES) return report;
      const bytes = target.machine.peekBytes(bitmap.address, Math.ceil(length / 16) * 16);
      return { ...report, lines: [...(report.lines ?? []), ...memoryLines(bitmap.address, bytes)] };
    },
  }),
];
