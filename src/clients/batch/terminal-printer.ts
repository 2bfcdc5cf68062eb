/** `run` on a terminal: colours, tables, and a progress bar once a command has run for a while. */
import terminalKit, { type Terminal } from 'terminal-kit';
import { printable } from '../../base/text.ts';
import { reportLines, Status, type Outcome } from '../../commands/language/report.ts';
import { blockSets, encodeAns } from '../../formats/pictures/blocks.ts';
import type { Picture } from '../../video/picture.ts';
import { Resampler } from '../screen/picture/resample.ts';
import { Viewport } from '../screen/picture/viewport.ts';
import { toRgb12 } from '../screen/rgb.ts';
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

  outcome({ status, lines, table, footer, picture }: Outcome): void {
    if (status !== Status.Fine) return;
    this.printLines(lines);
    if (table) this.printTable(table);
    this.printLines(footer);
    if (picture) this.printPicture(picture());
  }

  private printLines(lines: Outcome['lines']): void {
    const { term } = this;
    for (const line of reportLines({ lines })) {
      line.split(HEX_NUMBER_OR_NAME).forEach((piece, index) => {
        if (index % 2 === 0) term.noFormat(piece);
        else (piece.startsWith('$') ? term.cyan : term.green).noFormat(piece);
      });
      term('\n');
    }
  }

  private printTable(table: NonNullable<Outcome['table']>): void {
    this.term.table(
      table.map((row) => row.map((cell) => ` ${printable(cell)} `)),
      {
        borderChars: 'lightRounded',
        borderAttr: { dim: true },
        firstRowTextAttr: { bold: true },
        fit: false,
      },
    );
  }

  /** Shrunk to fit, if need be. */
  private printPicture(picture: Picture): void {
    const area = { x: 0, y: 0, width: Math.min(this.term.width, picture.width), height: this.term.height };
    const projection = new Viewport([]).place(picture, area);
    const { width, height } = projection.cells;
    const resampler = new Resampler(projection, blockSets.half);
    const dots = Array.from({ length: height }, (_, row) => [...resampler.dotsOf(row, picture.colours)]);
    const colours = Uint16Array.from(dots.flat(), toRgb12);
    process.stdout.write(encodeAns({ ...picture, width, height: 2 * height, colours }));
  }

  problem(lines: readonly string[]): void {
    for (const line of lines) process.stderr.write(`${this.term.str.red.noFormat(printable(line))}\n`);
  }

  progress(frame: number, lastFrame: number): void {
    const now = performance.now();
    if (this.firstFrame === undefined) {
      this.firstFrame = frame;
      this.redrawAt = now + QUIET_MS;
    }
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
