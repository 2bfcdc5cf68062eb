/** Puts the phrases of every font and ink together as lines of text. */
import type { Rect } from '../../base/geometry.ts';
import { gapBetween, SLACK, type Mark } from './band.ts';
import type { Phrase } from './phrases.ts';

/** Its box is the one that the font gives it. Colours are $RGB. */
export interface Letter extends Rect {
  readonly character: string;
  readonly colour: number;
  readonly paper: number;
  /** Between it and the letter before. */
  readonly spaces: number;
}

export interface TextLine {
  readonly x: number;
  readonly y: number;
  readonly text: string;
  readonly letters: readonly Letter[];
}

type Placed = Omit<Letter, 'spaces'> & { readonly space: number };

/** A gap of this share of a space is one. */
const LEAST_SPACE = 3 / 8;
const KINDS = [/\d/, /[a-z]/, /[A-Z]/];

/** Of characters that look alike, the one of the same kind as the nearest letter that is beyond doubt. */
function characterAt(marks: readonly Mark[], index: number): string {
  const choices = marks[index].shape.characters.filter((character, at) => at === 0 || character <= '~');
  if (choices.length === 1) return choices[0];
  const near = [-1, 1, -2, 2, -3, 3]
    .flatMap((step) => marks[index + step] ?? [])
    .filter(({ shape }) => shape.characters.length === 1)
    .toSorted((a, b) => Math.abs(a.x - marks[index].x) - Math.abs(b.x - marks[index].x));
  const kinds = [...near.flatMap(({ shape }) => KINDS.filter((kind) => kind.test(shape.character))), /[A-Z]/];
  return kinds.flatMap((kind) => choices.filter((choice) => kind.test(choice))).at(0) ?? choices[0];
}

function meanOf(colours: readonly number[]): number {
  const channel = (shift: number) =>
    Math.round(colours.reduce((sum, colour) => sum + ((colour >> shift) & 15), 0) / colours.length) << shift;
  return channel(8) | channel(4) | channel(0);
}

function lettersOf({ marks, face, top }: Phrase): Placed[] {
  const { height, space } = face.font;
  const gaps = marks.slice(1).map((mark, index) => gapBetween(marks[index], mark));
  const tight = gaps.filter((gap) => Math.abs(gap) <= SLACK).toSorted((a, b) => a - b);
  const tracking = tight[tight.length >> 1] ?? 0;
  const paper = meanOf(marks.flatMap(({ papers }) => papers));
  return marks.map(({ x, shape, colour, papers }, index) => ({
    character: characterAt(marks, index),
    x,
    y: top,
    width: shape.advance + tracking,
    height,
    space: Math.max(space + tracking, SLACK),
    colour,
    paper: papers.length === 1 ? papers[0] : paper,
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
  const letters = row
    .toSorted((a, b) => a.x - b.x)
    .map(({ space, ...letter }, index, all) => {
      const gap = index > 0 ? letter.x - all[index - 1].x - all[index - 1].width : 0;
      return { ...letter, spaces: Math.max(gap >= space * LEAST_SPACE ? 1 : 0, Math.round(gap / space)) };
    });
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
