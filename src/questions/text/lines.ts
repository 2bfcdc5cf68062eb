/** Puts the phrases of every font and ink together as lines of text. */
import type { Rect } from '../../base/geometry.ts';
import { gapBetween, SLACK, type Mark } from './band.ts';
import { isPlain, type Phrase } from './phrases.ts';

/** Its box is the one that the font gives it. Colours are $RGB. */
export interface Letter extends Rect {
  readonly character: string;
  readonly colour: number;
  readonly paper: number;
  /** Its paper is one colour. Otherwise `paper` is a mean. */
  readonly isPlain: boolean;
  /** Between it and the letter before. */
  spaces: number;
}

export interface TextLine {
  readonly x: number;
  readonly y: number;
  readonly text: string;
  readonly letters: readonly Letter[];
}

/** With the advance of a space in its phrase. */
type Placed = Letter & { readonly space: number };

/** A gap of this share of a space is one. */
const LEAST_SPACE = 3 / 8;
const KINDS = [/\d/, /[a-z]/, /[A-Z]/];
const TWINS: Partial<Record<string, string>> = { O: '0', 0: 'O', I: '1', l: '1', 1: 'I' };

const kindOf = (character: string) => KINDS.find((kind) => kind.test(character));

/** Those of the nearest letters that are beyond doubt, within a word or `anywhere`. */
function kindsNear(marks: readonly Mark[], index: number, anywhere: boolean): RegExp[] {
  const isInWord = (at: number) =>
    Math.abs(at - index) === 1 && gapBetween(marks[Math.min(at, index)], marks[Math.max(at, index)]) <= SLACK;
  const distance = (at: number) => Math.abs(marks[at].x - marks[index].x);
  return [-1, 1, -2, 2, -3, 3]
    .map((step) => index + step)
    .filter((at) => marks[at]?.shape.characters.length === 1 && (anywhere || isInWord(at)))
    .toSorted((a, b) => distance(a) - distance(b))
    .flatMap((at) => kindOf(marks[at].shape.character) ?? []);
}

/** A bar that was learnt as 1 may be an I as well, and a ring that was learnt as O a 0, until both have been seen. */
function isDoubtful({ marks, face }: Phrase, index: number): boolean {
  const { character, isTelling } = marks[index].shape;
  const twin = TWINS[character];
  if (!twin || (isTelling && !/[O0]/.test(character))) return false;
  if (face.shapes.some(({ characters }) => characters.includes(twin))) return false;
  const kinds = kindsNear(marks, index, false);
  return kinds.length > 0 && kinds.every((kind) => kind.test('0') !== /\d/.test(character));
}

/** Of characters that look alike, the one of the same kind as its neighbours. A space stands for no character. */
function characterAt(phrase: Phrase, index: number): string {
  const { character, characters } = phrase.marks[index].shape;
  if (characters.length === 1) return !phrase.face.isWhole && isDoubtful(phrase, index) ? ' ' : character;
  const choices = characters.filter((choice) => choice <= '~');
  const kinds = [...kindsNear(phrase.marks, index, true), /[A-Z]/];
  return kinds.flatMap((kind) => choices.filter((choice) => kind.test(choice))).at(0) ?? character;
}

function meanOf(colours: readonly number[]): number {
  const channel = (shift: number) =>
    Math.round(colours.reduce((sum, colour) => sum + ((colour >> shift) & 15), 0) / colours.length) << shift;
  return channel(8) | channel(4) | channel(0);
}

function lettersOf(phrase: Phrase): Placed[] {
  const { marks, face, top } = phrase;
  const { height, space } = face.font;
  const gaps = marks.slice(1).map((mark, index) => gapBetween(marks[index], mark));
  const tight = gaps.filter((gap) => Math.abs(gap) <= SLACK).toSorted((a, b) => a - b);
  const tracking = tight[tight.length >> 1] ?? 0;
  const paper = meanOf(marks.flatMap(({ papers }) => papers));
  // A few letters that chance to be on one colour of a picture would make the phrase patchy.
  const isMostlyPlain = 4 * marks.filter(isPlain).length >= 3 * marks.length;
  return marks.map(({ x, shape, colour, papers }, index) => ({
    character: characterAt(phrase, index),
    x,
    y: top,
    width: shape.advance + tracking,
    height,
    space: Math.max(space + tracking, SLACK),
    spaces: 0,
    colour,
    paper: isMostlyPlain && papers.length === 1 ? papers[0] : paper,
    isPlain: isMostlyPlain,
  }));
}

const weightOf = ({ marks }: Phrase) => marks.reduce((sum, { shape }) => sum + shape.detail, 0);

/** Where two readings are of the same pixels, the weightier phrase has them. */
function withoutRivals(phrases: readonly Phrase[], width: number, height: number): Placed[] {
  const claimed = new Uint8Array(width * height);
  return phrases
    .map((phrase) => ({ phrase, weight: weightOf(phrase) }))
    .toSorted((a, b) => b.weight - a.weight)
    .flatMap(({ phrase }) => {
      const middle = ({ x, y, width: across, height: down }: Rect) =>
        (y + (down >> 1)) * width + x + (across >> 1);
      const free = lettersOf(phrase).filter((letter) => !claimed[middle(letter)]);
      for (const { x, y, width: across, height: down } of free)
        for (let row = y; row < y + down; row++)
          claimed.fill(1, row * width + Math.max(x, 0), row * width + Math.min(x + across, width));
      return free.filter(({ character }) => character !== ' ');
    });
}

function lineOf(row: readonly Placed[]): TextLine {
  // The spaces of a proportional font are narrow, and a wide gap would be too many of them.
  const usual = row.reduce((sum, { width }) => sum + width, 0) / row.length;
  const letters = row.toSorted((a, b) => a.x - b.x);
  for (let index = 1; index < letters.length; index++) {
    const { x, space } = letters[index];
    const gap = x - letters[index - 1].x - letters[index - 1].width;
    letters[index].spaces = Math.max(
      Number(gap >= space * LEAST_SPACE),
      Math.round(gap / Math.max(space, usual)),
    );
  }
  const text = letters.map(({ spaces, character }) => ' '.repeat(spaces) + character).join('');
  return { x: Math.max(letters[0].x, 0), y: letters[0].y, text, letters };
}

/** From the top down. Letters are in one line if they are nearly level, however far apart. */
export function linesOf(phrases: readonly Phrase[], width: number, height: number): TextLine[] {
  if (phrases.length === 0) return [];
  const middle = (letter: Placed) => letter.y + letter.height / 2;
  const rows: Placed[][] = [];
  for (const letter of withoutRivals(phrases, width, height).toSorted((a, b) => middle(a) - middle(b))) {
    const row = rows.at(-1);
    if (row && middle(letter) - middle(row[0]) <= Math.min(letter.height, row[0].height) / 4)
      row.push(letter);
    else rows.push([letter]);
  }
  return rows.map(lineOf);
}
