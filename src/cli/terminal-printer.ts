/** `run` on a terminal: colours, tables, and a progress bar once a command has run for a while. */
import terminalKit, { type Terminal } from 'terminal-kit';
import { reportLines, Status, type Outcome } from '../debugger/command.ts';
import { printable } from '../debugger/text.ts';
import type { Printer } from './printer.ts';

const QUIET_MS = 500;
const REDRAW_MS = 100;
const HEX_NUMBER_OR_NAME = /(\$[\da-f]+|<[^\s>]+>|^\S+:(?=$|\s))/;

export class TerminalPrinter implements Printer {
  private readonly term = terminalKit.terminal;
  private firstFrame?: number;
  private redrawAt = 0;
  private bar?: Terminal.ProgressBarController;

  constructor(private readonly options: { showProgress: boolean }) {}

  outcome({ status, lines, table }: Outcome): void {
    const { term } = this;
    if (status !== Status.Fine) return;
    for (const line of reportLines({ lines })) {
      line.split(HEX_NUMBER_OR_NAME).forEach((piece, index) => {
        const style = index % 2 === 0 ? term : piece.startsWith('$') ? term.cyan : term.green;
        style.noFormat(piece);
      });
      term('\n');
    }
    if (!table) return;
    term.table(
      table.map((row) => row.map((cell) => ` ${printable(cell)} `)),
      {
        borderChars: 'lightRounded',
        borderAttr: { dim: true },
        firstRowTextAttr: { bold: true },
        fit: false,
      },
    );
  }

  problem(lines: readonly string[]): void {
    for (const line of lines) process.stderr.write(`${this.term.str.red.noFormat(printable(line))}\n`);
  }

  progress(frame: number, lastFrame: number): void {
    const now = performance.now();
    if (this.firstFrame === undefined) [this.firstFrame, this.redrawAt] = [frame, now + QUIET_MS];
    if (now < this.redrawAt || !this.options.showProgress) return;
    this.redrawAt = now + REDRAW_MS;
    const width = Math.min(this.term.width - 1, 70);
    this.bar ??= this.term.progressBar({ width, percent: true, inline: true, syncMode: true, titleSize: 24 });
    const progress = (frame - this.firstFrame) / (lastFrame - this.firstFrame);
    this.bar.update({ progress, title: `frame ${frame} of ${lastFrame}` });
  }

  clearProgress(): void {
    this.firstFrame = undefined;
    if (!this.bar) return;
    this.bar.stop();
    this.bar = undefined;
    this.term.column(1).eraseLine();
  }
}
