/** The ways in which the columns of a band can be cut into the letters of a given text. */
import { MAX_FONT_SIDE } from '../../target/fonts/font.ts';

/** Columns from `start` up to `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Piece extends Span {
  readonly character: string;
  readonly left: number;
  readonly advance: number;
}

export interface Cut extends Span {
  readonly pieces: readonly Piece[];
  readonly space: number;
  /** 0 is the most believable. */
  readonly doubt: number;
}

const MIN_PITCH = 3;
const LOOK_ALIKES = [/^[O0oD]+$/, /^[Il1|i]+$/, /^[S5s]+$/, /^[Z2z]+$/, /^[B8]+$/, /^[UVuv]+$/, /^(.)\1+$/i];

export const mayLookAlike = (a: string, b: string) => LOOK_ALIKES.some((pattern) => pattern.test(a + b));

const medianOf = (values: readonly number[]) => values.toSorted((a, b) => a - b).at(values.length >> 1);

/** The runs of columns that have ink. */
function blobsIn(columns: Int32Array): Span[] {
  const blobs = [];
  for (let start = 0; start < columns.length; start++) {
    let end = start;
    while (columns[end]) end++;
    if (end > start) blobs.push({ start, end });
    start = end;
  }
  return blobs;
}

/** How many letters come again with the same shape. Undefined if a letter has two shapes, or a shape two letters. */
function repeatsIn(columns: Int32Array, pieces: readonly Piece[]): number | undefined {
  const shapes = new Map<string, string>();
  const characters = new Map<string, string>();
  for (const { character, start, end } of pieces) {
    const shape = columns.subarray(start, end).join();
    const other = characters.get(shape) ?? character;
    if ((shapes.get(character) ?? shape) !== shape || !mayLookAlike(character, other)) return undefined;
    shapes.set(character, shape);
    characters.set(shape, character);
  }
  return pieces.length - shapes.size;
}

/** Each blob is a letter, and the gaps between words are wider than all others. */
function cutAtGaps(
  columns: Int32Array,
  blobs: readonly Span[],
  first: number,
  text: string,
): Cut | undefined {
  const letters = [...text.matchAll(/( *)(\S)/g)];
  const own = blobs.slice(first, first + letters.length);
  if (own.length < letters.length) return undefined;
  const gapBefore = (index: number) =>
    (blobs[index]?.start ?? Infinity) - (blobs[index - 1]?.end ?? -Infinity);
  const gaps = (spaces: (count: number) => boolean) =>
    letters.flatMap(([, before], index) =>
      index > 0 && spaces(before.length) ? [gapBefore(first + index)] : [],
    );
  const inWords = gaps((count) => count === 0);
  const betweenWords = gaps((count) => count > 0);
  const width = Math.max(...own.map(({ start, end }) => end - start));
  const narrowest = Math.min(...betweenWords, gapBefore(first), gapBefore(first + own.length), width + 1);
  if (width > MAX_FONT_SIDE || Math.max(0, ...inWords) >= narrowest) return undefined;

  const gap = medianOf(inWords) ?? 1;
  // A narrow letter may have more room than others, which its neighbours share with it.
  const spare = (index: number) =>
    index > 0 && letters.at(index)?.[1] === '' ? Math.max(0, gapBefore(first + index) - gap) : 0;
  const pieces = own.map(({ start, end }, index) => {
    const left = end - start < width - 1 ? Math.max(spare(index), spare(index + 1)) : 0;
    return { start, end, character: letters[index][2], left, advance: end - start + gap + 2 * left };
  });
  if (repeatsIn(columns, pieces) === undefined) return undefined;
  const space = Math.min(width + gap, (medianOf(betweenWords) ?? Infinity) - gap);
  return { start: own[0].start, end: own[own.length - 1].end, pieces, space: Math.max(space, 2), doubt: 1 };
}

/** Each character has a cell of the same width. Letters may then touch, or be in parts, if repeats bear that out. */
function cutInCells(columns: Int32Array, origin: number, pitch: number, text: string): Cut | undefined {
  const pieces: Piece[] = [];
  const lefts = new Map<string, number>();
  let oddities = 0;
  for (const [index, character] of [' ', ...text, ' '].entries()) {
    const from = origin + (index - 1) * pitch;
    // Something else may stand half a cell from either end.
    const margin = pitch >> 1;
    let start = index === 0 ? from + margin : from;
    let end = from + pitch - (index > text.length ? margin : 0);
    while (start < end && !columns[start]) start++;
    while (start < end && !columns[end - 1]) end--;
    if (character === ' ' ? start < end : start === end) return undefined;
    if (character === ' ') continue;
    if ((lefts.get(character) ?? start - from) !== start - from) return undefined;
    lefts.set(character, start - from);
    const isInParts = character !== '"' && columns.subarray(start, end).includes(0);
    if (isInParts || columns[start - 1]) oddities++;
    pieces.push({ start, end, character, left: start - from, advance: pitch });
  }
  const repeats = repeatsIn(columns, pieces);
  if (repeats === undefined || (oddities > 0 && repeats < 2)) return undefined;
  const inset = Math.min(...lefts.values());
  return {
    start: pieces[0].start,
    end: pieces[pieces.length - 1].end,
    pieces: pieces.map((piece) => ({ ...piece, left: piece.left - inset })),
    space: pitch,
    doubt: oddities > 0 ? 2 + oddities : 0,
  };
}

/** Those that have some column of `near`. */
export function cutsOf(columns: Int32Array, text: string, near: Span): Cut[] {
  const blobs = blobsIn(columns);
  const cuts = [];
  for (const [index, { start }] of blobs.entries()) {
    if (start >= near.end) break;
    cuts.push(cutAtGaps(columns, blobs, index, text));
    for (let pitch = MIN_PITCH; pitch <= MAX_FONT_SIDE; pitch++) {
      if (start + pitch * text.length < near.start) continue;
      for (let origin = start; origin > start - pitch; origin--)
        cuts.push(cutInCells(columns, origin, pitch, text));
    }
  }
  return cuts.filter((cut) => cut !== undefined).filter(({ end }) => end > near.start);
}
