/** Where frames and their lines lie in time. */
import { UserError } from '../../base/errors.ts';
import type { Machine } from '../../machine/machine.ts';
import { LONG_LINE, SHORT_LINE } from '../../signals/slots.ts';
import type { History } from '../../target/history/history.ts';
import type { Inquiry } from '../inquiry.ts';

export const LINE_CYCLES = 2 * SHORT_LINE;
export const inLines = (cycles: number) => Math.round(cycles / LINE_CYCLES);

/** The frames that the history holds from beginning to end. */
export function wholeFrames({ start, present }: History): { first: number; last: number } {
  return { first: start.cycle < LINE_CYCLES ? start.frame : start.frame + 1, last: present.frame - 1 };
}

/** The frame that the machine is in or, if that has yet to end, the one before. */
export function currentFrame(history: History, { frame }: Machine): number {
  const { first, last } = wholeFrames(history);
  if (last < first) throw new UserError('no frame is complete yet');
  return Math.max(first, Math.min(frame, last));
}

export interface FrameStart {
  /** Of line 0. */
  readonly cycle: number;
  /** The slots in its even lines and in its odd ones, which differ under NTSC. */
  readonly lineLengths: readonly [even: number, odd: number];
}

export function lineStart({ cycle, lineLengths: [even, odd] }: FrameStart, line: number): number {
  return cycle + 2 * (even * Math.ceil(line / 2) + odd * Math.floor(line / 2));
}

/** Of the frame that the machine is in. */
function startOf({ beam, chips, cycle, framesPerSecond }: Machine): FrameStart {
  const own = chips.slots.length;
  const other = framesPerSecond > 55 ? SHORT_LINE + LONG_LINE - own : own;
  const lineLengths = beam.vpos % 2 === 0 ? ([own, other] as const) : ([other, own] as const);
  return { cycle: cycle - 2 * beam.hpos - lineStart({ cycle: 0, lineLengths }, beam.vpos), lineLengths };
}

/** Of each frame from `first` to `last`. */
export function frameStarts(
  { machine, replay }: Inquiry,
  history: History,
  first: number,
  last: number,
): FrameStart[] {
  const { snapshots } = history.recording;
  replay.seek((snapshots.findLast(({ frame }) => frame < first) ?? snapshots[0]).cycle);
  const starts: FrameStart[] = [];
  for (let frame = first; frame <= last; frame++) {
    while (machine.frame < frame) replay.run({ untilFrame: frame });
    const start = startOf(machine);
    // The blitter can keep one instruction waiting for a whole frame.
    const skipped = Math.round(((machine.frame - frame) * machine.cyclesPerSecond) / machine.framesPerSecond);
    starts.push({ ...start, cycle: start.cycle - skipped });
  }
  return starts;
}
