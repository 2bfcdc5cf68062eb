/** Goes through a shell's script, such as a disk's startup-sequence, for the programs that it would run. */
import { UserError } from '../../base/errors.ts';
import type { Entry, Volume } from '../../formats/disks/volume.ts';
import { splitLines } from '../../formats/lines.ts';
import { isHunkFile } from '../../formats/programs/hunk-reader.ts';
import { resolveName, shownPath, type Path } from './paths.ts';

export interface Invocation {
  readonly file: Entry;
  readonly arguments: string;
  /** The current one. */
  readonly folder: Path;
}

const MAX_LINES = 10_000;
const MAX_PROGRAMS = 32;

/** They look after the shell, the Workbench or the OS's memory, none of which a program on the stand-in meets. */
const HOUSEKEEPING = new RegExp(
  `^(${`add\\d+k addbuffers addmem alias ask avail binddrivers border cls conclip copy cpu date delete dir echo endskip
  failat fastfonts fastmemfirst ff info iprefs lab list loadwb makedir mount newcli newshell noclick nofastmem path
  prompt protect rename resident set setclock setcpu setenv setkeyboard setmap setpatch.* stack type unset unsetenv
  version wait why`.replace(/\s+/g, '|')})$`,
);

/** A quoted word, a comment, a redirection or a plain word. A no-break space can be part of a name. */
const TOKEN = /"(?:\*.|[^"*])*"?|;.*|[<>]+[ \t]*(?:"[^"]*"|[^ \t;]*)|[^ \t;]+/gs;

const wordsOf = (line: string) => (line.match(TOKEN) ?? []).filter((word) => !/^[;<>]/.test(word));
const unquoted = (word = '') => word.replace(/^"|"$/g, '');
const commandName = (word = '') =>
  unquoted(word)
    .replace(/^.*[:/]/s, '')
    .toLowerCase();

export const isProgram = (volume: Volume, entry: Entry) => isHunkFile(volume.read(entry, 4));

export class Script {
  readonly programs: Invocation[] = [];
  /** The commands that were left out, as they were written. */
  readonly passedOver = new Set<string>();
  readonly missing = new Set<string>();
  /** Nothing is copied to RAM:, so what a script puts there is looked for where it mostly comes from. */
  readonly assigns = new Map<string, Path>([
    ...['sys', 'ram'].map((name) => [name, []] as [string, Path]),
    ...['c', 's', 'l', 'libs', 'devs', 'fonts'].map((name) => [name, [name]] as [string, Path]),
  ]);
  private folder: Path = [];
  private readonly running = new Set<number>();
  private lineCount = 0;

  constructor(private readonly volume: Volume) {}

  get loadsWorkbench(): boolean {
    return [...this.passedOver].some((word) => commandName(word) === 'loadwb');
  }

  /** A script that starts itself again is gone through once. */
  execute(file: Entry): void {
    if (this.running.has(file.header)) return;
    this.running.add(file.header);
    const text = Buffer.from(this.volume.read(file)).toString('latin1');
    this.follow(splitLines(text.replace(/^ï»¿/, '')));
    this.running.delete(file.header);
  }

  follow(lines: readonly string[]): void {
    if ((this.lineCount += lines.length) > MAX_LINES)
      throw new UserError(`the disk's scripts have over ${MAX_LINES} lines`);
    const conditions: boolean[] = [];
    let label: string | undefined;
    for (const words of lines.map(wordsOf).filter((words) => words.length > 0)) {
      const [name, operand = ''] = words.map(commandName);
      if (label !== undefined) label = name === 'lab' && [operand, ''].includes(label) ? undefined : label;
      else if (name === 'if') conditions.push(this.holds(words.slice(1)));
      else if (name === 'else') conditions.push(!conditions.pop());
      else if (name === 'endif') conditions.pop();
      else if (conditions.includes(false)) continue;
      else if (name === 'skip') [label, conditions.length] = [operand, 0];
      else if (['quit', 'endcli', 'endshell'].includes(name)) return;
      else this.command(words);
    }
  }

  /** No command is taken to fail, and no two texts to be equal. */
  private holds([first, ...rest]: readonly string[]): boolean {
    if (commandName(first) === 'not') return rest.length > 0 && !this.holds(rest.slice(0, 2));
    return commandName(first) === 'exists' && this.find(rest[0]) !== undefined;
  }

  private command(words: readonly string[]): void {
    const start = words.findIndex((word) => !['run', 'runback'].includes(commandName(word)));
    if (start < 0) return;
    const [word, ...operands] = words.slice(start);
    const name = commandName(word);
    if (name === 'cd') this.folder = this.find(operands[0])?.path ?? this.folder;
    else if (name === 'assign') this.assign(operands);
    else if (name === 'execute') this.start(operands[0], 's', (file) => this.execute(file));
    else if (HOUSEKEEPING.test(name)) this.passedOver.add(shownPath([word]));
    else this.start(word, 'c', (file) => this.run(file, operands));
  }

  private assign([name, target]: readonly string[]): void {
    const path = target === undefined ? undefined : this.resolve(target);
    if (path) this.assigns.set(unquoted(name).replace(/:$/, '').toLowerCase(), path);
  }

  private start(word: string | undefined, otherFolder: string, action: (file: Entry) => void): void {
    const file = [word, `${otherFolder}:${unquoted(word)}`]
      .map((name) => this.find(name))
      .find((entry) => entry?.size !== undefined);
    if (file) action(file);
    else this.missing.add(shownPath([word ?? '']));
  }

  private run(file: Entry, operands: readonly string[]): void {
    if (!isProgram(this.volume, file)) return this.execute(file);
    if (this.programs.push({ file, arguments: operands.join(' '), folder: this.folder }) > MAX_PROGRAMS)
      throw new UserError(`the disk's scripts run over ${MAX_PROGRAMS} programs`);
  }

  private resolve(word?: string): Path | undefined {
    const isThisDisk = (name: string) => ['df0', this.volume.name.toLowerCase()].includes(name);
    return resolveName(unquoted(word), this.folder, (name) =>
      isThisDisk(name) ? [] : this.assigns.get(name),
    );
  }

  private find(word?: string): Entry | undefined {
    const path = this.resolve(word);
    return path && this.volume.find(path);
  }
}
