/** `halfbrite` with no command: the debugger in the terminal. */
import type { InferredOptionTypes } from 'yargs';
import { Status, type Execution } from '../debugger/command.ts';
import { UserError } from '../formats/errors.ts';
import type { screenOptions } from './options.ts';
import { SerialLog } from './serial.ts';
import { start, type SessionArguments } from './start.ts';

function* afterNotes(notes: readonly string[], commands: Execution): Execution {
  if (notes.length > 0) yield { command: 'open', status: Status.Fine, lines: notes };
  return yield* commands;
}

export async function openScreen(
  given: SessionArguments & InferredOptionTypes<typeof screenOptions>,
  args: string[],
): Promise<void> {
  const { session, commands } = start(given, args);
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError('the debugger needs a terminal; in scripts and pipes, use "halfbrite run"');
  }
  const serial = new SerialLog(session, given.serial);
  const { runScreen } = await import('../tui/screen.ts');
  const { colors, cells } = given;
  const signal = await runScreen(session, { commands: afterNotes(session.notes, commands), colors, cells });
  serial.close();
  if (signal) process.kill(process.pid, signal);
}
