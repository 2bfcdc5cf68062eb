/** The beam's counters. The horizontal one is the scheduler's slot. */
import { state } from '../core/declare.ts';
import { topLine } from '../video/geometry.ts';
import { time } from './scheduler.ts';
import { LONG_LINE, SHORT_LINE } from './slots.ts';

/** The CIAs' E clock ticks once in this many slots. */
export const E_PERIOD = 5;

export const beam = state('beam', {
  ntsc: false,
  frame: 0,
  line: 0,
  lineLength: SHORT_LINE,
  previousLength: SHORT_LINE,
  longFrame: true,
  interlaced: false,
  /** Told to follow a genlock that is not there, the counters stand still from the next line on. */
  wantsGenlock: false,
  frozenLine: -1,
  /** The slots from power-on to the start of this line, in two halves. */
  elapsedLow: 0,
  elapsedHigh: 0,
  /** The same in ticks of the E clock, and the slots left over. */
  eTicks: 0,
  ePhase: 0,
});

export const lastLine = () => (beam.ntsc ? 261 : 311) + Number(beam.longFrame);
/** In slots from the start of this line. A program can still make a long frame short. */
export const earliestFrameEnd = () => beam.lineLength + SHORT_LINE * Math.max(0, lastLine() - 1 - beam.line);
export const firstVisibleLine = () => topLine(beam.ntsc);
export const eClock = () => (beam.eTicks + Math.trunc(((beam.ePhase + time.slot) | 0) / E_PERIOD)) | 0;

export function nextLine(): void {
  const length = beam.lineLength;
  beam.eTicks = (beam.eTicks + Math.trunc(((beam.ePhase + length) | 0) / E_PERIOD)) | 0;
  beam.ePhase = ((beam.ePhase + length) | 0) % E_PERIOD;
  beam.elapsedLow = (beam.elapsedLow + length) | 0;
  if (beam.elapsedLow >>> 0 < length) beam.elapsedHigh++;

  beam.previousLength = length;
  beam.lineLength = beam.ntsc && length === SHORT_LINE ? LONG_LINE : SHORT_LINE;
  if (!beam.wantsGenlock) beam.frozenLine = -1;
  else if (beam.frozenLine < 0) beam.frozenLine = beam.line;
  beam.line++;
  if (beam.line <= lastLine()) return;
  beam.line = 0;
  beam.frame++;
  if (beam.interlaced) beam.longFrame = !beam.longFrame;
}

/** Line and slot as a program reads them: five slots ahead of the DMA slots, the line changing at count 2. */
function counters(): number {
  if (beam.frozenLine >= 0) return beam.frozenLine << 8;
  const ahead = time.slot + 5;
  if (ahead < beam.lineLength) return (beam.line << 8) | ahead;
  const count = ahead - beam.lineLength;
  const line = count < 2 ? beam.line : beam.line >= lastLine() ? 0 : beam.line + 1;
  return (line << 8) | count;
}

export const readVhposr = () => counters() & 0xffff;
export const readVposr = () => (beam.longFrame ? 0x8000 : 0) | (beam.ntsc ? 0x1000 : 0) | (counters() >> 16);

export function writeVposw(value: number): void {
  beam.longFrame = (value & 0x8000) !== 0;
}
