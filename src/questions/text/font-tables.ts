/**
 * Finds fonts that are bare tables, a byte wide, with A to Z in order. Each group of characters is taken only if its
 * shapes are those that the group has in any font.
 */
import { hex } from '../../base/numbers.ts';
import type { Area } from '../../machine/memory-search.ts';
import { columnsIn, glyphOf, type Font } from '../../target/fonts/font.ts';

const WIDTH = 8;
const MIN_CAPITAL = 5;
const MAX_CAPITAL = 15;
const MAX_BYTES_PER_ROW = 512;
/** How far a table can reach to either side of its A. */
export const TABLE_REACH = 16 * MAX_BYTES_PER_ROW;
const SHEET_WIDTH = 32;
/** From one glyph to the next. */
const STRIDES = [1, 6, 7, 8, 16];
const A = 'A'.charCodeAt(0);
const H = 'H'.charCodeAt(0) - A;

const STROKES = Uint8Array.from({ length: 256 }, (_, row) => row.toString(2).match(/1+/g)?.length ?? 0);
const widthOf = (row: number) => row.toString(2).replace(/0+$/, '').length;

/** How many strokes cross the top and the bottom row of a capital. */
// prettier-ignore
const ENDS = {
  H: [2, 2], U: [2, 1], E: [1, 1], X: [2, 2], T: [1, 1], V: [2, 1], K: [2, 2], Y: [2, 1], F: [1, 1], L: [1, 1],
  O: [1, 1], R: [1, 2], A: [1, 2], C: [1, 1],
};
const INDEXES = Uint8Array.from(Object.keys(ENDS), (letter) => letter.charCodeAt(0) - A);
const TOPS = Uint8Array.from(Object.values(ENDS), ([top]) => top);
const BOTTOMS = Uint8Array.from(Object.values(ENDS), ([, bottom]) => bottom);

/** Where the digits are, from A: in ASCII, after Z, before A, and in the C64's order. */
const DIGIT_PLACES = [-17, 26, -10, 47];
const SMALL_PLACES = [32, 26];
/** Programs often keep pictures of their own in the places of the other marks. */
const USUAL_MARKS = `!"'(),-./:;=?+%`;
const OTHER_MARKS = '#$&*<>@[\\]^_`{|}~';

function hasEnds(bytes: Uint8Array, at: number, stride: number, ends: Uint8Array): boolean {
  for (let letter = 0; letter < INDEXES.length; letter++)
    if (STROKES[bytes[at + INDEXES[letter] * stride]] !== ends[letter]) return false;
  return true;
}

/** A guess at a table. `start` is the top row of its A, and `place` counts glyphs from there. */
class Table {
  constructor(
    private readonly bytes: Uint8Array,
    private readonly start: number,
    private readonly stride: number,
    private readonly bytesPerRow: number,
    /** The rows of a capital. */
    private readonly capital: number,
    /** The glyphs in a row of a sheet, where a row starts with the character before A. */
    private readonly across?: number,
  ) {}

  font(name: string): Font | undefined {
    if (!this.hasCapitals()) return undefined;
    // Below a strip of glyphs there may be anything, and under a capital there is nothing.
    let below = this.height - this.capital;
    const isClear = (row: number) => [...'EFHLT'].every((letter) => this.row(placeOf(letter), row) === 0);
    for (let row = below - 1; row >= 0; row--) if (!isClear(this.capital + row)) below = row;
    const rows = this.capital + below;
    const glyphs = [...this.places()].flatMap(([character, place]) => {
      const first = this.offsetOf(place);
      return glyphOf(character, 0, WIDTH, columnsIn(this.bytes, 8 * first, this.bytesPerRow, WIDTH, rows));
    });
    return { name, height: rows, space: WIDTH, glyphs };
  }

  private places(): Map<string, number> {
    const run = (first: string, count: number, place?: number) =>
      Array.from({ length: place === undefined ? 0 : count }, (_, index): [string, number] => [
        String.fromCharCode(first.charCodeAt(0) + index),
        (place ?? 0) + index,
      ]);
    const digits = DIGIT_PLACES.find((place) => this.hasDigits(place));
    const small = SMALL_PLACES.find((place) => this.hasSmallLetters(place));
    const shift = (digits ?? placeOf('0')) - placeOf('0');
    const isAscii = shift === 0 && small === placeOf('a');
    const marks = this.hasMarks(shift)
      ? USUAL_MARKS + (isAscii && this.hasBrackets() ? OTHER_MARKS : '')
      : '';
    return new Map([
      ...run('A', 26, 0),
      ...run('a', 26, small),
      ...run('0', 10, digits),
      ...[...marks].map((mark): [string, number] => [mark, placeOf(mark) + shift]),
    ]);
  }

