/** Reads a command line by a template, such as `FROM/M,TO/A,ALL/S`. */
import { DosError, fail } from './errors.ts';

export interface Word {
  readonly text: string;
  readonly isQuoted: boolean;
  readonly start: number;
  readonly end: number;
}

export interface Parameter {
  /** In capitals. */
  readonly names: readonly string[];
  /** The letters after its slashes. */
  readonly kinds: string;
}

const ESCAPES: Partial<Record<string, string>> = { N: '\n', E: '\x1b' };

/** The word from `from` on, which is empty and not quoted at the line's end. An equals sign is a word too. */
export function wordAt(line: string, from: number): Word {
  const pattern = /[ \t]*("((?:\*[^\n]|[^"*\n])*)("?)|=|[^ \t\n;=]*)/y;
  pattern.lastIndex = from;
  const [all, word, quoted, close] = pattern.exec(line) ?? [''];
  const isQuoted = word.startsWith('"');
  if (isQuoted && !close) fail(DosError.UnmatchedQuotes);
  const text = isQuoted
    ? quoted.replace(/\*(.)/gs, (_, next: string) => ESCAPES[next.toUpperCase()] ?? next)
    : word;
  return { text, isQuoted, start: from + all.length - word.length, end: from + all.length };
}

export const parametersOf = (template: string): Parameter[] =>
  template
    .toUpperCase()
    .split(',')
    .map((item) => item.trim().split('/'))
    .map(([names, ...kinds]) => ({ names: names.split('='), kinds: kinds.join('') }));

export const indexOfKeyword = (parameters: readonly Parameter[], word: string) =>
  parameters.findIndex(({ names }) => names.includes(word.toUpperCase()));

/** The words for each parameter. A switch that is given has its own name. */
export function readArguments(parameters: readonly Parameter[], line: string): string[][] {
  const values = parameters.map((): string[] => []);
  const is = (index: number, kinds: RegExp) => kinds.test(parameters[index].kinds);
  const isFree = (index: number) => values[index].length === 0 || is(index, /M/);
  const isWord = ({ text, isQuoted }: Word) => isQuoted || text !== '';
  const isEquals = ({ text, isQuoted }: Word) => !isQuoted && text === '=';

  for (let word = wordAt(line, 0); isWord(word); word = wordAt(line, word.end)) {
    if (isEquals(word)) continue;
    let index = word.isQuoted ? -1 : indexOfKeyword(parameters, word.text);
    if (index < 0 || !isFree(index)) {
      index = values.findIndex((_, other) => isFree(other) && !is(other, /[KST]/));
      if (index < 0) fail(DosError.TooManyArguments);
    } else if (!is(index, /[ST]/)) {
      do word = wordAt(line, word.end);
      while (isEquals(word));
      if (!isWord(word)) fail(DosError.ValueMissing);
    }
    if (!is(index, /F/)) {
      values[index].push(word.text);
      continue;
    }
    const rest = line.slice(word.start).split('\n')[0].trimEnd();
    values[index].push(word.start + rest.length === word.end ? word.text : rest);
    break;
  }

  // What is required and comes after a list takes the list's last words.
  const list = values.findIndex((_, index) => is(index, /M/));
  for (let index = values.length - 1; index >= 0; index--) {
    if (!is(index, /A/) || values[index].length > 0) continue;
    if (list < 0 || list >= index || is(index, /K/) || values[list].length === 0)
      fail(DosError.ArgumentMissing);
    values[index] = values[list].splice(-1);
  }
  if (values.some((words, index) => is(index, /N/) && words.some((word) => !/^[-+]?\d+$/.test(word))))
    fail(DosError.BadNumber);
  return values;
}
