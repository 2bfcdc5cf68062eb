import { complete, execute } from '../../../commands/interpreter.ts';
import type { Execution } from '../../../commands/language/command.ts';
import type { Target } from '../../../target/target.ts';
import type { Driver, Job } from '../driver.ts';
import type { ConsolePane } from '../panes/console.ts';

/** Takes the keys while the console is typed in, and runs the lines. */
export class Prompt {
  /** The line that runs and those that arrive along with it, which wait their turn. */
  private pasted?: string[];

  constructor(
    private readonly target: Target,
    private readonly driver: Driver,
    private readonly console: ConsolePane,
    private readonly report: Job['report'],
  ) {}

  key(key: string): void {
    const { console } = this;
    const { editor } = console;
    if (key === 'ESCAPE') console.typing = false;
    else if (key === 'ENTER') this.enter([editor.take()]);
    else if (key === 'PAGE_UP' || key === 'PAGE_DOWN') console.key(key);
    else if (key === 'TAB') console.offer(editor.complete((before) => complete(this.target, before)));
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
    this.driver.start({ execution: this.perform(this.pasted), report: this.report });
  }

  private *perform(lines: readonly string[]): Execution {
    const { target } = this;
    for (const line of lines) {
      this.console.echo(line || target.repeat);
      yield* execute(target, line);
      if (target.runner.interrupted) break;
    }
    this.pasted = undefined;
    return !target.runner.interrupted;
  }
}
