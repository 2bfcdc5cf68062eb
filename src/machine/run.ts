/** The main loop. */
import { bringChipsUpToDate, catchUp } from '../chipset/agnus.ts';
import { interrupts, sampledLevel } from '../chipset/interrupts.ts';
import { mixer } from '../chipset/mixer.ts';
import { sent } from '../chipset/serial.ts';
import { scratch } from '../core/declare.ts';
import { raiseAddressError } from '../cpu/exceptions.ts';
import { execute, needsCare, step, willExecute } from '../cpu/processor.ts';
import { cpu, nextInstruction } from '../cpu/state.ts';
import { beam, earliestFrameEnd } from '../signals/beam.ts';
import { changedBits, CodeMark, codeMarks } from '../signals/marks.ts';
import { Watch } from '../signals/notes.ts';
import { probes } from '../signals/probes.ts';
import { attention, time } from '../signals/scheduler.ts';
import { memoryWord } from './devices.ts';
import { mayBeHead } from './polling/rehearsal.ts';
import { Spin, spin } from './polling/spin.ts';
import { ADDRESS_MASK } from './regions.ts';
import { Stop } from './stop.ts';
import { traceStep, tracedSteps } from './tracer.ts';

export const limit = scratch({
  /** The low half of the slot count since power-on. */
  slot: 0,
  frame: 0,
  /** A run goes on from frame to frame up to this one, for as long as they leave nothing for the host. */
  lastFrame: 0,
  /** Negative for any number. */
  instructions: 0,
});

const limitClock = () => (limit.slot - beam.elapsedLow) | 0;

/** Gives the marks of the next instruction. */
function reach(): number {
  const word = (nextInstruction() & ADDRESS_MASK) >> 1;
  codeMarks[word] |= CodeMark.Reached;
  return codeMarks[word];
}

/** Code that was changed after its fetch runs as it was. The marks of that change may have been taken since. */
function markStaleQueue(): void {
  const next = nextInstruction();
  const isStale = cpu.nextOpcode !== memoryWord(next) || cpu.prefetched !== memoryWord(cpu.pc);
  if (isStale && !cpu.waiting) changedBits[(next & ADDRESS_MASK) >> 1] = -1;
}

function stopCause(): Stop {
  catchUp();
  if (cpu.halted) return Stop.Halted;
  // An instruction that an interrupt puts off meets its breakpoint when it really is its turn.
  if (reach() & CodeMark.Breakpoint && willExecute(sampledLevel())) return Stop.Breakpoint;
  if (probes.logLength > 0 && !probes.tracing) return Stop.Watch;
  return limit.instructions === 0 || beam.frame >= limit.frame || time.clock >= limitClock()
    ? Stop.Limit
    : Stop.None;
}

/** In STOP the CPU samples its interrupt pins in every slot, and they cannot change before the horizon. */
function wait(): void {
  const from = time.clock;
  if (sampledLevel() === interrupts.pins)
    time.clock = Math.max(time.clock, Math.min(time.horizon, limitClock() - 1));
  probes.stopped = (probes.stopped + time.clock + 1 - from) | 0;
  catchUp();
  interrupts.sampledAt = time.clock;
  time.clock++;
}

function stepCarefully(): void {
  'out of line';
  if (probes.tracing) traceStep(sampledLevel());
  try {
    if (!step(sampledLevel())) return wait();
  } catch {
    raiseAddressError();
  }
  if (limit.instructions > 0) limit.instructions--;
}

/** In slots. Where the source runs as it is, each instruction of a chain takes more of the stack. */
const LONGEST_CHAIN = 2048;

/**
 * Whether it has run anything. A polling loop is found when it keeps reading a device, or when a chain happens to end at
 * its head. That is then marked, so that chains end there from now on.
 */
function runPollingLoop(): boolean {
  const word = (nextInstruction() & ADDRESS_MASK) >> 1;
  codeMarks[word] &= ~CodeMark.Poll;
  const isUnwatched =
    codeMarks[word] === CodeMark.Reached && !(probes.watched & Watch.CpuRead || probes.timing);
  if (!mayBeHead(cpu.nextOpcode) || !isUnwatched) return false;
  attention.deadline = Math.min(limitClock(), earliestFrameEnd());
  const outcome = spin();
  if (outcome === Spin.Long) codeMarks[word] |= CodeMark.Poll;
  return outcome !== Spin.Refused;
}

function runFreely(mayPoll: boolean): void {
  'out of line';
  if (mayPoll && runPollingLoop()) return;
  attention.deadline = Math.min(LONGEST_CHAIN, limitClock(), earliestFrameEnd());
  execute();
}

function runInFrame(): Stop {
  'inline';
  let cause = Stop.None;
  probes.logLength = 0;
  tracedSteps.length = 0;
  markStaleQueue();
  // A loop that has a breakpoint in it would be rehearsed in vain in every lap.
  let mayPoll = !(reach() & CodeMark.Breakpoint);
  for (let first = true; cause === Stop.None; first = false) {
    if (first || limit.instructions > 0 || sampledLevel() !== interrupts.pins || needsCare(interrupts.pins))
      stepCarefully();
    else {
      try {
        runFreely(mayPoll);
      } catch {
        raiseAddressError();
      }
      mayPoll = true;
    }
    cause = stopCause();
  }
  bringChipsUpToDate();
  return cause;
}

/** Fetches that were put off can leave notes after a frame has ended. */
const hasNewsForHost = () => probes.logLength > 0 || sent.length > 0 || mixer.isOn;

export function run(): Stop {
  for (;;) {
    limit.frame = beam.frame + 1;
    const cause = runInFrame();
    const isOnlyAtFrameEnd = cause === Stop.Limit && limit.instructions < 0 && time.clock < limitClock();
    if (!isOnlyAtFrameEnd || beam.frame >= limit.lastFrame || hasNewsForHost()) return cause;
  }
}
