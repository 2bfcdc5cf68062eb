/** Lays the picture's text over its blocks as real characters. */
import { clamp, type Rect } from '../../../base/geometry.ts';
import { toRgb24 } from '../../../formats/pictures/blocks.ts';
import type { Letter, TextLine } from '../../../questions/text/lines.ts';
import type { CellLetter, Image, Projection } from '../picture/viewport.ts';
import { typeset, type Row } from './typesetting.ts';

/** A line of this many letters is worth a picture that is out of shape. */
const LONG_LINE = 24;
/** In steps of the Amiga's grey. Text that has less leans on an outline or a shadow, which a character lacks. */
const LEAST_CONTRAST = 2;

const greyOf = (colour: number) => 0.3 * (colour >> 8) + 0.59 * ((colour >> 4) & 15) + 0.11 * (colour & 15);

function contrasting(ink: number, paper: number): number {
  const differences = [8, 4, 0].map((shift) => Math.abs(((ink >> shift) & 15) - ((paper >> shift) & 15)));
  if (Math.max(...differences) >= LEAST_CONTRAST) return paper;
  return greyOf(ink) > 7 ? 0x000 : 0xfff;
}

function erased(image: Image, rows: readonly Row[]): Image {
  const colours = image.colours.slice();
  for (const { letters } of rows.flatMap(({ strips }) => strips)) {
    for (const { x, y, width, height, paper } of letters) {
      const left = Math.max(x, 0);
      const right = Math.min(x + width, image.width);
      for (let start = y * image.width; start < (y + height) * image.width; start += image.width)
        for (let at = start + left; at < start + right; at++) colours[at] = paper;
    }
  }
  return { ...image, colours };
}

function cellsOf(letters: readonly Letter[], first: number): CellLetter[] {
  const cells: CellLetter[] = [];
  const add = (character: string, { colour, paper }: Letter) =>
    cells.push({
      column: first + cells.length,
      code: character.charCodeAt(0),
      ink: toRgb24(colour),
      paper: toRgb24(contrasting(colour, paper)),
    });
  for (const [index, letter] of letters.entries()) {
    if (index > 0 && letter.spaces > 0) add(' ', letters[index - 1]);
    add(letter.character, letter);
  }
  return cells;
}

export class Lettering {
  /** How many rows of text are above the picture, when they do not all fit. */
  private scrolled = 0;
  private hidden = 0;
  /** It stays so until the text has gone, so that the picture does not jump with every line. */
  private isWidened = false;
  private lines: readonly TextLine[] = [];

  /** Rows of text for which there is no room. */
  get hiddenRows(): number {
    return this.hidden;
  }

  /** The arrows scroll text that does not fit. */
  key(name: string): boolean {
    if (this.hidden === 0 || (name !== 'UP' && name !== 'DOWN')) return false;
    this.scrolled += name === 'UP' ? -1 : 1;
    return true;
  }

  /** With an `area`, the picture may be widened within it. */
  over(projection: Projection, lines: readonly TextLine[], area?: Rect): Projection {
    const isCramped = ({ letters }: TextLine) =>
      letters.length >= LONG_LINE && letters[0].width < projection.step.width;
    this.isWidened = lines.length > 0 && (this.isWidened || lines.some(isCramped));
    const placed = area && this.isWidened ? widened(projection, area) : projection;
    const rows = typeset(lines, placed);
    this.scroll(rows, lines, placed.cells.height);
    if (rows.length === 0) return projection;
    const letters = Array.from({ length: placed.cells.height }, (): CellLetter[] => []);
    for (const { strips, row } of rows) {
      const shown = row + this.hidden - this.scrolled;
      if (shown >= 0 && shown < letters.length)
        letters[shown].push(...strips.flatMap((strip) => cellsOf(strip.letters, strip.column)));
    }
    return { ...placed, image: erased(placed.image, rows), letters };
  }

  /** The lowest line that has changed comes into view. */
  private scroll(rows: readonly Row[], lines: readonly TextLine[], height: number): void {
    this.hidden = -Math.min(0, ...rows.map(({ row }) => row));
    const before = new Set(this.lines.map(({ y, text }) => `${y} ${text}`));
    const changed = lines.findLast(({ y, text }) => !before.has(`${y} ${text}`));
    const row = rows.findLast(({ strips }) => changed?.letters.includes(strips[0].letters[0]))?.row;
    if (row !== undefined)
      this.scrolled = clamp(this.scrolled, row + this.hidden - height + 1, row + this.hidden);
    this.scrolled = clamp(this.scrolled, 0, this.hidden);
    this.lines = lines;
  }
}

/** Up to a cell for every eight pixels, which is the width of most letters. */
function widened(projection: Projection, area: Rect): Projection {
  const { image, cells, step } = projection;
  const width = Math.min(area.width, Math.ceil(image.width / 8));
  if (width <= cells.width) return projection;
  return {
    ...projection,
    cells: { ...cells, x: area.x + ((area.width - width) >> 1), width },
    step: { ...step, width: image.width / width },
  };
}
