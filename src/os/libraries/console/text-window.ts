/** A console's window as rows and columns of characters. It draws with graphics.library's own calls. */
import { Offset } from '../../structures.ts';
import type { Registers, System } from '../../system.ts';
import { callOf } from '../declare.ts';

/** A ConUnit's public fields, and then the stand-in's own. */
// prettier-ignore
export const Unit = {
  window: 34, column: 38, row: 40, lastColumn: 42, lastRow: 44, cellWidth: 46, cellHeight: 48, left: 50, top: 52,
  keymap: 66, pen: 259, paper: 260, style: 280,
  isCursorHidden: 296, isCursorDrawn: 297, isReversed: 298, keepsColumn: 299, unfinished: 300, typed: 332, bytes: 592,
};
/** Of the text that is drawn at once. */
export const LONGEST_PART = 80;
const Window = { width: 8, height: 10, flags: 24, rastPort: 50, borders: 54 };
const WFLG_GIMMEZEROZERO = 0x400;
const DrawMode = { jam2: 1, complement: 2 };
/** The RastPort's pens, mode and position, which are the program's too. */
const SHARED_STATE = { offset: Offset.rp_Mask, bytes: 16 };

export class TextWindow {
  column: number;
  row: number;
  readonly columns: number;
  readonly rows: number;
  private readonly rastPort: number;
  private readonly cell: { width: number; height: number };
  private readonly origin: { x: number; y: number };

  constructor(
    private readonly system: System,
    private readonly unit: number,
  ) {
    const window = system.long(unit + Unit.window);
    const [left, top, right, bottom] = system.bytes(window + Window.borders, 4);
    this.rastPort = system.long(window + Window.rastPort);
    this.cell = {
      width: system.word(this.rastPort + Offset.rp_TxWidth) || 8,
      height: system.word(this.rastPort + Offset.rp_TxHeight) || 8,
    };
    this.origin =
      system.long(window + Window.flags) & WFLG_GIMMEZEROZERO ? { x: 0, y: 0 } : { x: left, y: top };
    this.columns = Math.max(
      1,
      Math.floor((system.word(window + Window.width) - left - right) / this.cell.width),
    );
    this.rows = Math.max(
      1,
      Math.floor((system.word(window + Window.height) - top - bottom) / this.cell.height),
    );
    this.column = Math.min(system.word(unit + Unit.column), this.columns - 1);
    this.row = Math.min(system.word(unit + Unit.row), this.rows - 1);
  }

  /** The cursor is off the screen while `change` draws. */
  update(change: () => void): void {
    const { system, unit, cell, origin } = this;
    const kept = system.bytes(this.rastPort + SHARED_STATE.offset, SHARED_STATE.bytes);
    if (system.byte(unit + Unit.isCursorDrawn)) this.flipCursor();
    change();
    const isShown = !system.byte(unit + Unit.isCursorHidden);
    if (isShown) this.flipCursor();
    system.setByte(unit + Unit.isCursorDrawn, Number(isShown));
    system.setBytes(this.rastPort + SHARED_STATE.offset, kept);
    const measures = [
      this.column,
      this.row,
      this.columns - 1,
      this.rows - 1,
      cell.width,
      cell.height,
      origin.x,
      origin.y,
    ];
    measures.forEach((value, index) => system.setWord(unit + Unit.column + 2 * index, value));
  }

  moveTo(column: number, row: number): void {
    this.column = Math.max(0, Math.min(column, this.columns - 1));
    this.row = Math.max(0, Math.min(row, this.rows - 1));
  }

  nextRow(): void {
    if (this.row < this.rows - 1) this.row++;
    else this.scrollUp(0, 1);
  }

  print(text: string): void {
    const { system, unit } = this;
    for (let rest = text; rest !== '';) {
      const part = rest.slice(0, this.columns - this.column).slice(0, LONGEST_PART);
      system.setBytes(system.address('consoleText'), Buffer.from(part, 'latin1'));
      const pens = [Unit.pen, Unit.paper].map((field) => system.byte(unit + field));
      if (system.byte(unit + Unit.isReversed)) pens.reverse();
      this.setPens(pens[0], pens[1], DrawMode.jam2);
      const { d0, d1 } = this.area(this.column, this.row, 1, 1);
      this.draw('Move', { d0, d1: d1 + system.word(this.rastPort + Offset.rp_TxBaseline) });
      this.draw('Text', { a0: system.address('consoleText'), d0: part.length });
      rest = rest.slice(part.length);
      this.column = (this.column + part.length) % this.columns;
      if (this.column === 0) this.nextRow();
    }
  }

  setStyle(style: number): void {
    this.system.setByte(this.unit + Unit.style, style);
    this.draw('SetSoftStyle', { d0: style, d1: 0xff });
  }

  erase(column: number, row: number, columns: number, rows: number): void {
    if (columns <= 0 || rows <= 0) return;
    this.setPens(0, 0, DrawMode.jam2);
    this.draw('RectFill', this.area(column, row, columns, rows));
  }

  /** The rows from `first` on. A count below 0 moves them down. */
  scrollUp(first: number, count: number): void {
    this.shift(0, count, this.area(0, first, this.columns, this.rows - first));
  }

  /** The rest of the cursor's row. */
  scrollLeft(count: number): void {
    this.shift(count, 0, this.area(this.column, this.row, this.columns - this.column, 1));
  }

  private shift(columns: number, rows: number, { d0, d1, d2, d3 }: ReturnType<typeof this.area>): void {
    this.setPens(0, 0, DrawMode.jam2);
    this.draw('ScrollRaster', {
      d0: columns * this.cell.width,
      d1: rows * this.cell.height,
      d2: d0,
      d3: d1,
      d4: d2,
      d5: d3,
    });
  }

  private flipCursor(): void {
    this.setPens(1, 0, DrawMode.complement);
    this.draw('RectFill', this.area(this.column, this.row, 1, 1));
  }

  /** Its corners, as RectFill takes them. */
  private area(column: number, row: number, columns: number, rows: number) {
    const d0 = this.origin.x + column * this.cell.width;
    const d1 = this.origin.y + row * this.cell.height;
    return { d0, d1, d2: d0 + columns * this.cell.width - 1, d3: d1 + rows * this.cell.height - 1 };
  }

  private setPens(pen: number, paper: number, mode: number): void {
    this.draw('SetAPen', { d0: pen });
    this.draw('SetBPen', { d0: paper });
    this.draw('SetDrMd', { d0: mode });
  }

  private draw(name: string, registers: Partial<Registers>): void {
    const graphics = this.system.libraries.find(({ key }) => key === 'graphics');
    if (graphics) callOf(graphics, name)?.(this.system, { ...registers, a1: this.rastPort } as Registers);
  }
}
