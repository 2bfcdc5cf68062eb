/** Shows a reader everything that happened in a stretch of the past. */
import type { Input } from '../../machine/inputs.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { TRACED_STEPS } from '../../machine/step-row.ts';
import type { Trace } from '../../machine/trace.ts';
import { Watch } from '../../signals/notes.ts';
import type { Replayer } from '../../target/history/errands.ts';
import type { Stretch } from '../../target/history/stamped.ts';
import type { Task } from '../../target/running/task.ts';
import type { Inquiry } from '../inquiry.ts';

/** The bitplanes' reads are left out, since they are many and slow the replay most. */
export const USUAL_ACCESSES = Watch.CpuRead | Watch.CpuWrite | Watch.DmaRead | Watch.DmaWrite;

export interface TraceReader {
  /** The accesses that its traces hold. */
  readonly sees: Watch;
  /** The inquiry's machine stands at the end of the trace, which is good only during this call unless it is copied. */
  read(trace: Trace): void;
  /** Input is about to take effect. All that the OS stand-in or the debugger does to memory and registers is input. */
  input?(input: Input): void;
  /** Asked after each trace. */
  isDone?(): boolean;
}

/** The input at the stretch's start has already taken effect, and that at its end is part of it. */
export function* follow(inquiry: Inquiry, { from, to }: Stretch, reader: TraceReader): Task<void> {
  inquiry.arm();
  inquiry.replay.seek(from);
  yield* followOn(inquiry, to, reader);
}

/** From where the machine stands. */
export function* followOn(replayer: Replayer, to: number, reader: TraceReader): Task<void> {
  const { replay } = replayer;
  const { machine } = replay;
  machine.setWatch(0, ADDRESS_MASK + 1, true, reader.sees);
  try {
    while (machine.cycle < to) {
      const { frame } = machine;
      const limit = { untilCycle: to, untilFrame: frame + 1, instructions: TRACED_STEPS };
      reader.read(machine.probes.trace(() => replay.run(limit)));
      if (reader.isDone?.()) return;
      replay.applyInput((input) => reader.input?.(input));
      if (machine.frame !== frame) yield* replayer.giveWay();
    }
  } finally {
    machine.setWatch(0, ADDRESS_MASK + 1, false, reader.sees);
  }
}
