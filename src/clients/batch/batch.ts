/** The client behind `halfbrite run`: commands, and then more frames. */
import { counted } from '../../base/text.ts';
import { checkingAlone } from '../../commands/checking/check.ts';
import type { Viewpoint } from '../../commands/language/viewpoint.ts';
import { runningQuietly } from '../../commands/running/stop-report.ts';
import type { Connection } from '../../controller/client.ts';
import type { Controller } from '../../controller/controller.ts';
import { STANDARD_INPUT } from '../../host/files.ts';
import { frames } from '../../target/running/stepping.ts';
import type { Target } from '../../target/target.ts';
import { plainPrinter } from './printer.ts';
import { performInTurn, type ScriptSource } from './scripts.ts';
import type { Transcript } from './transcript.ts';

export interface Batch {
  readonly scripts: readonly ScriptSource[];
  /** After the commands. No breakpoint stops these. */
  readonly frames: number;
  /** Whether the whole run is checked for mistakes at the end. */
  readonly checks?: boolean;
  readonly crop?: Viewpoint['crop'];
}

export async function runBatch(controller: Controller, batch: Batch, transcript: Transcript): Promise<void> {
  const { target } = controller;
  const { interpreter, perform } = controller.connect({
    crop: batch.crop,
    hear: (event) => transcript.hear(event),
    showInterim: (lines) => transcript.showInterim(lines),
  });
  void controller.ended.then(() => batch.scripts.includes(STANDARD_INPUT) && process.stdin.push(null));
  const finish = await performInTurn(batch.scripts, ({ lines, file, firstLine }) =>
    perform(interpreter.executeLines(lines, file, firstLine), (outcome) => transcript.report(outcome)),
  );
  if (finish !== 'mistake') await runFrames(target, batch.frames, perform, transcript);
  if (batch.checks) await perform(checkingAlone(target), (outcome) => transcript.conclude(outcome));
  if (finish === 'mistake') return controller.end('mistake');
}

async function runFrames(
  target: Target,
  count: number,
  perform: Connection['perform'],
  transcript: Transcript,
): Promise<void> {
  const passed = target.breakpoints.passOver();
  if (!target.runner.ended)
    await perform(runningQuietly(target, 'frame', frames(target, count)), (outcome) =>
      transcript.note(outcome),
    );
  for (const [{ number }, times] of passed) {
    plainPrinter.problem([
      `--frames passed over breakpoint ${number} ${counted(times, 'time')}; "frame N" stops there`,
    ]);
  }
}
