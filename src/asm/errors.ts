import { Mistake, quote } from '../base/errors.ts';

/** A fault in one line of source or in one expression. */
export class SourceError extends Mistake {
  /** Gives an ending for the message that takes long to find, so only an error that is shown should ask for it. */
  advice?: () => string;

  /** `at` is the index in the line of the character at fault, if one can be named. */
  constructor(
    message: string,
    readonly at?: number,
  ) {
    // Passes that have not settled yet throw thousands, and nobody sees their stacks.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export class UnknownName extends SourceError {}

export function unknownName(name: string, at: number, ending = ''): SourceError {
  const hint = /^[\da-f]{2,8}$/i.test(name) ? `; for a hex number write $${name}` : '';
  return new UnknownName(`${quote(name)} is not defined${hint}${ending}`, at);
}

export const advised = (error: SourceError, advice: () => string) => Object.assign(error, { advice });

export function checkRange(value: number, min: number, max: number, what: string, at: number): number {
  if (value >= min && value <= max) return value;
  throw new SourceError(`${what} must be from ${min} to ${max}, not ${value}`, at);
}
