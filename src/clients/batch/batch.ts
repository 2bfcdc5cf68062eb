import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { guestText } from '../../base/text.ts';
import type { SerialLog } from '../../cli/serial.ts';
import type { CommandSource } from '../../cli/start.ts';
import { executeLines } from '../../commands/interpreter.ts';
import { Status, type Outcome, type Report } from '../../commands/language/command.ts';
import { streamLines } from '../../formats/lines.ts';
import { STANDARD_INPUT } from '../../host/files.ts';
import type { Target } from '../../target/target.ts';
import { problemLines, type Printer } from './printer.ts';

/** A shell reports the end by a signal as this plus its number. */
const SIGNALLED = 128;

export const statusAfter = (signal: NodeJS.Signals) => SIGNALLED + constants.signals[signal];

/** Takes work to its end and prints what it reports. */
export class Batch {
  /** That of the first thing that went wrong, unless a mistake ended it all. */
  status: number = Status.Fine;
  /** Whether the guest has left a line of stdout unfinished. */
  private isInLine = false;
  private endInput?: () => void;

  constructor(
    private readonly target: Target,
    private readonly printer: Printer,
    private readonly serial: SerialLog,
  ) {}

  /** Ends the work in good order, so that the files are still written. */
  interrupt(signal?: NodeJS.Signals): void {
    if (signal) this.status = statusAfter(signal);
    this.target.runner.interrupted = true;
    this.endInput?.();
  }

  /** Returns false if a mistake ended them. */
  async perform(scripts: readonly CommandSource[]): Promise<boolean> {
    for (const script of scripts) {
      if (this.target.quitting || this.target.runner.interrupted) break;
      if (!(await (script === STANDARD_INPUT ? this.converse() : this.drain(script)))) return false;
    }
    return true;
  }

  /** Answers each line of standard input before it waits for the next. */
  private async converse(): Promise<boolean> {
    const { target } = this;
    this.endInput = () => process.stdin.push(null);
    let number = 0;
    for await (const line of streamLines(process.stdin, STANDARD_INPUT)) {
      if (!(await this.drain(executeLines(target, [line], STANDARD_INPUT, ++number)))) return false;
      if (target.quitting || target.runner.interrupted) break;
    }
    return true;
  }

  async drain<Result>(work: Generator<Outcome | undefined, Result>): Promise<Result> {
    for (;;) {
      const { done, value } = work.next();
      if (done || value) this.printer.clearProgress?.();
      if (!this.printer.isJson) this.showLogs();
      else if (done) this.printer.problem(this.takeLogs());
      this.serial.flush();
      this.showOutput();
      this.showNotices();
      if (done) return value;
      if (value) this.showOutcome(value);
      else this.showProgress();
      // Signals and a closed pipe are noticed only between turns of the event loop.
      await setImmediate();
    }
  }

  note(report: Report): void {
    const { status = Status.Fine } = report;
    this.printer.problem(problemLines(report));
    if (status === Status.Mistake || this.status === Status.Fine) this.status = status;
  }

  private takeLogs(): string[] {
    return this.target.breakpoints.logged.splice(0);
  }

  private showLogs(): void {
    const lines = this.takeLogs();
    if (lines.length === 0) return;
    this.printer.clearProgress?.();
    this.printer.outcome({ command: 'log', status: Status.Fine, lines });
  }

  /** Logs that are still there have waited for it, as they do for JSON. */
  private showOutcome(outcome: Outcome): void {
    const logs = this.takeLogs();
    if (outcome.lines?.length) this.endLine();
    this.printer.outcome(logs.length > 0 ? { ...outcome, data: { ...outcome.data, logs } } : outcome);
    this.note(outcome);
  }

  private showProgress(): void {
    const { machine, runner, findings, history } = this.target;
    if (findings.searching === undefined) this.printer.progress?.(machine.frame, runner.lastFrame);
    else this.printer.progress?.(findings.searching, history.start.frame);
  }

  private showOutput(): void {
    const bytes = this.target.os?.host.takeOutput();
    if (!bytes?.length) return;
    this.printer.clearProgress?.();
    const text = guestText(bytes);
    if (this.printer.isJson) {
      process.stderr.write(text);
    } else {
      process.stdout.write(text);
      this.isInLine = !text.endsWith('\n');
    }
  }

  private showNotices(): void {
    const notices = this.target.os?.host.takeNotices() ?? [];
    if (notices.length === 0) return;
    this.printer.clearProgress?.();
    this.printer.problem(notices);
  }

  private endLine(): void {
    if (this.isInLine) process.stdout.write('\n');
    this.isInLine = false;
  }
}
