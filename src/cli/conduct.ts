/** Takes a session to its end, and ties that end to the process. */
import { constants } from 'node:os';
import { isMistake, UserError } from '../base/errors.ts';
import { plainPrinter } from '../clients/batch/printer.ts';
import type { Controller } from '../controller/controller.ts';

export const endingSignals: readonly NodeJS.Signals[] = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'];

/** A shell reports the end by a signal as this plus its number. */
const SIGNALLED = 128;

export const statusAfter = (signal: NodeJS.Signals) => SIGNALLED + constants.signals[signal];

/** `attend` works the session's first client, and returns when that has left. Gives the signal that ended it, if one did. */
export async function conduct(
  controller: Controller,
  attend: () => Promise<void>,
  signals = endingSignals,
): Promise<NodeJS.Signals | undefined> {
  const end = controller.end.bind(controller);
  const onSignal = (signal: NodeJS.Signals) => end(signal);
  for (const signal of signals) process.on(signal, onSignal);
  for (const stream of [process.stdout, process.stderr]) stream.once('error', () => end('SIGPIPE'));
  const bug = new Promise<never>((_, reject) => process.once('uncaughtException', reject));
  const attended = attend();
  let mistake: Error | undefined;
  try {
    await Promise.race([attended, bug]);
    end('finished');
  } catch (error) {
    if (isMistake(error)) mistake = error;
    end(mistake ? 'mistake' : (error as Error));
    await Promise.allSettled([attended]);
  }

  const { cause, notes, failures } = await controller.ended;
  for (const signal of signals) process.off(signal, onSignal);
  process.removeAllListeners('uncaughtException');
  plainPrinter.problem(notes);
  if (cause instanceof Error) throw cause;
  if (failures.length > 0)
    throw new UserError([...(mistake ? [mistake.message] : []), ...failures].join('; '));
  if (mistake) throw mistake;
  return signals.find((signal) => signal === cause);
}
