import { BlockPen, type BlockSet, type ColourDepth } from '../../../formats/pictures/blocks.ts';

const [ESCAPE, BRACKET, SEMICOLON, NEWLINE, ZERO, FORWARD, TO_COLUMN, TO_CELL] = Buffer.from('\x1b[;\n0CGH');
/** Roughly what each takes. */
const CELL_BYTES = 2;
const MOVE_BYTES = 6;
const COLOUR_BYTES = 18;
/** No cell or colour takes more than this many times that. */
const WORST_CASE = 8;
const END = -1;
/** From here on, a cell's mask is this plus the code of a character. */
export const LETTERS = 0x100;

/** The cells that share a pair of colours, as a chain through `next`. */
interface Stroke {
  readonly first: number;
  last: number;
}

/**
 * Collects cells, and writes them colour by colour rather than row by row: a move of the cursor is a third of the
 * bytes of a change of colour.
 */
export class Strokes {
  /** About how many bytes `take` would give. */
  estimate = 0;
  /** By background, then foreground. */
  private readonly strokes = new Map<number, Map<number, Stroke>>();
  private readonly next: Int32Array;
  private readonly masks: Int32Array;
  private readonly glyphs: readonly Buffer[];
  private out = Buffer.alloc(0);
  private length = 0;

  constructor(
    private readonly blocks: BlockSet,
    private readonly depth: ColourDepth,
    private readonly columns: number,
    rows: number,
  ) {
    this.next = new Int32Array(columns * rows);
    this.masks = new Int32Array(columns * rows);
    this.glyphs = blocks.glyphs.map((glyph) => Buffer.from(glyph));
  }

  /** `at` counts the terminal's cells row by row, and comes once at most. */
  add(at: number, mask: number, ink: number, paper: number): void {
    const background = Math.min(ink, paper);
    const foreground = Math.max(ink, paper);
    const foregroundMask = ink === foreground ? mask : mask ^ (this.glyphs.length - 1);
    this.link(at, ink === paper ? 0 : foregroundMask, foreground, background);
  }

  addLetter(at: number, code: number, ink: number, paper: number): void {
    this.link(at, LETTERS + code, ink, paper);
  }

  private link(at: number, mask: number, foreground: number, background: number): void {
    this.masks[at] = mask;
    this.next[at] = END;
    const stroke = this.strokeFor(background, foreground, at);
    this.estimate += stroke.last === at - 1 ? CELL_BYTES : CELL_BYTES + MOVE_BYTES;
    if (stroke.last !== at) this.next[stroke.last] = at;
    stroke.last = at;
  }

  /** Empties it. The bytes are good until the next call. */
  take(): Buffer {
    const most = this.estimate * WORST_CASE;
    if (this.out.length < most) this.out = Buffer.allocUnsafe(2 * most);
    this.length = 0;
    const pen = new BlockPen(this.blocks.glyphs, this.depth);
    let cursor = END;
    for (const [background, byForeground] of this.strokes) {
      for (const [foreground, { first }] of byForeground) {
        this.putText(pen.select(foreground === background ? undefined : foreground, background));
        cursor = this.putCells(first, cursor);
      }
    }
    if (this.length > 0) this.putText('\x1b[m');
    this.strokes.clear();
    this.estimate = 0;
    return this.out.subarray(0, this.length);
  }

  private strokeFor(background: number, foreground: number, at: number): Stroke {
    let byForeground = this.strokes.get(background);
    if (!byForeground) {
      this.strokes.set(background, (byForeground = new Map()));
      this.estimate += COLOUR_BYTES;
    }
    let stroke = byForeground.get(foreground);
    if (!stroke) {
      byForeground.set(foreground, (stroke = { first: at, last: at }));
      this.estimate += COLOUR_BYTES;
    }
    return stroke;
  }

  /** Takes and returns the cell that was written last. */
  private putCells(first: number, last: number): number {
    const { columns, out, next, masks, glyphs } = this;
    for (let at = first; at !== END; last = at, at = next[at]) {
      const row = (at / columns) | 0;
      const column = at - row * columns;
      const rowsDown = last === END ? Infinity : row - ((last / columns) | 0);
      if (rowsDown === 0 && at > last) {
        if (at > last + 1) this.putMove(at - last - 1, FORWARD);
      } else if (rowsDown === 0 || rowsDown === 1) {
        if (rowsDown === 1) out[this.length++] = NEWLINE;
        this.putMove(column + 1, TO_COLUMN);
      } else {
        this.putMove(row + 1, SEMICOLON);
        this.putNumber(column + 1);
        out[this.length++] = TO_CELL;
      }
      if (masks[at] >= LETTERS) {
        this.length += out.write(String.fromCharCode(masks[at] - LETTERS), this.length);
        continue;
      }
      const glyph = glyphs[masks[at]];
      for (let index = 0; index < glyph.length; index++) out[this.length++] = glyph[index];
    }
    return last;
  }

  private putMove(amount: number, final: number): void {
    this.out[this.length++] = ESCAPE;
    this.out[this.length++] = BRACKET;
    if (amount > 1) this.putNumber(amount);
    this.out[this.length++] = final;
  }

  private putNumber(value: number): void {
    if (value >= 10) this.putNumber((value / 10) | 0);
    this.out[this.length++] = ZERO + (value % 10);
  }

  private putText(text: string): void {
    this.length += this.out.write(text, this.length, 'latin1');
  }
}
