/** The shapes of letters, wherever they have come from. */

/** In pixels. A column of a glyph has to fit in an integer. */
export const MAX_FONT_SIDE = 32;

export interface Glyph {
  readonly character: string;
  /** From the pen to the first column, and from the pen to the next letter's. */
  readonly left: number;
  readonly advance: number;
  /** The first and the last have ink. Bit 0 is the font's top row. */
  readonly columns: readonly number[];
}

export interface Font {
  readonly name: string;
  readonly height: number;
  /** The advance of a space. */
  readonly space: number;
  readonly glyphs: readonly Glyph[];
  /** The row that letters stand on, for a font that the system can make bold, italic or underlined. */
  readonly baseline?: number;
  /** It has only the letters that it has been shown. */
  readonly isLearnt?: boolean;
  /** For letters of several colours, the registers that together are their ink. */
  readonly inks?: readonly number[];
}

/** Without the blank columns at its sides. It gives none for a blank. */
export function glyphOf(
  character: string,
  left: number,
  advance: number,
  columns: readonly number[],
): Glyph[] {
  const first = columns.findIndex((column) => column !== 0);
  const end = columns.findLastIndex((column) => column !== 0) + 1;
  return first < 0 ? [] : [{ character, left: left + first, advance, columns: columns.slice(first, end) }];
}

/** Of a box in a bitplane, which starts `firstBit` bits into `bytes`. */
export function columnsIn(
  bytes: Uint8Array,
  firstBit: number,
  bytesPerRow: number,
  width: number,
  height: number,
): number[] {
  const columns = [];
  for (let bit = firstBit; bit < firstBit + width; bit++) {
    let column = 0;
    for (let row = 0; row < height; row++)
      column |= ((bytes[row * bytesPerRow + (bit >> 3)] >> (~bit & 7)) & 1) << row;
    columns.push(column);
  }
  return columns;
}

/** Whatever takes one cell of a terminal, and is seen there. */
export const isLetter = (character: string) =>
  /^[!-~¡-¬®-ɏͰ-ԯ←-⏿─-⟿]$/.test(character) && !/\p{M}|\p{Emoji_Presentation}/u.test(character);
