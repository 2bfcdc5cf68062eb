/** The order in which a shell goes through a script. */

/** A quoted word, a comment, a redirection or a plain word. A no-break space can be part of a name. */
const TOKEN = /"(?:\*.|[^"*])*"?|;.*|[<>]+[ \t]*(?:"[^"]*"|[^ \t;]*)|[^ \t;]+/gs;

export interface Command {
  /** As they were written, with their quotes. */
  readonly words: readonly string[];
  /** Such as `>NIL:`. */
  readonly redirections: readonly string[];
}

export function commandOf(line: string): Command {
  const tokens: string[] = line.match(TOKEN) ?? [];
  return {
    words: tokens.filter((token) => !/^[;<>]/.test(token)),
    redirections: tokens.filter((token) => /^[<>]/.test(token)),
  };
}

export const unquoted = (word = '') => word.replace(/^"|"$/g, '');

export const commandName = (word = '') =>
  unquoted(word)
    .replace(/^.*[:/]/s, '')
    .toLowerCase();

/** Without the `run` in front, if it has one. */
export function withoutRun(words: readonly string[]): readonly string[] {
  const start = words.findIndex((word) => !['run', 'runback'].includes(commandName(word)));
  return start < 0 ? [] : words.slice(start);
}

function skipBranch(lines: string[], ends: readonly string[]): void {
  for (let depth = 0; lines.length > 0;) {
    const name = commandName(commandOf(lines.shift() ?? '').words[0]);
    if (depth === 0 && ends.includes(name)) return;
    depth += Number(name === 'if') - Number(name === 'endif');
  }
}

function skipToLabel(lines: string[], label: string): void {
  while (lines.length > 0) {
    const [name, operand = ''] = commandOf(lines.shift() ?? '').words.map(commandName);
    if (name === 'lab' && [operand, ''].includes(label)) return;
  }
}

/** Takes lines off the front until one has something to do. `holds` decides the words after an `if` and its `not`. */
export function nextCommand(
  lines: string[],
  holds: (words: readonly string[]) => boolean,
): Command | undefined {
  while (lines.length > 0) {
    const command = commandOf(lines.shift() ?? '');
    const [name, operand = ''] = command.words.map(commandName);
    if (name === 'if') {
      const isNegated = operand === 'not';
      if (holds(command.words.slice(isNegated ? 2 : 1)) === isNegated) skipBranch(lines, ['else', 'endif']);
    } else if (name === 'else') skipBranch(lines, ['endif']);
    else if (name === 'skip') skipToLabel(lines, operand);
    else if (['quit', 'endcli', 'endshell'].includes(name)) lines.length = 0;
    else if (
      command.words.length > 0 &&
      !/^(endif|endskip|lab|\.(key|k|bra|ket|def|dot|dollar|))$/.test(name)
    )
      return command;
  }
  return undefined;
}

/** The commands that are done without their files, which are mostly written in BCPL. */
export const BUILT_IN = [
  ...['assign', 'cd', 'copy', 'delete', 'echo', 'makedir', 'protect', 'rename', 'setenv', 'stack', 'type'],
  ...['unsetenv', 'failat', 'path'],
] as const;

export const isBuiltIn = (name: string): name is (typeof BUILT_IN)[number] =>
  BUILT_IN.some((other) => other === name);

/** They look after the shell, the Workbench or the OS's memory, none of which a program on the stand-in meets. */
export const HOUSEKEEPING = new RegExp(
  `^(${`add\\d+k addbuffers addmem alias ask avail binddrivers border cls conclip cpu date dir
  fastfonts fastmemfirst ff info iprefs list loadwb mount newcli newshell noclick nofastmem
  prompt resident set setclock setcpu setkeyboard setmap setpatch.* unset
  version wait why`.replace(/\s+/g, '|')})$`,
);
