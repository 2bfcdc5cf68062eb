/** `halfbrite attach` on a terminal: a line with editing, history and completion. */
import { clearScreenDown, createInterface, cursorTo, moveCursor, type CompleterResult } from 'node:readline';
import type { Remote } from './remote.ts';

const HISTORY_LINES = 1000;

/** readline lists what it is given, so it is given last words rather than whole lines. */
function lastWords(typed: string, lines: readonly string[]): CompleterResult {
  const start = typed.search(/[\w.]*$/);
  return [lines.map((line) => line.slice(start)), typed.slice(start)];
}

export class Prompt {
  private readonly editor;
  private isShown = false;
  private isClosed = false;

  constructor(
    private readonly remote: Remote,
    private readonly output: NodeJS.WriteStream,
    /** Puts the cursor at the start of a line, if the guest has left one unfinished. */
    private readonly endLine: () => void,
  ) {
    this.editor = createInterface({
      input: process.stdin,
      output,
      historySize: HISTORY_LINES,
      completer: (typed: string, done: (error: null, result: CompleterResult) => void) =>
        void remote.complete(typed).then((lines) => done(null, lastWords(typed, lines))),
    });
    this.editor.on('SIGINT', () => this.interrupt());
    this.editor.on('close', () => (this.isClosed = true));
    this.editor.on('SIGCONT', () => this.editor.resume());
  }

  /** Until `quit`, Ctrl-D or `close`. */
  async run(): Promise<void> {
    this.show();
    for await (const line of this.editor) {
      this.isShown = false;
      if ((await this.remote.perform({ kind: 'typed', line })) === 'quit' || this.remote.hasGone) return;
      this.show();
    }
  }

  /** Lets `print` write above the line that is being typed. */
  above(print: () => void): void {
    const { isShown } = this;
    this.hide();
    print();
    if (isShown) this.show();
  }

  /** Ends the command that is at work, or else empties the line. */
  interrupt(): void {
    if (this.remote.isBusy) return this.remote.interrupt();
    this.editor.write(null, { ctrl: true, name: 'e' });
    this.editor.write(null, { ctrl: true, name: 'u' });
  }

  close(): void {
    this.hide();
    this.editor.close();
  }

  private show(): void {
    if (this.isClosed) return;
    this.endLine();
    // readline goes up by the rows that it believes the line to have above the cursor.
    this.output.write('\n'.repeat(this.editor.getCursorPos().rows));
    this.editor.prompt(true);
    this.isShown = true;
  }

  private hide(): void {
    if (!this.isShown) return;
    moveCursor(this.output, 0, -this.editor.getCursorPos().rows);
    cursorTo(this.output, 0);
    clearScreenDown(this.output);
    this.isShown = false;
  }
}
