/** Turns lines of text into commands of the table, and runs them. */
import { isMistake, quote, UserError } from '../base/errors.ts';
import { splitLines } from '../formats/lines.ts';
import type { Target } from '../target/target.ts';
import {
  noSuchCommand,
  Status,
  synopsis,
  type Command,
  type Execution,
  type Outcome,
  type Report,
} from './language/command.ts';
import { ArgumentReader, UsageError } from './language/parameters.ts';

/** `;` parts commands. A line that starts with `;` is a comment, and so is all from a `#` that starts a word. */
function splitCommands(line: string, commands: readonly Command[]): string[] {
  if (line.trimStart().startsWith(';')) return [];
  const texts = [''];
  for (const { 0: piece, 1: hash, index } of line.matchAll(/"[^"]*"|'[^']*'|(?<=^|[\s;])(#)|./gs)) {
    const last = texts.length - 1;
    if (hash) {
      const typed = new ArgumentReader(texts[last].trim()).word().toLowerCase();
      const isOperand = commands.some(({ name, takesHash }) => takesHash && name === typed);
      if (!isOperand || !line[index + 1]?.trim()) break;
    }
    if (piece === ';') texts.push('');
    else texts[last] += piece;
  }
  return texts.map((text) => text.trim()).filter((text) => text !== '');
}

function takeCommand(input: ArgumentReader, commands: readonly Command[]): Command {
  const typed = input.word().toLowerCase();
  const single = commands.find(({ name, aliases }) => name === typed || aliases?.includes(typed));
  const first = `${single?.name ?? typed} `;
  const double = commands.find(
    ({ name }) => name.startsWith(first) && input.keyword(name.slice(first.length)),
  );
  const command = double ?? single;
  if (command) return command;
  throw noSuchCommand(typed, commands);
}

function withNews(report: Report, news: readonly string[]): Report {
  if (news.length === 0) return report;
  return {
    ...report,
    data: { ...report.data, note: news.join('; ') },
    lines: [...(report.lines ?? []), ...news],
  };
}

/** Runs a single command, which has to be among `commands`. */
export function* perform(
  target: Target,
  text: string,
  place: string,
  commands = target.commands,
): Generator<Outcome | undefined, Outcome> {
  let command: Command | undefined;
  try {
    const input = new ArgumentReader(text);
    command = takeCommand(input, commands);
    if (target.confined && !command.usesNoFiles)
      throw new UserError('a command that uses files cannot be given through a port; use gdb --stdio');
    const values = command.parameters.map((parameter) => parameter.read(input, target));
    if (input.rest) throw new UsageError(`unexpected ${quote(input.rest)}`);
    target.breakpoints.command = text;
    const result = target.script.noting(text, command.run.bind(command, target, ...values));
    const report = Symbol.iterator in result ? yield* result : result;
    return { status: Status.Fine, ...withNews(report, target.history.takeNews()), command: command.name };
  } catch (error) {
    if (!isMistake(error)) throw error;
    const usage = command && error instanceof UsageError ? `; usage: ${synopsis(command)}` : '';
    const lines = `${place}${quote(text)}: ${error.message}${usage}`.split('\n');
    return { command: command?.name ?? new ArgumentReader(text).word(), status: Status.Mistake, lines };
  }
}

/** Runs commands up to the first mistake, `quit` or interruption. With `file`, mistakes name it and their line. */
export function* executeLines(
  target: Target,
  lines: readonly string[],
  file?: string,
  firstLine = 1,
): Execution {
  for (const [index, line] of lines.entries()) {
    for (const text of splitCommands(line, target.commands)) {
      if (target.quitting || target.runner.interrupted) return true;
      const outcome = yield* perform(target, text, file ? `${file}:${firstLine + index}: ` : '');
      target.repeat = outcome.repeat ?? '';
      yield outcome;
      if (outcome.status === Status.Mistake) return false;
    }
  }
  return true;
}

/**
 * Runs a line as typed in the console, where an empty one repeats a step or continues a listing.
 * To interrupt it, set `session.runner.interrupted` and take what it still yields.
 */
export function execute(target: Target, line: string): Execution {
  target.runner.interrupted = false;
  return executeLines(target, splitLines(line.trim() || target.repeat));
}

/** The whole lines that `line` could become: by a command's name, or further on by one of the program's. */
export function complete(target: Target, line: string): string[] {
  const typed = /[^;]*$/.exec(line)?.[0].trimStart() ?? '';
  const word = /\s.*?([\w.]+)$/.exec(typed)?.[1];
  const endings = (names: string[], start: string) =>
    names.filter((name) => name.startsWith(start)).map((name) => line + name.slice(start.length));
  const names = word ? target.names.all.map(({ name }) => name) : [];
  return [
    ...endings(
      target.commands.map(({ name }) => name),
      typed,
    ),
    ...endings(names, word ?? ''),
  ].sort();
}
