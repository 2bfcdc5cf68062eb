/** Prints what commands report and what the guest puts out, as `halfbrite run` does, and works out the exit status. */
import { Backlog } from '../../base/backlog.ts';
import { guestText } from '../../base/text.ts';
import { Status, type Outcome, type Report } from '../../commands/language/report.ts';
import type { MachineEvent } from '../../controller/events.ts';
import { problemLines, type Printer } from './printer.ts';

export class Transcript {
  /** That of the first thing that went wrong, unless a mistake ended it all. */
  status = Status.Fine;
  /** Whether the guest has left a line of stdout unfinished. */
  private isInLine = false;
  /** For JSON they wait for the outcome of the command that runs, and are part of it. */
  private readonly logs = new Backlog();

  constructor(
    private readonly printer: Printer,
    private readonly options: { readonly showsSerial?: boolean } = {},
  ) {}

  hear(event: MachineEvent): void {
    if (event.kind === 'frame') this.printer.progress?.(event.frame, event.lastFrame);
    else if (event.kind === 'output') this.showOutput(event.bytes);
    else if (event.kind === 'serial' && this.options.showsSerial) this.showSerial(event.bytes);
    else if (event.kind === 'log') this.showLogs(event.lines);
    else if (event.kind === 'news') this.showNews(event.lines);
    else if (event.kind === 'stopped') this.showStop(event.outcome);
    else if (event.kind === 'reloaded') this.showNews(['the screen has reloaded its program']);
  }

  report(outcome: Outcome): void {
    const logs = this.logs.take();
    this.printer.clearProgress?.();
    if (outcome.lines?.length) this.endLine();
    this.printer.outcome(logs.length > 0 ? { ...outcome, data: { ...outcome.data, logs } } : outcome);
    this.note(outcome);
  }

  showInterim(lines: readonly string[]): void {
    if (this.printer.progress) this.showLogs(lines);
  }

  /** Of work that is no command, only what went wrong is told. */
  note(report: Report): void {
    const { status = Status.Fine } = report;
    this.printer.clearProgress?.();
    this.printer.problem([...this.logs.take(), ...problemLines(report)]);
    if (status === Status.Mistake || this.status === Status.Fine) this.status = status;
  }

  /** Of the check at the end, whose findings outweigh all else. */
  conclude(outcome: Outcome): void {
    if (this.printer.isJson) this.report(outcome);
    else if (outcome.status === Status.Found) this.note(outcome);
    if (outcome.status === Status.Found) this.status = Status.Found;
  }

  close(): void {
    this.printer.clearProgress?.();
  }

  /** Another client's stop answers no command of this one, and has no bearing on its status. */
  private showStop({ command, lines, data }: Outcome): void {
    const fields = { command: undefined, ok: undefined, event: 'stopped', ...data };
    this.report({ command, status: Status.Fine, lines, data: fields });
  }

  private showLogs(lines: readonly string[]): void {
    if (this.printer.isJson) {
      for (const line of lines) this.logs.add(line);
    } else {
      this.printer.clearProgress?.();
      this.printer.outcome({ command: 'log', status: Status.Fine, lines });
    }
  }

  private showNews(lines: readonly string[]): void {
    this.printer.clearProgress?.();
    this.printer.problem(lines);
  }

  private showSerial(bytes: Uint8Array): void {
    process.stdout.write(process.stdout.isTTY ? guestText(bytes) : bytes);
  }

  private showOutput(bytes: Uint8Array): void {
    const text = guestText(bytes);
    if (text === '') return;
    this.printer.clearProgress?.();
    if (this.printer.sparesStdout) {
      process.stderr.write(text);
    } else {
      process.stdout.write(text);
      this.isInLine = !text.endsWith('\n');
    }
  }

  /** The guest may have left one unfinished. */
  endLine(): void {
    if (this.isInLine) process.stdout.write('\n');
    this.isInLine = false;
  }
}
