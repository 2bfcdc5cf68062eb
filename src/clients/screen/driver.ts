import { execute } from '../../commands/interpreter.ts';
import type { Execution, Outcome } from '../../commands/language/command.ts';
import type { Target } from '../../target/target.ts';

export interface Job {
  readonly execution: Execution;
  readonly report: (outcome: Outcome) => void;
  /** Called unless the job is paused or dropped before its end. */
  readonly finished?: () => void;
}

/** Longer than this without a look at the keyboard would be felt. */
const BUSY_MS = 15;
/** Time lost beyond this is not made up for. */
const MAX_LAG_MS = 100;
/** Timers are no finer. */
const SLACK_MS = 1;
const RATE_WINDOW_MS = 500;
/** Only the last frames of a slice have their pixels drawn. */
const WARP_SLICE_FRAMES = 8;
/** These run the machine only to get their input across, so a program that was running goes on afterwards. */
const inputCommands = /^(mouse|click|key|type|joy)\b/;

/**
 * Runs commands at the Amiga's own pace. One that is started while another runs goes first, so that `break` or `dump`
 * does not disturb a running program; if it runs the machine itself, where that stops is where the machine stays.
 */
export class Driver {
  /** Measured over the last moments of running. */
  framesPerSecond?: number;
  private jobs: Job[] = [];
  /** When the machine's time will have come, on the host's clock. */
  private due = 0;
  private measuredFrom = { time: 0, frame: 0 };
  private cancelTick?: () => void;

  constructor(
    private readonly target: Target,
    private readonly onProgress: () => void,
  ) {
    target.runner.watched = true;
  }

  get running(): boolean {
    return this.jobs.length > 0;
  }

  start(job: Job): void {
    this.due = performance.now();
    if (!this.running) this.measuredFrom = { time: this.due, frame: this.target.machine.frame };
    this.jobs.push(job);
    this.tick();
  }

  run(line: string, report: Job['report']): void {
    this.start({ execution: execute(this.target, line), report });
  }

  pause(): void {
    const job = this.jobs.pop();
    if (!job) return;
    this.target.runner.interrupted = true;
    for (const outcome of job.execution) if (outcome) job.report(outcome);
    this.abandon();
    this.tick();
  }

  abandon(): void {
    this.cancelTick?.();
    this.dropBelow(0);
  }

  private tick(): void {
    const began = performance.now();
    this.due = Math.max(this.due, began - MAX_LAG_MS);
    const hasWork = (now: number) => this.running && this.due <= now + SLACK_MS && now < began + BUSY_MS;
    while (hasWork(performance.now())) this.advance();
    this.measure();
    this.cancelTick?.();
    if (this.running) this.scheduleTick(this.due - performance.now());
    this.onProgress();
  }

  private advance(): void {
    const { machine, runner, speed } = this.target;
    const job = this.jobs[this.jobs.length - 1];
    const { cycle } = machine;
    runner.sliceFrames = speed === 'warp' ? WARP_SLICE_FRAMES : 1;
    const { done, value: outcome } = job.execution.next();
    if (done) {
      this.jobs.pop();
      job.finished?.();
    } else if (outcome) {
      if (takesOver(outcome)) this.dropBelow(1);
      // What the guest printed on the way comes before the report of where it stopped.
      this.onProgress();
      job.report(outcome);
    } else if (speed === 'real') {
      this.due += ((machine.cycle - cycle) * 1000) / machine.cyclesPerSecond;
    }
  }

  /** Keeps that many of the newest jobs. */
  private dropBelow(kept: number): void {
    for (const { execution } of this.jobs.splice(0, this.jobs.length - kept)) execution.return(false);
  }

  private scheduleTick(delay: number): void {
    if (delay > SLACK_MS) {
      const timer = setTimeout(() => this.tick(), delay);
      this.cancelTick = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(() => this.tick());
      this.cancelTick = () => clearImmediate(immediate);
    }
  }

  private measure(): void {
    const now = { time: performance.now(), frame: this.target.machine.frame };
    const elapsed = now.time - this.measuredFrom.time;
    if (!this.running) this.framesPerSecond = undefined;
    if (!this.running || elapsed < RATE_WINDOW_MS) return;
    this.framesPerSecond = ((now.frame - this.measuredFrom.frame) * 1000) / elapsed;
    this.measuredFrom = now;
  }
}

/** Why the machine stopped, if the command ran it. */
export function reasonOf({ data }: Outcome): unknown {
  return data && 'reason' in data ? data.reason : undefined;
}

/** The machine stands where it was asked to, rather than at a breakpoint, an exit or a crash. */
export function isExpected(reason: unknown): boolean {
  return reason === 'done' || reason === 'interrupted';
}

function takesOver(outcome: Outcome): boolean {
  const reason = reasonOf(outcome);
  return reason !== undefined && !(reason === 'done' && inputCommands.test(outcome.command));
}
