import { AssemblyError } from '../asm/diagnostics.ts';
import { SourceError } from '../asm/errors.ts';

/** Something wrong with what the user gave: a file, an option or a command. Its message is shown as it is. */
export class UserError extends Error {}

/** Anything else that is thrown is a bug. */
export const isMistake = (error: unknown): error is Error =>
  error instanceof UserError || error instanceof SourceError || error instanceof AssemblyError;

/** The result of `action`, or the mistake that it found. */
export function attempt<T>(action: () => T): T | Error {
  try {
    return action();
  } catch (error) {
    if (isMistake(error)) return error;
    throw error;
  }
}

/** Runs `action`, and puts `place` in front of the message of any mistake that it finds. */
export function at<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw isMistake(error) ? new UserError(`${place}: ${error.message}`) : error;
  }
}
