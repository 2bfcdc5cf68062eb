/** Answers what memory a routine touched. */
import { UserError } from '../../base/errors.ts';
import type { Machine } from '../../machine/machine.ts';
import { MAX_SIDE, rowBytes, type Bitmap } from '../../target/pictures/bitmap.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import { findingsOf } from '../findings.ts';
import type { Inquiry } from '../inquiry.ts';
import { codeAt } from '../views/listing.ts';
import { lastVisit, onsetOf, type Visit } from './last-call.ts';
import type { TouchedRange } from './ranges.ts';
import { rangesTouched } from './touched.ts';

/** Up to this long, a range is more likely a table than a picture. */
export const TABLE_BYTES = 256;

export interface Reads {
  readonly entry: number;
  /** In which the call began. */
  readonly frame: number;
  readonly returned: boolean;
  readonly ranges: readonly TouchedRange[];
  /** An instruction as it was then. */
  codeAt(address: number): number[];
}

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
  const isWanted = (serial = 0) => !passed.includes(serial);
  const last = passed.length > 0 ? yield* lastVisit(inquiry, history, entry, machine.cycle + 1) : undefined;
  // A call that is under way may have come by its entry again and again, so then all since it began is left out.
  const hasAllCalls = ({ probes }: Machine) => probes.callCounts.get(entry) === count;
  const onset = last && !isWanted(last.serial) && (yield* onsetOf(inquiry, history, hasAllCalls, last.cycle));
  return yield* lastVisit(inquiry, history, entry, (onset ? onset.to : machine.cycle) + 1, isWanted);
}

function* readsIn(target: Target, inquiry: Inquiry, entry: number, visit?: Visit): Task<Reads> {
  const { names, history } = target;
  if (!visit)
    throw new UserError(
      `${names.describe(entry)} has not run since frame ${history.start.frame}, where the history starts`,
    );
  const { ranges, returned } = yield* rangesTouched(inquiry, visit, history.present.cycle);
  findingsOf(target).ranges = ranges;
  return {
    entry,
    frame: visit.frame,
    returned,
    ranges,
    codeAt: (address) => codeAt(inquiry.machine, address),
  };
}

export function* readsOf(target: Target, inquiry: Inquiry, entry: number): Task<Reads> {
  return yield* readsIn(target, inquiry, entry, yield* visitOf(target, inquiry, entry));
}

/** Of the call in which `who` last found a change. */
export function* readsOfAnswer(target: Target, inquiry: Inquiry): Task<Reads> {
  const { calls, moment, access } = findingsOf(target).lastAnswer().cause;
  if (access?.master !== 'cpu')
    throw new UserError(
      `that change was made by the ${access?.master ?? 'debugger or the loader'}; give a routine's address`,
    );
  if (calls.length === 0) throw new UserError('that change was not made in a routine; give an address');
  const [{ entry, serial }] = calls;
  const visit = yield* lastVisit(inquiry, target.history, entry, moment, (other) => other === serial);
  return yield* readsIn(target, inquiry, entry, visit);
}

/** With rows as long as its stride, or else as the display's. From its base, it is as high as the display at least. */
export function bitmapOf(target: Target, { start, end, stride, base }: TouchedRange): Bitmap {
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
