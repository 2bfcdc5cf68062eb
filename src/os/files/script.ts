/** Goes through a shell's script, such as a disk's startup-sequence, for the programs that it would run. */
import { attempt, UserError } from '../../base/errors.ts';
import { splitLines } from '../../formats/lines.ts';
import { decodeHunk, isHunkFile } from '../../formats/programs/hunk-reader.ts';
import { isFolder, itemAt, type File, type Folder, type Item, type Path } from '../../formats/tree.ts';
import { isBcpl } from '../start-up-code.ts';
import {
  commandName,
  HOUSEKEEPING,
  isBuiltIn,
  nextCommand,
  unquoted,
  withoutRun,
  type Command,
} from './flow.ts';
import { resolveName, shownPath } from './paths.ts';

export interface Invocation {
  readonly file: File;
  readonly path: Path;
  readonly arguments: string;
  /** The shell's own commands since the program before it. */
  readonly preparations: readonly string[];
}

const MAX_LINES = 10_000;
const MAX_PROGRAMS = 32;

export const linesOf = (bytes: Uint8Array) =>
  splitLines(Buffer.from(bytes).toString('latin1').replace(/^ï»¿/, ''));

const isInBcpl = (file: File) => attempt(() => isBcpl(decodeHunk(file.read()).sections[0].bytes)) === true;

export class Script {
  readonly programs: Invocation[] = [];
  /** The commands that were left out, as they were written. */
  readonly passedOver = new Set<string>();
  readonly missing = new Set<string>();
  /** Nothing has been copied to RAM: yet, so a program there is looked for where it mostly comes from. */
  private readonly assigns = new Map<string, Path>([
    ...['sys', 'ram', 'df0', 'dh0'].map((name) => [name, []] as [string, Path]),
    ...['c', 's', 'l', 'libs', 'devs', 'fonts'].map((name) => [name, [name]] as [string, Path]),
  ]);
  private folder: Path = [];
  private readonly searched: Path[] = [];
  private readonly preparations: string[] = [];
  private readonly running = new Set<File>();
  private lineCount = 0;

  constructor(private readonly top: Folder) {}

  get loadsWorkbench(): boolean {
    return [...this.passedOver].some((word) => commandName(word) === 'loadwb');
  }

  /** A script that starts itself again is gone through once. */
  execute(file: File): void {
    if (this.running.has(file)) return;
    this.running.add(file);
    this.follow(linesOf(file.read()));
    this.running.delete(file);
  }

  follow(lines: string[]): void {
    if ((this.lineCount += lines.length) > MAX_LINES)
      throw new UserError(`the disk's scripts have over ${MAX_LINES} lines`);
    // No command is taken to fail, and no two texts to be equal.
    const holds = ([test, name]: readonly string[]) => commandName(test) === 'exists' && !!this.find(name);
    for (let command; (command = nextCommand(lines, holds));) this.command(command);
  }

  private command({ words, redirections }: Command): void {
    const [word, ...operands] = withoutRun(words);
    if (word === undefined) return;
    const name = commandName(word);
    if (isBuiltIn(name)) this.preparations.push([name, ...redirections, ...operands].join(' '));
    if (name === 'cd') this.folder = this.find(operands[0])?.path ?? this.folder;
    else if (name === 'assign') this.assign(operands);
    else if (name === 'path') this.searched.push(...operands.flatMap((each) => [this.resolve(each) ?? []]));
    else if (name === 'execute') this.start(operands[0], 's', (file) => this.execute(file));
    else if (HOUSEKEEPING.test(name)) this.passedOver.add(shownPath([word]));
    else if (!isBuiltIn(name)) this.start(word, 'c', (file, path) => this.run(file, path, operands));
  }

  private assign([name, target, option]: readonly string[]): void {
    const path = target === undefined || commandName(option) === 'add' ? undefined : this.resolve(target);
    if (path) this.assigns.set(unquoted(name).replace(/:$/, '').toLowerCase(), path);
  }

  private start(
    word: string | undefined,
    otherFolder: string,
    action: (file: File, path: Path) => void,
  ): void {
    const name = unquoted(word);
    const onPath = this.searched.map((folder) => `:${[...folder, name].join('/')}`);
    for (const candidate of [
      word,
      `${otherFolder}:${name}`,
      ...onPath,
      `sys:c/${name.replace(/^ram:(c\/)?/i, '')}`,
    ]) {
      const found = this.find(candidate);
      if (found && !isFolder(found.item)) return action(found.item, found.path);
    }
    this.missing.add(shownPath([word ?? '']));
  }

  private run(file: File, path: Path, operands: readonly string[]): void {
    if (!isHunkFile(file.read())) return this.execute(file);
    if (isInBcpl(file)) return void this.passedOver.add(shownPath(path));
    const preparations = this.preparations.splice(0);
    if (this.programs.push({ file, path, arguments: operands.join(' '), preparations }) > MAX_PROGRAMS)
      throw new UserError(`the disk's scripts run over ${MAX_PROGRAMS} programs`);
  }

  private resolve(word?: string): Path | undefined {
    return resolveName(unquoted(word), this.folder, (name) =>
      name === this.top.name.toLowerCase() ? [] : this.assigns.get(name),
    );
  }

  /** With its path as the volume spells it. */
  private find(word?: string): { item: Item; path: Path } | undefined {
    const path = this.resolve(word);
    const item = path && itemAt(this.top, path);
    return (
      item && {
        item,
        path: path.map((name, depth) => itemAt(this.top, path.slice(0, depth + 1))?.name ?? name),
      }
    );
  }
}
