// blessed composes the text and sends what changed of it. All that reaches into its internals is in this file.
import blessed from 'blessed';
import { Duplex, PassThrough } from 'node:stream';
import type { Dimensions, Rect } from '../../../base/geometry.ts';
import { isWide, SECOND_CELL, toAnsi, type Line } from '../text.ts';
import { themes, type Theme } from '../theme.ts';

/** Later layers cover earlier ones. */
export interface Layer {
  readonly rect: Rect;
  /** A `canvas` is left to the picture painter, since blessed would cut it to 256 colours. */
  readonly content: readonly Line[] | 'canvas';
  readonly bordered?: boolean;
}

type Cell = [attributes: number, character: string];

interface Internals {
  lines: Cell[][];
  /** What blessed believes the terminal to show. */
  olines: Cell[][];
  tput: { brokenACS: boolean };
  program: { cols: number; rows: number; flush(): void };
  draw(firstRow: number, lastRow: number): void;
}

/** A private-use character, which `displayable` keeps out of all text. */
const CANVAS = '\ue000';

export class Surface {
  /** 1 for each cell, row by row, that belongs to a canvas and that nothing covers. */
  exposed = new Uint8Array();
  private readonly screen: blessed.Widgets.Screen;
  private readonly internals: Internals;
  private readonly boxes = new Map<string, blessed.Widgets.BoxElement>();
  private written = '';

  constructor() {
    // The host's terminfo files are newer than blessed can parse, so it gets only its own.
    const library = blessed as unknown as { Tput: { ipaths: string[] }; unicode: { chars: { all: RegExp } } };
    library.Tput.ipaths = [];
    // It would show these, the wide characters, as question marks.
    library.unicode.chars.all = /(?!)/g;
    // It gets no real streams either: it loses input events, and its output must join ours on the link.
    const output = new Duplex({
      decodeStrings: false,
      write: (text: string, _encoding, done) => {
        this.written += text;
        done();
      },
    });
    this.screen = blessed.screen({
      input: new PassThrough(),
      output,
      terminal: 'xterm-256color',
      forceUnicode: true,
    });
    const internals = (this.internals = this.screen as unknown as Internals);
    internals.tput.brokenACS = true;
    const draw = internals.draw.bind(internals);
    internals.draw = (firstRow, lastRow) => {
      this.claimCanvas();
      this.pairWideCells();
      draw(firstRow, lastRow);
    };
  }

  /** Starts again from an empty terminal: the next `render` clears it. */
  reset({ width, height }: Dimensions): void {
    this.take();
    Object.assign(this.internals.program, { cols: width, rows: height });
    this.exposed = new Uint8Array(width * height);
    this.screen.alloc();
  }

  /** Returns the bytes that bring the terminal's text up to date. */
  render(layers: readonly Layer[], theme: Theme = themes.dark): string {
    for (const box of this.boxes.values()) box.hidden = true;
    this.screen.clearRegion(0, this.internals.program.cols, 0, this.internals.program.rows);
    layers.forEach(({ rect, content, bordered }, index) => {
      const box = this.box(index, bordered);
      Object.assign(box.position, { left: rect.x, top: rect.y, width: rect.width, height: rect.height });
      const canvas = content === 'canvas';
      Object.assign(box, {
        ch: canvas ? CANVAS : ' ',
        content: canvas ? '' : content.map((line) => toAnsi(line, theme)).join('\n'),
      });
      box.hidden = false;
      box.setFront();
    });
    this.screen.render();
    return this.take();
  }

  destroy(): void {
    this.screen.destroy();
  }

  private box(index: number, bordered = false): blessed.Widgets.BoxElement {
    const key = `${index} ${bordered}`;
    const box =
      this.boxes.get(key) ??
      blessed.box({
        screen: this.screen,
        parent: this.screen,
        wrap: false,
        border: bordered ? 'line' : undefined,
      });
    this.boxes.set(key, box);
    return box;
  }

  /** Tells blessed that the canvas cells are already on the terminal, so that it skips them. */
  private claimCanvas(): void {
    const { lines, olines } = this.internals;
    lines.forEach((line, y) => {
      for (let x = 0; x < line.length; x++) {
        const ours = line[x][1] === CANVAS;
        this.exposed[y * line.length + x] = Number(ours);
        if (!ours) continue;
        olines[y][x][0] = line[x][0];
        olines[y][x][1] = CANVAS;
      }
    });
  }

  /** blessed sees a wide character as two cells. They must be sent together, and one alone is a blank. */
  private pairWideCells(): void {
    const { lines, olines } = this.internals;
    lines.forEach((line, y) => {
      for (let x = 0; x < line.length; x++) {
        const character = line[x][1];
        if (character !== SECOND_CELL && !isWide(character)) continue;
        if (character === SECOND_CELL || line[x + 1]?.[1] !== SECOND_CELL) {
          line[x][1] = ' ';
          continue;
        }
        const pair = [x, ++x];
        if (pair.some((at) => String(line[at]) !== String(olines[y][at])))
          for (const at of pair) olines[y][at][1] = '';
      }
    });
  }

  private take(): string {
    this.internals.program.flush();
    const text = this.written.replaceAll(SECOND_CELL, '');
    this.written = '';
    return text;
  }
}
