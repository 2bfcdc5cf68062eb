/** One of a CIA's two interval timers. Commands reach its counter through a pipeline, one stage each E tick. */
import { declareCode } from '../core/declare.ts';
import { NEVER } from '../signals/scheduler.ts';

export const newTimer = () => ({
  counter: 0xffff,
  latch: 0xffff,
  control: 0,
  /** Counts the E clock rather than outside pulses. */
  clocked: false,
  pipeline: 0,
  toggle: false,
});
export type Timer = ReturnType<typeof newTimer>;

enum Control {
  Start = 0x01,
  DrivesPort = 0x02,
  Toggles = 0x04,
  OneShot = 0x08,
  Load = 0x10,
}

enum Stage {
  Count0 = 0x01,
  Count1 = 0x02,
  Count2 = 0x04,
  Count3 = 0x08,
  Load0 = 0x10,
  Load1 = 0x20,
  Loaded = 0x40,
  Pulse = 0x80,
}
declareCode('cia.timers.pipeline', 'set of', Stage);
const COUNTING = Stage.Count0 | Stage.Count1 | Stage.Count2 | Stage.Count3;
const MOVING_ON = Stage.Count0 | Stage.Count1 | Stage.Count2 | Stage.Load0 | Stage.Load1;

const isStarted = (timer: Timer) => (timer.control & Control.Start) !== 0;
const isRunning = (timer: Timer) => isStarted(timer) && timer.clocked;

/** Returns whether the timer ran out. */
export function tickTimer(timer: Timer): boolean {
  let stages = timer.pipeline;
  if (stages & Stage.Count3) timer.counter = (timer.counter - 1) & 0xffff;
  const ranOut = timer.counter === 0 && (stages & Stage.Count2) !== 0;
  if (ranOut) {
    timer.toggle = !timer.toggle;
    stages |= Stage.Load1;
    if (timer.control & Control.OneShot) {
      timer.control &= ~Control.Start;
      stages &= ~COUNTING;
    }
  }
  if (stages & Stage.Load1) {
    timer.counter = timer.latch;
    stages &= ~Stage.Count2;
  }
  timer.pipeline =
    ((stages & MOVING_ON) << 1) | (isRunning(timer) ? Stage.Count0 : 0) | (ranOut ? Stage.Pulse : 0);
  return ranOut;
}

/** How many ticks will do nothing but count down, or nothing at all. */
export function quietTicks(timer: Timer): number {
  if (timer.pipeline === COUNTING) return Math.max(0, timer.counter - 1);
  return timer.pipeline === 0 ? NEVER : 0;
}

export function skipQuietTicks(timer: Timer, ticks: number): void {
  if (timer.pipeline === COUNTING) timer.counter -= ticks;
}

export function countPulse(timer: Timer): void {
  if (isStarted(timer)) timer.pipeline |= Stage.Count1;
}

export function writeControl(timer: Timer, value: number, clocked: boolean): void {
  if (value & Control.Start && !isStarted(timer)) timer.toggle = true;
  timer.control = value & ~Control.Load;
  timer.clocked = clocked;
  timer.pipeline &= ~(Stage.Count0 | Stage.Count1);
  if (isRunning(timer)) timer.pipeline |= Stage.Count0 | Stage.Count1;
  if (value & Control.Load) timer.pipeline |= Stage.Load0;
}

export function writeLatch(timer: Timer, high: boolean, value: number): void {
  timer.latch = high ? (timer.latch & 0xff) | (value << 8) : (timer.latch & 0xff00) | value;
  if (timer.pipeline & Stage.Loaded) timer.counter = timer.latch;
  if (!high) return;
  // Unlike its 6526 ancestor, the 8520 starts a one-shot timer by this write alone.
  if (timer.control & Control.OneShot)
    writeControl(timer, timer.control | Control.Start | Control.Load, timer.clocked);
  else if (!isStarted(timer)) timer.pipeline |= Stage.Load0;
}

/** The port's value with the timer's output on `bit`, if it is switched there. */
export function withOutput(timer: Timer, bit: number, port: number): number {
  if (!(timer.control & Control.DrivesPort)) return port;
  const high = timer.control & Control.Toggles ? timer.toggle : (timer.pipeline & Stage.Pulse) !== 0;
  return high ? port | bit : port & ~bit;
}
