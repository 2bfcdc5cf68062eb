import type { Execution } from '../../debugger/language/command.ts';
import { complete, execute } from '../../debugger/language/interpreter.ts';
import type { Session } from '../../debugger/session.ts';
import type { Driver, Job } from '../driver.ts';
import type { ConsolePane } from '../panes/console.ts';

/** Takes the keys while the console is typed in, and runs the lines. */
export class Prompt {
  /** The line that runs and those that arrive along with it, which wait their turn. */
  private pasted?: string[];

  constructor(
    private readonly session: Session,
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
    else if (key === 'TAB') console.offer(editor.complete((before) => complete(this.session, before)));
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
    const { session } = this;
    for (const line of lines) {
      this.console.echo(line || session.repeat);
      yield* execute(session, line);
      if (session.runner.interrupted) break;
    }
    this.pasted = undefined;
    return !session.runner.interrupted;
  }
}
