/** `halfbrite run`: load, commands, more frames, dump. */
import type { InferredOptionTypes } from 'yargs';
import { dump } from '../debugger/commands/files.ts';
import { running } from '../debugger/running/report.ts';
import { DEFAULT_MAX_FRAMES } from '../debugger/running/runner.ts';
import { frames } from '../debugger/running/stepping.ts';
import type { Session } from '../debugger/session.ts';
import { counted } from '../debugger/text.ts';
import { UserError } from '../formats/errors.ts';
import { pictureEncoder } from '../formats/pictures/encoders.ts';
import { recordAudio } from './audio.ts';
import { Batch } from './batch.ts';
import type { runOptions } from './options.ts';
import { STANDARD_OUTPUT, writeAll, type Writer } from './outputs.ts';
import { jsonPrinter, plainPrinter, type Printer } from './printer.ts';
import { SerialLog } from './serial.ts';
import { start, type SessionArguments } from './start.ts';

type RunArguments = SessionArguments & InferredOptionTypes<typeof runOptions>;

/** Short enough to answer Ctrl-C at once. */
const SLICE_FRAMES = 25;

async function choosePrinter({ json, serial }: RunArguments): Promise<Printer> {
  if (json) return jsonPrinter;
  const { stdout, stderr, env } = process;
  if (!stdout.isTTY || !stderr.isTTY || env.NO_COLOR || env.TERM === 'dumb') return plainPrinter;
  const { TerminalPrinter } = await import('./terminal-printer.ts');
  return new TerminalPrinter({ showProgress: serial !== STANDARD_OUTPUT });
}

/** Checks at once that it can be written: a long run should not end in finding that it cannot save its result. */
function dumpWriter(session: Session, file: string | undefined): Writer {
  if (file === undefined) return () => [];
  pictureEncoder(file);
  session.files.checkWritable(file);
  return () => {
    if (!session.runner.interrupted) dump(session, file);
    return [];
  };
}

/** No breakpoint stops these. */
async function runFrames(session: Session, batch: Batch, count: number): Promise<void> {
  const passed = session.breakpoints.passOver();
  if (!session.runner.ended) batch.note(await batch.drain(running(session, frames(session, count))));
  for (const [{ number }, times] of passed) {
    plainPrinter.problem([
      `--frames passed over breakpoint ${number} ${counted(times, 'time')}; "frame N" stops there`,
    ]);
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
  const writeDump = dumpWriter(session, given.dump);
  const finishAudio = recordAudio(session, given);
  runner.frameLimit = given['max-frames'] ?? DEFAULT_MAX_FRAMES;
  runner.sliceFrames = SLICE_FRAMES;
  plainPrinter.problem(session.notes);

  const batch = new Batch(session, await choosePrinter(given), serial);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => batch.interrupt(signal));
  for (const stream of [process.stdout, process.stderr]) stream.once('error', () => batch.interrupt());
  const writers: Writer[] = [() => session.disks.close()];
  const began = performance.now();
  if (await batch.perform(scripts)) {
    await runFrames(session, batch, given.frames ?? (given.x || given.script ? 0 : Infinity));
    writers.push(serial.close, finishAudio, writeDump);
  }
  writeAll(...writers);
  if (given.stats) process.stderr.write(`${statistics(session, performance.now() - began)}\n`);
  return batch.status;
}
