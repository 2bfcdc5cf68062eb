/** A fault in one line of source or in one expression. */
export class SourceError extends Error {
  /** `at` is the index in the line of the character at fault, if one can be named. */
  constructor(
    message: string,
    readonly at?: number,
  ) {
    super(message);
  }
}

/** Shortens a piece of the user's text for a message. */
export const quote = (text: string) => `'${text.length > 40 ? text.slice(0, 37) + '...' : text}'`;

export function unknownName(name: string, at: number): SourceError {
  const hint = /^[\da-f]{2,8}$/i.test(name) ? `; for a hex number write $${name}` : '';
  return new SourceError(`${quote(name)} is not defined${hint}`, at);
}
