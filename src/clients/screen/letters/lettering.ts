/** Lays the picture's text over its blocks as real characters. */
import { clamp, type Rect } from '../../../base/geometry.ts';
import { toRgb24 } from '../../../formats/pictures/blocks.ts';
import type { Letter, TextLine } from '../../../questions/text/lines.ts';
import type { CellLetter, Image, Projection } from '../picture/viewport.ts';
import { typeset, type Row } from './typesetting.ts';

/** A line of this many letters is worth a picture that is out of shape. */
const LONG_LINE = 24;
/** In the Amiga's steps of grey. Text on a picture leans on an outline or a shadow, which a character lacks. */
const CONTRAST_ON_PICTURES = 6;

const channelsOf = (colour: number) => [colour >> 8, (colour >> 4) & 15, colour & 15];
const greyOf = (colour: number) => 0.3 * (colour >> 8) + 0.59 * ((colour >> 4) & 15) + 0.11 * (colour & 15);

/** Plain paper keeps its colour. Any other is made darker or lighter until the letter stands out. */
function paperFor({ colour, paper, isPlain }: Letter): number {
  const step = greyOf(colour) >= CONTRAST_ON_PICTURES ? -1 : 1;
  let result = paper;
  while (!isPlain && Math.abs(greyOf(colour) - greyOf(result)) < CONTRAST_ON_PICTURES) {
    const [red, green, blue] = channelsOf(result).map((level) => clamp(level + step, 0, 15));
    result = (red << 8) | (green << 4) | blue;
  }
  return result;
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
  const add = (character: string, letter: Letter) =>
    cells.push({
      column: first + cells.length,
      code: character.charCodeAt(0),
      ink: toRgb24(letter.colour),
      paper: toRgb24(paperFor(letter)),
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
  /** What was last set, and where. */
  private lines: readonly TextLine[] = [];
  private geometry = '';
  private rows: readonly Row[] = [];
  private letters?: CellLetter[][];

  /** Rows of text for which there is no room. */
  get hiddenRows(): number {
    return this.hidden;
  }

  /** The arrows scroll text that does not fit. */
  key(name: string): boolean {
    if (this.hidden === 0 || (name !== 'UP' && name !== 'DOWN')) return false;
    this.scrolled = clamp(this.scrolled + (name === 'UP' ? -1 : 1), 0, this.hidden);
    this.letters = undefined;
    return true;
  }

  /** With an `area`, the picture may be widened within it. */
  over(projection: Projection, lines: readonly TextLine[], area?: Rect): Projection {
    const isCramped = ({ letters }: TextLine) =>
      letters.length >= LONG_LINE && letters[0].width < projection.step.width;
    this.isWidened = lines.length > 0 && (this.isWidened || lines.some(isCramped));
    const placed = area && this.isWidened ? widened(projection, area) : projection;
    const geometry = JSON.stringify([placed.cells, placed.origin, placed.step]);
    if (lines !== this.lines || geometry !== this.geometry) {
      this.rows = typeset(lines, placed);
      this.followChange(lines, placed.cells.height);
      this.lines = lines;
      this.geometry = geometry;
      this.letters = undefined;
    }
    if (this.rows.length === 0) return projection;
    this.letters ??= this.shownLetters(placed.cells.height);
    return { ...placed, image: erased(placed.image, this.rows), letters: this.letters };
  }

  private shownLetters(height: number): CellLetter[][] {
    const letters = Array.from({ length: height }, (): CellLetter[] => []);
    for (const { strips, row } of this.rows) {
      const shown = row + this.hidden - this.scrolled;
      if (shown >= 0 && shown < letters.length)
        letters[shown].push(...strips.flatMap((strip) => cellsOf(strip.letters, strip.column)));
    }
    return letters;
  }

  /** The lowest line that has changed comes into view. */
  private followChange(lines: readonly TextLine[], height: number): void {
    const { rows } = this;
    this.hidden = -Math.min(0, ...rows.map(({ row }) => row));
    const before = new Set(this.lines.map(({ y, text }) => `${y} ${text}`));
    const changed = lines.findLast(({ y, text }) => !before.has(`${y} ${text}`));
    const row = rows.findLast(({ strips }) => changed?.letters.includes(strips[0].letters[0]))?.row;
    if (row !== undefined)
      this.scrolled = clamp(this.scrolled, row + this.hidden - height + 1, row + this.hidden);
    this.scrolled = clamp(this.scrolled, 0, this.hidden);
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
