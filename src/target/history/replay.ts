/** A machine that goes through the recorded past. It gets the input again, and what it sends or plays goes nowhere. */
import { applyInput, type Input } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import type { RunLimit, StopCause } from '../../machine/stop.ts';
import { frameCycles } from '../../machine/time.ts';
import type { Recording } from './recording.ts';

/** The two fields of an interlaced picture, and the rest of the frame in which drawing is turned on. */
export const PICTURE_FRAMES = 3;

/** What a replay needs of a recording. */
export type Past = Pick<
  Recording,
  'edition' | 'inputs' | 'snapshotAt' | 'restore' | 'addSnapshot' | 'offerSnapshot'
>;

/**
 * A moment is a cycle at which an instruction begins or the CPU waits, with all input of that cycle applied.
 * Breakpoints, watches and probes on the machine stay through `seek`, which passes over them.
 */
export class Replay {
  /** The input up to this cycle has been applied. */
  private appliedTo = 0;
  /** The recording's, at the last `seek`. */
  private edition = 0;

  constructor(
    readonly machine: Machine,
    private readonly recording: Past,
  ) {}

  /**
   * To the first moment at or after `cycle`. With `drawn`, the machine has its picture there. It leaves snapshots on
   * the way, so that the next visit is quick: as many as cost little, and one more, either just before the picture's
   * frames or else in every `spacing` frames.
   */
  seek(cycle: number, drawn = false, spacing = Infinity): void {
    const { machine, recording } = this;
    const longestFrame = frameCycles(machine);
    const drawFrom = cycle - PICTURE_FRAMES * longestFrame;
    const snapshot = recording.snapshotAt(drawn ? drawFrom : cycle);
    recording.restore(machine, snapshot);
    machine.setDrawing(drawn);
    this.edition = recording.edition;
    this.appliedTo = snapshot.cycle - 1;
    for (this.applyInput(); machine.cycle < cycle; this.applyInput()) {
      const { frame } = machine;
      machine.setDrawing(drawn && machine.cycle >= drawFrom - longestFrame);
      this.run({ untilCycle: cycle, untilFrame: frame + 1 });
      const isLastBefore = machine.cycle <= drawFrom && machine.cycle > drawFrom - longestFrame;
      const isDue = spacing === Infinity ? isLastBefore : machine.frame % spacing === 0;
      if (machine.frame > frame) recording[isDue ? 'addSnapshot' : 'offerSnapshot'](machine);
    }
  }

  /** As `Machine.run`, but it also ends where input is due. That input waits for `applyInput` or the next run. */
  run(limit: RunLimit): StopCause {
    const { machine } = this;
    const untilCycle = Math.min(limit.untilCycle ?? Infinity, this.applyInput());
    return machine.ports.silently(() => machine.run({ ...limit, untilCycle }));
  }

  /** As `run`, and it leaves snapshots on the way, for as long as it is surely in a past that still holds. */
  runOn(limit: RunLimit): StopCause {
    const { machine, recording } = this;
    const { frame } = machine;
    const cause = this.run(limit);
    if (machine.frame === frame) return cause;
    const isInPast =
      this.edition === recording.edition && machine.cycle < recording.snapshotAt(Infinity).cycle;
    if (isInPast) recording.offerSnapshot(machine);
    return cause;
  }

  /** Applies what is due by now, and tells `hear` of each input just before. Returns the cycle of the next input. */
  applyInput(hear?: (input: Input) => void): number {
    const { machine } = this;
    const { inputs } = this.recording;
    let index = inputs.countUpTo(this.appliedTo);
    for (; inputs.cycleAt(index) <= machine.cycle; index++) {
      const input = inputs.inputAt(index);
      hear?.(input);
      applyInput(machine, input);
    }
    this.appliedTo = machine.cycle;
    return inputs.cycleAt(index);
  }
}
