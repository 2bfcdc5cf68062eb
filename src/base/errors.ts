/** Something wrong with what the user gave. Anything else that is thrown is a bug. */
export abstract class Mistake extends Error {}

/** A mistake in a file, an option or a command. Its message is shown as it is. */
export class UserError extends Mistake {}

export const isMistake = (error: unknown): error is Error => error instanceof Mistake;

/** Shortens a piece of the user's text for a message. */
export const quote = (text: string, width = 40) =>
  `'${text.length > width ? text.slice(0, width - 3) + '...' : text}'`;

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
