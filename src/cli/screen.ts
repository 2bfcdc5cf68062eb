/** `halfbrite` with no command: the debugger in the terminal. */
import type { InferredOptionTypes } from 'yargs';
import { UserError } from '../base/errors.ts';
import { statusAfter } from '../clients/batch/batch.ts';
import { runScreen } from '../clients/screen/screen.ts';
import type { Execution } from '../commands/language/command.ts';
import { Watcher } from '../controller/reloading.ts';
import { STANDARD_INPUT } from '../host/files.ts';
import { recordAudio } from './audio.ts';
import type { screenOptions } from './options.ts';
import { writeAll } from './outputs.ts';
import { rescue, takeRescued } from './rescue.ts';
import { SerialLog } from './serial.ts';
import { open, start, type SessionArguments } from './start.ts';

function* inTurn(scripts: readonly Execution[]): Execution {
  for (const script of scripts) if (!(yield* script)) return false;
  return true;
}

export async function openScreen(
  given: SessionArguments & InferredOptionTypes<typeof screenOptions>,
  args: string[],
): Promise<void> {
  const { target, scripts } = start(given, args);
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError('the debugger needs a terminal; in scripts and pipes, use "halfbrite run"');
  }
  if (!scripts.every((script) => script !== STANDARD_INPUT)) {
    throw new UserError('the screen takes its keys from stdin: give --script a file');
  }
  if (given.watch && given.audio !== undefined)
    throw new UserError('--audio records one run, so not with --watch');
  const watcher = given.watch ? new Watcher(target, (files) => open(given, files)) : undefined;
  const serial = new SerialLog(target, given.serial);
  const finishAudio = recordAudio(target, given);
  const { colors, cells } = given;
  const problems: string[] = [];
  const signal = await runScreen(target, {
    commands: inTurn(scripts),
    colors,
    cells,
    watcher,
    rescued: takeRescued(target),
    onLoss: (last) => problems.push(...rescue(last)),
    onSerial: (bytes) => serial.keep(bytes),
  }).finally(() =>
    writeAll(
      () => problems,
      () => (watcher?.target ?? target).disks.close(),
      serial.close,
      finishAudio,
    ),
  );
  if (!signal) return;
  // Windows has no ending by a signal, and refuses to send SIGHUP.
  if (process.platform === 'win32') process.exitCode = statusAfter(signal);
  else process.kill(process.pid, signal);
}
