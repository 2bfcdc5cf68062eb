/** `halfbrite attach`: commands for a screen that is running. */
import type { InferredOptionTypes } from 'yargs';
import { UserError } from '../base/errors.ts';
import { Attached } from '../clients/attach/attached.ts';
import { chooseScreen, join } from '../clients/attach/link.ts';
import { PROTOCOL } from '../clients/attach/messages.ts';
import { choosePrinter } from '../clients/batch/choose-printer.ts';
import { asidePrinter, plainPrinter } from '../clients/batch/printer.ts';
import { Transcript } from '../clients/batch/transcript.ts';
import { Status } from '../commands/language/report.ts';
import { Files, STANDARD_INPUT } from '../host/files.ts';
import { statusAfter } from './conduct.ts';
import type { attachOptions } from './options.ts';
import { STANDARD_OUTPUT } from './outputs.ts';
import { scriptsInOrder } from './start.ts';

type AttachArguments = InferredOptionTypes<typeof attachOptions>;

function checkAudio({ audio, json }: AttachArguments): void {
  if (audio !== STANDARD_OUTPUT) throw new UserError('attach streams its sound to stdout: give --audio -');
  if (json) throw new UserError('--json keeps stdout to itself: take the sound with a second attach');
  if (process.stdout.isTTY) throw new UserError('--audio - needs a player, as in "| aplay", or a file');
}

/** Returns the exit status. */
export async function attach(given: AttachArguments, args: string[]): Promise<number> {
  const { stdin, stdout, stderr } = process;
  const wantsSound = given.audio !== undefined;
  if (wantsSound) checkAudio(given);
  const scripts = scriptsInOrder({ files: new Files() }, args);
  const isPrompt = scripts.length === 0 && !wantsSound && stdin.isTTY && stderr.isTTY;
  const printer = wantsSound ? asidePrinter : await choosePrinter(given);
  const link = await join(await chooseScreen(given.to), {
    kind: 'join',
    protocol: PROTOCOL,
    folder: process.cwd(),
    crop: given.crop,
    wantsSound,
    isTerminal: printer.progress !== undefined,
  });

  const transcript = new Transcript(printer);
  const attached = new Attached(link, transcript, wantsSound);
  let isInterrupted = false;
  const onInterrupt = () => {
    isInterrupted = true;
    attached.interrupt();
  };
  process.on('SIGINT', onInterrupt);
  stdout.once('error', () => attached.leave());
  try {
    if (isPrompt) {
      plainPrinter.problem([`attached to ${link.title}; "help" lists the commands, and Ctrl-D leaves`]);
      await attached.runPrompt(stderr);
      return Status.Fine;
    }
    if (scripts.length > 0) await attached.runScripts(scripts);
    else if (wantsSound) await attached.listen();
    else await attached.runScripts([STANDARD_INPUT]);
    return isInterrupted ? statusAfter('SIGINT') : transcript.status;
  } finally {
    process.off('SIGINT', onInterrupt);
    stdin.destroy();
  }
}
