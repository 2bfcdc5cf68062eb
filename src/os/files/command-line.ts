/** Command lines, as the Amiga's shell writes them. */
import { quote, UserError } from '../../base/errors.ts';

const ESCAPES: Readonly<Record<string, string>> = { '*': '**', '"': '*"', '\n': '*N', '\x1b': '*E' };

function quoted(word: string): string {
  if (Buffer.from(word, 'latin1').toString('latin1') !== word)
    throw new UserError(`the Amiga lacks a character of ${quote(word)}`);
  if (/^[^\s";<>]+$/.test(word)) return word;
  return `"${Array.from(word, (character) => ESCAPES[character] ?? character).join('')}"`;
}

/** A program that splits this line gets `words` again. */
export const commandLine = (words: readonly string[] = []) => words.map(quoted).join(' ');
