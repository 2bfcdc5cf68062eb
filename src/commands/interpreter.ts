/** Runs one client's lines of text as commands of the table. */
import { isMistake, quote, UserError } from '../base/errors.ts';
import { splitLines } from '../formats/lines.ts';
import { Overtaken } from '../target/running/task.ts';
import { commandGroups } from './index.ts';
import { commandsOf, synopsis, type Caller, type Command, type Shared } from './language/command.ts';
import { completions, splitCommands, takeCommand } from './language/lines.ts';
import { ArgumentReader, UsageError } from './language/parameters.ts';
import { Status, withNews, type Execution, type Outcome, type Report } from './language/report.ts';
import type { Viewpoint } from './language/viewpoint.ts';

const MAX_SCRIPT_DEPTH = 16;
const commands = commandsOf(commandGroups);

export interface InterpreterOptions {
  readonly crop?: Viewpoint['crop'];
  readonly visit?: Viewpoint['visit'];
  /** Its commands come from a port that anyone on this computer can connect to, so none may use files. */
  readonly isConfined?: boolean;
  readonly showInterim?: Caller['showInterim'];
}

export class Interpreter implements Caller {
  readonly groups = commandGroups;
  readonly viewpoint: Viewpoint;
  readonly showInterim: Caller['showInterim'];
  /** What an empty console line stands for. */
  repeat = '';
  private scriptDepth = 0;

  constructor(
    readonly shared: Shared,
    private readonly options: InterpreterOptions = {},
  ) {
    this.viewpoint = { crop: options.crop ?? 'window', display: 'frame', visit: options.visit };
    this.showInterim = options.showInterim;
  }

  /** Runs a line as typed in the console, where an empty one repeats a step or continues a listing. */
  execute(line: string): Execution {
    return this.executeLines(splitLines(line.trim() || this.repeat));
  }

  /** With `file`, mistakes name it and their line. */
  *executeLines(lines: readonly string[], file?: string, firstLine = 1): Execution {
    for (const [index, line] of lines.entries()) {
      for (const text of splitCommands(line, commands)) {
        if (this.shared.target.runner.interrupted) return 'interrupted';
        const outcome = yield* this.perform(text, file ? `${file}:${firstLine + index}: ` : '', commands);
        this.repeat = outcome.repeat ?? '';
        yield outcome;
        if (outcome.status === Status.Mistake) return 'mistake';
        if (outcome.quits) return 'quit';
      }
    }
    return 'done';
  }

  *executeFile(lines: readonly string[], file: string): Execution {
    if (this.scriptDepth === MAX_SCRIPT_DEPTH)
      throw new UserError(`scripts are nested ${MAX_SCRIPT_DEPTH} deep; does one read itself?`);
    this.scriptDepth++;
    try {
      return yield* this.executeLines(lines, file);
    } finally {
      this.scriptDepth--;
    }
  }

  *perform(text: string, place: string, among: readonly Command[]): Generator<Outcome | undefined, Outcome> {
    const input = new ArgumentReader(text, this.viewpoint.visit?.folder);
    let command: Command | undefined;
    try {
      command = takeCommand(input, among);
      return { status: Status.Fine, ...(yield* this.run(command, input, text)), command: command.name };
    } catch (error) {
      const name = command?.name ?? new ArgumentReader(text).word();
      if (error instanceof Overtaken) {
        const lines = [`${quote(text)} was cut short, since something else ran the machine`];
        return { command: name, status: Status.Fine, data: { reason: 'interrupted' }, lines };
      }
      if (!isMistake(error)) throw error;
      const usage = command && error instanceof UsageError ? `; usage: ${synopsis(command)}` : '';
      const lines = `${place}${quote(text)}: ${error.message}${usage}`.split('\n');
      return { command: name, status: Status.Mistake, lines };
    }
  }

  complete(line: string): string[] {
    const nameOf = ({ name }: { name: string }) => name;
    return completions(line, commands.map(nameOf), () => this.shared.target.names.everywhere.map(nameOf));
  }

  private *run(
    command: Command,
    input: ArgumentReader,
    text: string,
  ): Generator<Outcome | undefined, Report> {
    const { target } = this.shared;
    if (this.options.isConfined && !command.usesNoFiles)
      throw new UserError('a command that uses files cannot be given through a port; use gdb --stdio');
    const values = command.parameters.map((parameter) =>
      'supply' in parameter ? parameter.supply(this, text) : parameter.read(input, target),
    );
    if (input.rest) throw new UsageError(`unexpected ${quote(input.rest)}`);
    const result = target.script.noting(text, () => command.run(target, ...values));
    const report = Symbol.iterator in result ? yield* result : result;
    return withNews(report, target.history.takeNews());
  }
}
