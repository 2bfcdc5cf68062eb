/** `halfbrite run`: load, commands, more frames, dump. */
import type { InferredOptionTypes } from 'yargs';
import { UserError } from '../base/errors.ts';
import { counted } from '../base/text.ts';
import { Batch } from '../clients/batch/batch.ts';
import { jsonPrinter, plainPrinter, type Printer } from '../clients/batch/printer.ts';
import { dump } from '../commands/files.ts';
import { running } from '../commands/stop-report.ts';
import { pictureEncoder } from '../formats/pictures/encoders.ts';
import { DEFAULT_MAX_FRAMES } from '../target/running/runner.ts';
import { frames } from '../target/running/stepping.ts';
import type { Target } from '../target/target.ts';
import { recordAudio } from './audio.ts';
import type { runOptions } from './options.ts';
import { STANDARD_OUTPUT, writeAll, type Writer } from './outputs.ts';
import { SerialLog } from './serial.ts';
import { start, type SessionArguments } from './start.ts';

type RunArguments = SessionArguments & InferredOptionTypes<typeof runOptions>;

/** Short enough to answer Ctrl-C at once. */
const SLICE_FRAMES = 25;

async function choosePrinter({ json, serial }: RunArguments): Promise<Printer> {
  if (json) return jsonPrinter;
  const { stdout, stderr, env } = process;
  if (!stdout.isTTY || !stderr.isTTY || env.NO_COLOR || env.TERM === 'dumb') return plainPrinter;
  const { TerminalPrinter } = await import('../clients/batch/terminal-printer.ts');
  return new TerminalPrinter({ showProgress: serial !== STANDARD_OUTPUT });
}

/** Checks at once that it can be written: a long run should not end in finding that it cannot save its result. */
function dumpWriter(target: Target, file: string | undefined): Writer {
  if (file === undefined) return () => [];
  pictureEncoder(file);
  target.files.checkWritable(file);
  return () => {
    if (!target.runner.interrupted) dump(target, file);
    return [];
  };
}

/** No breakpoint stops these. */
async function runFrames(target: Target, batch: Batch, count: number): Promise<void> {
  const passed = target.breakpoints.passOver();
  if (!target.runner.ended) batch.note(await batch.drain(running(target, frames(target, count))));
  for (const [{ number }, times] of passed) {
    plainPrinter.problem([
      `--frames passed over breakpoint ${number} ${counted(times, 'time')}; "frame N" stops there`,
    ]);
  }
}

function statistics({ machine, runner }: Target, milliseconds: number): string {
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
  const { target, scripts } = start(given, args);
  const { runner } = target;
  const serial = new SerialLog(target, given.serial);
  const writeDump = dumpWriter(target, given.dump);
  const finishAudio = recordAudio(target, given);
  runner.frameLimit = given['max-frames'] ?? DEFAULT_MAX_FRAMES;
  runner.sliceFrames = SLICE_FRAMES;
  plainPrinter.problem(target.notes);

  const batch = new Batch(target, await choosePrinter(given), serial);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => batch.interrupt(signal));
  for (const stream of [process.stdout, process.stderr]) stream.once('error', () => batch.interrupt());
  const writers: Writer[] = [() => target.disks.close()];
  const began = performance.now();
  if (await batch.perform(scripts)) {
    await runFrames(target, batch, given.frames ?? (given.x || given.script ? 0 : Infinity));
    writers.push(serial.close, finishAudio, writeDump);
  }
  writeAll(...writers);
  if (given.stats) process.stderr.write(`${statistics(target, performance.now() - began)}\n`);
  return batch.status;
}
