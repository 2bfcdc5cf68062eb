/** Finds the commands in a line of text. */
import { noSuchCommand, type Command } from './command.ts';
import { ArgumentReader } from './parameters.ts';

/** `;` parts commands. A line that starts with `;` is a comment, and so is all from a `#` that starts a word. */
export function splitCommands(line: string, commands: readonly Command[]): string[] {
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

export function takeCommand(input: ArgumentReader, commands: readonly Command[]): Command {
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

/** The whole lines that `line` could become: by a command's name, or further on by one of the program's. */
export function completions(
  line: string,
  commands: readonly string[],
  programNames: () => string[],
): string[] {
  const typed = /[^;]*$/.exec(line)?.[0].trimStart() ?? '';
  const word = /\s.*?([\w.]+)$/.exec(typed)?.[1];
  const endings = (names: readonly string[], start: string) =>
    names.filter((name) => name.startsWith(start)).map((name) => line + name.slice(start.length));
  return [...endings(commands, typed), ...(word ? endings(programNames(), word) : [])].sort();
}
