/** `halfbrite run`: load, commands, more frames, dump. */
import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { InferredOptionTypes } from 'yargs';
import { dump } from '../debugger/commands/files.ts';
import { STANDARD_INPUT } from '../debugger/host/files.ts';
import { Status, type Outcome, type Report } from '../debugger/language/command.ts';
import { executeLines } from '../debugger/language/interpreter.ts';
import { running } from '../debugger/running/report.ts';
import { DEFAULT_MAX_FRAMES } from '../debugger/running/runner.ts';
import { frames } from '../debugger/running/stepping.ts';
import type { Session } from '../debugger/session.ts';
import { counted, guestText } from '../debugger/text.ts';
import { UserError } from '../formats/errors.ts';
import { pictureEncoder } from '../formats/images.ts';
import { streamLines } from '../formats/lines.ts';
import { recordAudio } from './audio.ts';
import type { runOptions } from './options.ts';
import { writeAll } from './outputs.ts';
import { jsonPrinter, plainPrinter, problemLines, type Printer } from './printer.ts';
import { SerialLog, STANDARD_OUTPUT } from './serial.ts';
import { start, type Script, type SessionArguments } from './start.ts';

type RunArguments = SessionArguments & InferredOptionTypes<typeof runOptions>;

/** Short enough to answer Ctrl-C at once. */
const SLICE_FRAMES = 25;
/** A shell reports the end by a signal as this plus its number. */
const SIGNALLED = 128;

async function choosePrinter({ json, serial }: RunArguments): Promise<Printer> {
  if (json) return jsonPrinter;
  const { stdout, stderr, env } = process;
  if (!stdout.isTTY || !stderr.isTTY || env.NO_COLOR || env.TERM === 'dumb') return plainPrinter;
  const { TerminalPrinter } = await import('./terminal-printer.ts');
  return new TerminalPrinter({ showProgress: serial !== STANDARD_OUTPUT });
}

/** Takes work to its end and prints what it reports. */
class Batch {
  /** That of the first thing that went wrong, unless a mistake ended it all. */
  status: number = Status.Fine;
  /** Whether the guest has left a line of stdout unfinished. */
  private isInLine = false;
  private endInput?: () => void;

  constructor(
    private readonly session: Session,
    private readonly printer: Printer,
    private readonly serial: SerialLog,
  ) {}

  /** Ends the work in good order, so that the files are still written. */
  interrupt(signal?: NodeJS.Signals): void {
    if (signal) this.status = SIGNALLED + constants.signals[signal];
    this.session.runner.interrupted = true;
    this.endInput?.();
  }

  /** Returns false if a mistake ended them. */
  async perform(scripts: readonly Script[]): Promise<boolean> {
    for (const script of scripts) {
      if (this.session.quitting || this.session.runner.interrupted) break;
      if (!(await (script === STANDARD_INPUT ? this.converse() : this.drain(script)))) return false;
    }
    return true;
  }

  /** Answers each line of standard input before it waits for the next. */
  private async converse(): Promise<boolean> {
    const { session } = this;
    this.endInput = () => process.stdin.push(null);
    let number = 0;
    for await (const line of streamLines(process.stdin, STANDARD_INPUT)) {
      if (!(await this.drain(executeLines(session, [line], STANDARD_INPUT, ++number)))) return false;
      if (session.quitting || session.runner.interrupted) break;
    }
    return true;
  }

  async drain<Result>(work: Generator<Outcome | undefined, Result>): Promise<Result> {
    const { session, printer } = this;
    for (;;) {
      const { done, value } = work.next();
      const logs = printer.holdsLogs && !done && !value ? [] : session.breakpoints.logged.splice(0);
      if (done || value || logs.length > 0) printer.clearProgress?.();
      if (!printer.holdsLogs) printer.outcome({ command: 'log', status: Status.Fine, lines: logs });
      else if (done) printer.problem(logs);
      this.serial.flush();
      this.showOutput();
      if (done) return value;
      if (value) {
        if (value.lines?.length) this.endLine();
        printer.outcome(logs.length > 0 ? { ...value, data: { ...value.data, logs } } : value);
        this.note(value);
      } else {
        const { machine, runner, findings, history } = session;
        if (findings.searching === undefined) printer.progress?.(machine.frame, runner.lastFrame);
        else printer.progress?.(findings.searching, history.start.frame);
      }
      // Signals and a closed pipe are noticed only between turns of the event loop.
      await setImmediate();
    }
  }

  private showOutput(): void {
    const bytes = this.session.os?.host.takeOutput();
    if (!bytes?.length) return;
    this.printer.clearProgress?.();
    const text = guestText(bytes);
    (this.printer === jsonPrinter ? process.stderr : process.stdout).write(text);
    this.isInLine = this.printer !== jsonPrinter && !text.endsWith('\n');
  }

  private endLine(): void {
    if (this.isInLine) process.stdout.write('\n');
    this.isInLine = false;
  }

  note(report: Report): void {
    const { status = Status.Fine } = report;
    this.printer.problem(problemLines(report));
    if (status === Status.Mistake || this.status === Status.Fine) this.status = status;
  }
}

function statistics({ machine, runner }: Session, milliseconds: number): string {
  const seconds = milliseconds / 1000;
  const frames = machine.frame - runner.firstFrame;
  const rate = `${Math.round(frames / seconds)} frames/s`;
  const pace = `${(frames / machine.framesPerSecond / seconds).toFixed(1)}x real time`;
  return `${counted(frames, 'frame')} in ${seconds.toFixed(3)} s: ${rate}, ${pace}`;
}

/** Returns the exit status. */
export async function run(given: RunArguments, args: string[]): Promise<number> {
  if (given.json && given.serial === STANDARD_OUTPUT) {
    throw new UserError('--json keeps stdout to itself: give --serial a file');
  }
  const { session, scripts } = start(given, args);
  const { runner } = session;
  const serial = new SerialLog(session, given.serial);
  if (given.dump !== undefined) {
    // A long run should not end in finding that it cannot save its result.
    pictureEncoder(given.dump);
    session.files.checkWritable(given.dump);
  }
  const finishAudio = recordAudio(session, given.audio);
  runner.frameLimit = given['max-frames'] ?? DEFAULT_MAX_FRAMES;
  runner.sliceFrames = SLICE_FRAMES;
  plainPrinter.problem(session.notes);

  const batch = new Batch(session, await choosePrinter(given), serial);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => batch.interrupt(signal));
  for (const stream of [process.stdout, process.stderr]) stream.once('error', () => batch.interrupt());
  const writers = [() => session.disks.close()];
  const began = performance.now();
  if (await batch.perform(scripts)) {
    const count = given.frames ?? (given.x || given.script ? 0 : Infinity);
    const passed = session.breakpoints.passOver();
    if (!runner.ended) batch.note(await batch.drain(running(session, frames(session, count))));
    plainPrinter.problem(
      [...passed].map(
        ([{ number }, times]) =>
          `--frames passed over breakpoint ${number} ${counted(times, 'time')}; "frame N" stops there`,
      ),
    );
    writers.push(serial.close, finishAudio);
    if (given.dump !== undefined && !runner.interrupted) writers.push(() => (dump(session, given.dump), []));
  }
  writeAll(...writers);
  if (given.stats) process.stderr.write(`${statistics(session, performance.now() - began)}\n`);
  return batch.status;
}
