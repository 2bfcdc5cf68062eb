import type { Interpreter } from '../../../commands/interpreter.ts';
import type { Execution } from '../../../commands/language/report.ts';
import type { ConsolePane } from '../panes/console.ts';
import type { Executor } from './executor.ts';

/** Takes the keys while the console is typed in, and runs the lines. */
export class Prompt {
  /** The line that runs and those that arrive along with it, which wait their turn. */
  private pasted?: string[];

  constructor(
    private readonly interpreter: Interpreter,
    private readonly executor: Executor,
    private readonly console: ConsolePane,
    /** A line other than `quit` has been run. */
    private readonly onWork: () => void,
  ) {}

  key(key: string): void {
    const { console } = this;
    const { editor } = console;
    if (console.isForOneLine && key === 'ESCAPE') editor.clear();
    if (console.isForOneLine && key === 'ENTER') console.typing = false;
    if (key === 'ESCAPE') console.typing = false;
    else if (key === 'ENTER') this.enter([editor.take()]);
    else if (key === 'PAGE_UP' || key === 'PAGE_DOWN') console.key(key);
    else if (key === 'TAB') console.offer(editor.complete((before) => this.interpreter.complete(before)));
    else if (key !== ':' || editor.text) editor.key(key);
  }

  /** Runs each line that the text ends, and leaves the rest at the prompt. An empty one repeats nothing. */
  paste(text: string): void {
    const { editor } = this.console;
    const lines = text
      .replaceAll('\t', ' ')
      .split('\n')
      .flatMap((line, index) => {
        const ended = index > 0 ? [editor.take()] : [];
        editor.insert(editor.text ? line : line.replace(/^:/, ''));
        return ended;
      })
      .filter((line) => line.trim());
    if (lines.length > 0) this.enter(lines);
  }

  private enter(lines: string[]): void {
    if (this.pasted) {
      for (const line of lines) this.pasted.push(line);
      return;
    }
    this.pasted = lines;
    queueMicrotask(() => (this.pasted = undefined));
    this.executor.inTurn(
      lines,
      (line) => this.perform(line),
      () => (this.pasted = undefined),
    );
  }

  /** Each line stands by itself, so a mistake in one does not keep the next from running. */
  private *perform(line: string): Execution {
    const { interpreter } = this;
    if (interpreter.shared.target.runner.interrupted) return 'interrupted';
    this.console.echo(line || interpreter.repeat);
    const finish = yield* interpreter.execute(line);
    if (finish !== 'quit') this.onWork();
    return finish === 'mistake' ? 'done' : finish;
  }
}
