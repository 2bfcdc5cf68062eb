/** Takes a session to its end, and ties that end to the process. Nothing else listens for the signals that end it. */
import { constants } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { isMistake, UserError } from '../base/errors.ts';
import { plainPrinter } from '../clients/batch/printer.ts';
import type { Controller } from '../controller/controller.ts';
import { identity } from '../host/io.ts';
import { stopBlocking } from '../host/terminal.ts';

export const endingSignals: readonly NodeJS.Signals[] = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'];

/** A shell reports the end by a signal as this plus its number. */
const SIGNALLED = 128;
/** Once all is saved, a client has this long to leave. The screen needs up to 3 seconds on a bad link. */
const LEAVING_MS = 4000;
/** After a signal, a reader has this long to take what is left. */
const READING_MS = 1000;

export const statusAfter = (signal: NodeJS.Signals) => SIGNALLED + constants.signals[signal];

/** Where both go to one terminal they share a queue, so that their lines stay in order. */
function stopOutputsBlocking(): void {
  const { stdout, stderr } = process;
  if (stopBlocking(stdout) && identity(stdout.fd) === identity(stderr.fd))
    stderr.write = stdout.write.bind(stdout);
  else stopBlocking(stderr);
}

/** `attend` works the session's first client, and returns when that has left. Gives the signal that ended it, if one did. */
export async function conduct(
  controller: Controller,
  attend: () => Promise<void>,
  signals = endingSignals,
): Promise<NodeJS.Signals | undefined> {
  // The listeners stay, so that no further signal cuts the saving short.
  const signalled = new Promise<NodeJS.Signals>((resolve) => {
    for (const signal of signals) process.on(signal, () => resolve(signal));
  });
  void signalled.then((signal) => controller.end(signal));
  stopOutputsBlocking();
  for (const stream of [process.stdout, process.stderr])
    stream.once('error', () => controller.end(stream.isTTY ? 'SIGHUP' : 'SIGPIPE'));

  let mistake: Error | undefined;
  let bug: Error | undefined;
  const fail = (error: Error) => {
    if (isMistake(error)) mistake ??= error;
    else bug ??= error;
    controller.end(bug ?? 'mistake');
  };
  process.on('uncaughtException', fail);
  const left = attend().then(() => controller.end('finished'), fail);
  const { cause, notes, failures } = await controller.ended;
  await Promise.race([left, delay(LEAVING_MS, undefined, { ref: false })]);
  process.off('uncaughtException', fail);

  plainPrinter.problem(notes);
  void signalled.then(async (signal) => {
    await delay(READING_MS, undefined, { ref: false });
    process.exit(statusAfter(signal));
  });
  const problems = [...(mistake ? [mistake.message] : []), ...failures];
  if (cause instanceof Error) bug = cause;
  if (bug) plainPrinter.problem(problems);
  if (bug) throw bug;
  if (failures.length > 0) throw new UserError(problems.join('; '));
  if (mistake) throw mistake;
  return signals.find((signal) => signal === cause);
}

/** So that a shell's loop, or make, stops too. */
export function dieOf(signal: NodeJS.Signals): void {
  process.exitCode = statusAfter(signal);
  // Windows has no ending by a signal, and refuses to send SIGHUP.
  if (process.platform === 'win32') return;
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}
