/** The work that clients have asked for, and what becomes of it when several want the one machine. */
import type { Shared } from '../commands/language/command.ts';
import type { Execution, Finish, Outcome } from '../commands/language/report.ts';
import { Overtaken } from '../target/running/task.ts';
import { INTERRUPTED, isExpected, type StopEvent } from '../target/stops/stop-event.ts';

export interface Job {
  readonly work: Execution;
  report(outcome: Outcome): void;
  /** While this holds, its commands that run to somewhere do not wait for real time. */
  isUrgent?(): boolean;
  /** Called once, however it ends. */
  finished?(finish: Finish): void;
}

interface Entry<Owner> {
  readonly job: Job;
  readonly owner: Owner;
  /** It waits in the middle of a command, and not between two. */
  isInCommand: boolean;
  /** A command was ended before it had got where it was going. */
  wasCutShort?: boolean;
  /** The frame that its search of the past has got to. */
  searching?: number;
  /** Its search has left the machine at a moment that nobody asked for. */
  hasBorrowedMachine?: boolean;
}

export interface JobListener<Owner> {
  /** Some work has been done, and its outcome is yet to be reported. */
  worked(): void;
  /** `told` have the stop in an outcome of their own. */
  stopped(outcome: Outcome, told: ReadonlySet<Owner>): void;
}

/**
 * The newest job goes first, so that `break` or `dump` does not disturb a running program. If it runs the machine
 * itself, the machine stays where that stops, and every command that was waiting ends there too.
 */
export class Jobs<Owner extends { isBehind?(): boolean }> {
  /** The newest first. */
  private entries: Entry<Owner>[] = [];

  constructor(
    private readonly shared: Pick<Shared, 'target'>,
    private readonly listener: JobListener<Owner>,
  ) {}

  /** No job can go on now. */
  get isIdle(): boolean {
    return this.next === undefined;
  }

  /** The job whose turn it is waits in the middle of running the machine forwards. */
  get isRunningForwards(): boolean {
    const { next } = this;
    return next !== undefined && next.isInCommand && next.searching === undefined;
  }

  get isUrgent(): boolean {
    return this.next?.job.isUrgent?.() ?? false;
  }

  get isBetweenCommands(): boolean {
    return this.next?.isInCommand === false;
  }

  /** Other owners wait for a search that has borrowed the machine, or they would read and change the wrong moment. */
  private get next(): Entry<Owner> | undefined {
    const borrower = this.entries.find(({ hasBorrowedMachine }) => hasBorrowedMachine);
    return this.entries.find(
      ({ owner, isInCommand }) =>
        (!borrower || owner === borrower.owner) && (isInCommand || !owner.isBehind?.()),
    );
  }

  add(owner: Owner, job: Job): void {
    this.entries.unshift({ job, owner, isInCommand: false });
  }

  /** Does a slice of work, or a command that takes no time. */
  advance(entry = this.next): void {
    if (!entry) return;
    const outcome = this.resume(entry, () => entry.job.work.next());
    if (outcome?.stop) this.overtakeOthers(entry, outcome, outcome.stop);
    if (outcome) entry.job.report(outcome);
  }

  /** Ends one owner's jobs, or all, in good order. A command that was running the machine reports a pause. */
  interrupt(owner?: Owner): void {
    for (const entry of this.entries.filter((each) => owner === undefined || each.owner === owner))
      this.whileInterrupted(() => {
        while (this.entries.includes(entry)) this.advance(entry);
      });
  }

  /** For an owner that has gone. The jobs that it had gone before take up their work again. */
  withdraw(owner: Owner): void {
    const { target } = this.shared;
    const { stop } = target;
    const outcomes = this.entries.filter((entry) => entry.owner === owner).map((entry) => this.drop(entry));
    const pause = outcomes.find((outcome) => outcome?.stop);
    if (!this.isIdle) target.stop = stop;
    else if (pause) this.listener.stopped(pause, new Set([owner]));
  }

  /** After something was thrown, when no job can be trusted to go on. */
  abandon(): void {
    for (const { job } of this.entries.splice(0)) {
      job.work.return('interrupted');
      job.finished?.('interrupted');
    }
  }

  private overtakeOthers(winner: Entry<Owner>, outcome: Outcome, stop: StopEvent): void {
    const { target } = this.shared;
    const recorded = target.stop;
    const told = new Set([winner.owner]);
    for (const entry of this.entries.filter((other) => other !== winner)) {
      if (entry.owner === winner.owner) this.drop(entry);
      else if (entry.isInCommand) {
        // The end that the winner had asked for is no answer to this command, and no reason for its script to go on.
        const cutShort = this.cutShort(entry, isExpected(stop) ? INTERRUPTED : stop);
        if (cutShort?.stop) told.add(entry.owner);
        if (cutShort) entry.job.report(cutShort);
        if (isExpected(stop) || !cutShort?.stop) this.drop(entry);
      } else if (stop.reason === 'interrupted') this.drop(entry);
    }
    target.stop = recorded;
    this.listener.stopped(outcome, told);
  }

  /** Has the command that is at work end as if it had met this stop, so that what it was writing is still written. */
  private cutShort(entry: Entry<Owner>, stop: StopEvent): Outcome | undefined {
    return this.whileInterrupted(() => {
      let outcome = this.resume(entry, () => entry.job.work.throw(new Overtaken(stop)));
      while (entry.isInCommand) outcome = this.resume(entry, () => entry.job.work.next());
      return outcome;
    });
  }

  /** Ends a job with no further report. Returns the outcome of the command that was at work. */
  private drop(entry: Entry<Owner>): Outcome | undefined {
    const outcome = entry.isInCommand ? this.cutShort(entry, INTERRUPTED) : undefined;
    this.whileInterrupted(() => {
      while (this.entries.includes(entry)) this.resume(entry, () => entry.job.work.next());
    });
    return outcome;
  }

  private resume(entry: Entry<Owner>, go: () => ReturnType<Execution['next']>): Outcome | undefined {
    const { machine, runner } = this.shared.target;
    const { cycle } = machine;
    const isBeingEnded = entry.isInCommand && runner.interrupted;
    runner.searching = entry.searching;
    const { done, value } = go();
    entry.isInCommand = !done && !value;
    entry.searching = runner.searching;
    entry.hasBorrowedMachine =
      entry.searching !== undefined && (entry.hasBorrowedMachine || machine.cycle !== cycle);
    if (isBeingEnded && !done && value) entry.wasCutShort ||= (value.stop ?? INTERRUPTED) === INTERRUPTED;
    this.listener.worked();
    if (!done) return value;
    this.entries = this.entries.filter((other) => other !== entry);
    entry.job.finished?.(value === 'done' && entry.wasCutShort ? 'interrupted' : value);
    return undefined;
  }

  private whileInterrupted<Result>(action: () => Result): Result {
    const { runner } = this.shared.target;
    const { interrupted } = runner;
    runner.interrupted = true;
    try {
      return action();
    } finally {
      runner.interrupted = interrupted;
    }
  }
}
