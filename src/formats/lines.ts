import { UserError } from './errors.ts';

const MAX_LINES = 100_000;
const MAX_LINE_LENGTH = 10_000;

export const splitLines = (text: string, limit?: number) => text.split(/\r\n|\r|\n/, limit);

/** The lines of a UTF-8 text file. */
export function readLines(bytes: Uint8Array, file: string): string[] {
  if (bytes.includes(0)) throw new UserError(`${file}: is binary or UTF-16, not UTF-8 text`);
  const lines = splitLines(new TextDecoder().decode(bytes), MAX_LINES + 2);
  if (lines.length > MAX_LINES + 1) throw new UserError(`${file}: has over ${MAX_LINES} lines`);
  const long = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
  if (long >= 0) throw new UserError(`${file}:${long + 1}: longer than ${MAX_LINE_LENGTH} characters`);
  return lines;
}
