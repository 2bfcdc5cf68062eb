/** `halfbrite run`: load, commands, more frames, dump. */
import { setImmediate } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { InferredOptionTypes } from 'yargs';
import { Status, type Execution, type Outcome, type Report } from '../debugger/command.ts';
import { dump } from '../debugger/commands/files.ts';
import { running } from '../debugger/commands/run.ts';
import type { Session } from '../debugger/session.ts';
import { frames } from '../debugger/stepping.ts';
import { counted, printable } from '../debugger/text.ts';
import { UserError } from '../formats/errors.ts';
import { pictureEncoder } from '../formats/images.ts';
import { DEFAULT_MAX_FRAMES, type runOptions } from './options.ts';
import { jsonPrinter, plainPrinter, problemLines, type Printer } from './printer.ts';
import { start, type SessionArguments } from './start.ts';

type RunArguments = SessionArguments & InferredOptionTypes<typeof runOptions>;

const STANDARD_OUTPUT = '-';
/** Short enough to answer Ctrl-C at once. */
const SLICE_FRAMES = 25;
const INTERRUPTED_STATUS = 130;

async function choosePrinter(json?: boolean): Promise<Printer> {
  if (json) return jsonPrinter;
  const { stdout, stderr, env } = process;
  if (!stdout.isTTY || !stderr.isTTY || env.NO_COLOR || env.TERM === 'dumb') return plainPrinter;
  const { TerminalPrinter } = await import('./terminal-printer.ts');
  return new TerminalPrinter();
}

function showSerial(bytes: Uint8Array): void {
  const text = () => stripVTControlCharacters(Buffer.from(bytes).toString('latin1')).replaceAll('\r', '');
  process.stdout.write(process.stdout.isTTY ? printable(text()) : bytes);
}

class Batch {
  /** That of the first thing that went wrong, unless a mistake ended it all. */
  status = Status.Fine;
  private readonly serial: Uint8Array[] = [];

  constructor(
    private readonly session: Session,
    private readonly given: RunArguments,
    private readonly printer: Printer,
  ) {}

  async perform(commands: Execution): Promise<void> {
    const { session, given } = this;
    const { runner } = session;
    if (!(await this.drain(commands))) return;

    session.breakpoints.ignored = true;
    const askedNothing = given.frames === undefined && !given.x && !given.script;
    if (!runner.ended && (askedNothing || given.frames)) {
      this.note(
        await this.drain(running(session, given.frames ? frames(session, given.frames) : runner.run())),
      );
    }
    if (given.serial && given.serial !== STANDARD_OUTPUT)
      session.files.write(given.serial, Buffer.concat(this.serial));
    if (given.dump && !runner.interrupted) dump(session, given.dump);
  }

  private async drain<Result>(work: Generator<Outcome | undefined, Result>): Promise<Result> {
    const { session, printer } = this;
    for (;;) {
      const { done, value } = work.next();
      if (done || value) printer.clearProgress?.();
      this.takeSerial();
      if (done) return value;
      if (value) {
        printer.outcome(value);
        this.note(value);
      } else if (this.given.serial !== STANDARD_OUTPUT) {
        printer.progress?.(session.machine.frame, session.runner.lastFrame);
      }
      // Signals and a closed pipe are noticed only between turns of the event loop.
      await setImmediate();
    }
  }

  private takeSerial(): void {
    const bytes = this.session.machine.takeSerialOutput();
    if (bytes.length === 0 || !this.given.serial) return;
    if (this.given.serial === STANDARD_OUTPUT) showSerial(bytes);
    else this.serial.push(bytes);
  }

  private note(report: Report): void {
    this.printer.problem(problemLines(report));
    if (report.status === Status.Mistake || this.status === Status.Fine)
      this.status = report.status ?? Status.Fine;
  }
}

/** Finds out before a long run what would stop its results from being saved. */
function checkOutputs({ files }: Session, { dump, serial, json }: RunArguments): void {
  if (json && serial === STANDARD_OUTPUT)
    throw new UserError('--json keeps stdout to itself: give --serial a file');
  if (dump !== undefined) pictureEncoder(dump);
  for (const file of [dump, serial])
    if (file !== undefined && file !== STANDARD_OUTPUT) files.checkWritable(file);
}

function statistics({ machine }: Session, milliseconds: number): string {
  const seconds = milliseconds / 1000;
  const rate = `${Math.round(machine.frame / seconds)} frames/s`;
  const pace = `${(machine.cycle / machine.cyclesPerSecond / seconds).toFixed(1)}x real time`;
  return `${counted(machine.frame, 'frame')} in ${seconds.toFixed(3)} s: ${rate}, ${pace}`;
}

/** Returns the exit status. */
export async function run(given: RunArguments, args: string[]): Promise<number> {
  const { session, commands } = start(given, args);
  const { runner } = session;
  checkOutputs(session, given);
  runner.frameLimit = given['max-frames'] ?? DEFAULT_MAX_FRAMES;
  runner.sliceFrames = SLICE_FRAMES;
  process.once('SIGINT', () => (runner.interrupted = true));

  plainPrinter.problem(session.notes);
  const batch = new Batch(session, given, await choosePrinter(given.json));
  const began = performance.now();
  await batch.perform(commands);
  if (given.stats) process.stderr.write(`${statistics(session, performance.now() - began)}\n`);
  return runner.interrupted ? INTERRUPTED_STATUS : batch.status;
}