  private offsetOf(place: number): number {
    const { start, stride, across, bytesPerRow } = this;
    if (across === undefined) return start + place * stride;
    const down = Math.floor((place + 1) / across);
    return start + place - down * across + down * this.height * bytesPerRow;
  }

  private get height(): number {
    return this.capital <= 8 ? 8 : 16;
  }

  private row(place: number, row: number): number {
    return this.bytes[this.offsetOf(place) + row * this.bytesPerRow] ?? 0;
  }

  private rows(place: number): number[] {
    return Array.from({ length: this.capital }, (_, row) => this.row(place, row));
  }

  /** The number of strokes in each row, without repeats: '121' for a ring. */
  private outline(place: number): string {
    return this.rows(place)
      .map((row) => STROKES[row])
      .join('')
      .replace(/(.)\1+/g, '$1');
  }

  private differ(first: number, count: number): boolean {
    return (
      new Set(Array.from({ length: count }, (_, index) => this.rows(first + index).join())).size === count
    );
  }

  private widening(place: number): number {
    return widthOf(this.row(place, this.capital - 1)) - widthOf(this.row(place, 0));
  }

  private hasCapitals(): boolean {
    return (
      this.outline(placeOf('H')) === '212' &&
      this.outline(placeOf('O')) === '121' &&
      this.outline(placeOf('U')) === '21' &&
      this.widening(placeOf('L')) > 0 &&
      this.widening(placeOf('T')) < 0 &&
      this.widening(placeOf('F')) < 0 &&
      this.differ(0, 26)
    );
  }

  private hasDigits(zero: number): boolean {
    return (
      /^0?1[123]+1$/.test(this.outline(zero)) &&
      /^0?12121$/.test(this.outline(zero + 8)) &&
      /^0?1(21)?$/.test(this.outline(zero + 1)) &&
      /^0?1(21)?$/.test(this.outline(zero + 7)) &&
      this.differ(zero, 10)
    );
  }

  private hasSmallLetters(a: number): boolean {
    const outline = (letter: string) => this.outline(a + placeOf(letter));
    return (
      outline('O') === '0121' &&
      outline('X') === '0212' &&
      /^0?1.*2$/.test(outline('H')) &&
      this.differ(a, 16)
    );
  }

  private hasMarks(shift: number): boolean {
    const outline = (mark: string) => this.outline(placeOf(mark) + shift);
    return outline('-') === '010' && outline('.') === '01' && /^0?1010?$/.test(outline(':'));
  }

  private hasBrackets(): boolean {
    return [...'[]<>'].every((mark) => /^0?10?$/.test(this.outline(placeOf(mark))));
  }
}

const placeOf = (character: string) => character.charCodeAt(0) - A;

function fontAt({ start, bytes }: Area, at: number, stride: number): Font | undefined {
  // Glyphs are side by side in a strip, or else each has its rows together.
  const widths =
    stride === 1 ? Array.from({ length: MAX_BYTES_PER_ROW - 25 }, (_, index) => index + 26) : [1];
  const name = `table at ${hex(start + at)}`;
  const tallest = stride === 1 ? MAX_CAPITAL : stride;
  for (const bytesPerRow of widths) {
    const stem = at + placeOf('L') * stride;
    for (let capital = 1; capital <= tallest && bytes[stem + (capital - 1) * bytesPerRow]; capital++) {
      if (capital < MIN_CAPITAL || !hasEnds(bytes, at + (capital - 1) * bytesPerRow, stride, BOTTOMS))
        continue;
      const [font] = [undefined, ...(stride === 1 ? [SHEET_WIDTH] : [])]
        .flatMap((across) => new Table(bytes, at, stride, bytesPerRow, capital, across).font(name) ?? [])
        .toSorted((a, b) => b.glyphs.length - a.glyphs.length);
      if (font) return font;
    }
  }
  return undefined;
}

/** Those whose H starts between two offsets. */
export function fontTablesIn(area: Area, from: number, to: number): Font[] {
  const { bytes } = area;
  const fonts = [];
  // The search is for the top of an H, which few bytes can be.
  for (let h = from; h < to; h++) {
    if (STROKES[bytes[h]] !== 2) continue;
    for (const stride of STRIDES) {
      const at = h - H * stride;
      const font = at >= 0 && hasEnds(bytes, at, stride, TOPS) && fontAt(area, at, stride);
      if (font) fonts.push(font);
    }
  }
  return fonts;
}
