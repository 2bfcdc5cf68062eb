/** A question about the past is a replay on another machine, with traps of its own. */
import type { Deed } from '../machine/marks.ts';
import type { Replayer } from '../target/history/errands.ts';
import type { Replay } from '../target/history/replay.ts';
import type { PastSearch } from '../target/history/search.ts';
import type { Stretch } from '../target/history/stamped.ts';
import { Abandoned, doAtOnce, type Task } from '../target/running/task.ts';
import { Traps } from '../target/stops/traps.ts';
import type { Target } from '../target/target.ts';

export class Inquiry implements Replayer {
  readonly traps: Traps;
  private removers: (() => void)[] = [];

  constructor(
    private readonly target: Target,
    readonly replay: Replay = target.history.replay(),
  ) {
    this.traps = new Traps(replay.machine);
  }

  get machine() {
    return this.replay.machine;
  }

  /** Replaces the traps that were set by those that `set` adds. */
  arm(set: (traps: Traps) => (() => void)[] = () => []): void {
    for (const remove of this.removers) remove();
    this.removers = set(this.traps);
  }

  /**
   * Runs on to a cycle, or until a trap asks to stop, and says whether one did. `atInput` is given the job of applying
   * the recorded input, wherever some may be due.
   */
  *runTo(cycle: number, atInput: (apply: () => void) => void = (apply) => apply()): Task<boolean> {
    const { machine, replay } = this;
    for (let due = replay.applyInput(); machine.cycle < cycle;) {
      const { frame } = machine;
      const stopped = this.traps.attend(replay.runOn({ untilCycle: cycle, untilFrame: frame + 1 }));
      if (machine.cycle >= due) atInput(() => void (due = replay.applyInput()));
      if (stopped) return true;
      if (machine.frame !== frame) yield* this.giveWay();
    }
    return false;
  }

  /** It takes the machine anywhere, and may take its traps away. */
  search(within: Stretch, deeds: (upTo: number) => readonly Deed[]): PastSearch {
    return this.target.history.search(within, {
      sought: (upTo) => [{ deeds: deeds(upTo) }],
      scout: () => {
        this.arm();
        return this;
      },
    });
  }

  /** Shows how far the search has got, and lets the user stop it. */
  *giveWay(): Task<void> {
    const { runner } = this.target;
    runner.searching = this.machine.frame;
    yield;
    if (runner.interrupted) throw new Abandoned(this.machine.frame);
  }
}

/** Machines that were left to the garbage collector would pile up. */
const idle = new WeakMap<Target, Replay>();

function takeIdle(target: Target): Replay | undefined {
  const replay = idle.get(target);
  idle.delete(target);
  return replay?.machine.config === target.machine.config ? replay : undefined;
}

/**
 * What every question does. However it ends, the target is where it was. The inquiry's machine stays as it is left only
 * until the next question.
 */
export function* inquire<Result>(target: Target, ask: (inquiry: Inquiry) => Task<Result>): Task<Result> {
  const inquiry = new Inquiry(target, takeIdle(target));
  target.runner.searching = target.machine.frame;
  try {
    const result = yield* ask(inquiry);
    inquiry.traps.clear();
    idle.set(target, inquiry.replay);
    return result;
  } finally {
    target.runner.searching = undefined;
  }
}

/** For short work, which neither gives way nor can be stopped. */
export function uninterrupted<Result>({ runner }: Target, task: Task<Result>): Result {
  const { searching, interrupted } = runner;
  runner.interrupted = false;
  try {
    return doAtOnce(task);
  } finally {
    Object.assign(runner, { searching, interrupted });
  }
}

export const answerAtOnce = <Result>(target: Target, ask: (inquiry: Inquiry) => Task<Result>) =>
  uninterrupted(target, inquire(target, ask));
