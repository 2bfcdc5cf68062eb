/** Decides which marks are text. A wrong letter is worse than none, so each needs a reason. */
import { gapBetween, SLACK, type Band, type Mark } from './band.ts';
import type { Sighting } from './clues.ts';
import type { Face } from './face.ts';

/** The detail that different letters must add up to: about three on any background, and two on plain paper. */
const ENOUGH = 36;
const ENOUGH_ON_PLAIN = 22;
const LEAST_IN_CROWD = 4;
/** The letters that a pointer can lie on. */
const MOST_COVERED = 4;

/** Marks that follow one another as the font would put them, with single spaces at most. */
export interface Phrase extends Sighting {
  readonly marks: readonly Mark[];
  /** `sure` is text by itself, `likely` if its font is in use nearby, and `faint` only where a line goes on. */
  readonly standing: 'sure' | 'likely' | 'faint';
}

export const isPlain = ({ papers }: Mark) => papers.length <= 1;

export const isCrowded = ({ marks }: Pick<Phrase, 'marks'>) => marks.some(({ touchesBlot }) => touchesBlot);

function follows(a: Mark, b: Mark, space: number): boolean {
  const gap = gapBetween(a, b);
  const slack = Math.max(SLACK, space >> 2);
  // A dot or a bar has to be just where it belongs.
  if (!a.shape.isTelling || !b.shape.isTelling)
    return !b.followsBlot && (Math.abs(gap) <= slack || Math.abs(gap - space) <= slack);
  return gap >= -slack && gap <= space + 2 * slack;
}

function standingOf(marks: readonly Mark[], { isWhole }: Face): Phrase['standing'] {
  const shapes = [...new Set(marks.map(({ shape }) => shape))];
  const telling = shapes.filter(({ isTelling }) => isTelling);
  // A few letters among shapes that the font lacks are of another font, which has some letters the same.
  if (isWhole && isCrowded({ marks }) && telling.length < LEAST_IN_CROWD) return 'faint';
  const plain = marks.every(isPlain);
  const detail = (plain ? shapes : telling).reduce((sum, shape) => sum + shape.detail, 0);
  if (telling.length >= 3 && detail >= ENOUGH) return 'sure';
  if (telling.length >= 2 && plain && detail >= ENOUGH_ON_PLAIN) return 'sure';
  return telling.length >= (plain ? 1 : 2) ? 'likely' : 'faint';
}

/** Leaves out the letters that the pointer or the picture's edge may have made into others. */
function uncovered(band: Band, marks: readonly Mark[]): Mark[] {
  const counts = new Map<number, number>();
  for (const { papers } of marks) for (const paper of papers) counts.set(paper, (counts.get(paper) ?? 0) + 1);
  const isUsual = (paper: number) => (counts.get(paper) ?? 0) > Math.min(marks.length / 2, MOST_COVERED);
  return marks.filter((mark) => {
    const isOdd = !isPlain(mark) && !mark.papers.every(isUsual);
    if (isOdd) return !band.mayBeCovered(mark, (colour) => !isUsual(colour));
    return !band.isAtEdge(mark) || !band.mayBeCovered(mark, () => false);
  });
}

export function phrasesIn(band: Band): Phrase[] {
  const { sighting } = band;
  const groups: Mark[][] = [];
  for (const mark of band.marks()) {
    if (!mark.shape.isTelling && band.isPartOfRule(mark)) continue;
    const group = groups.at(-1);
    if (group && follows(group[group.length - 1], mark, sighting.face.font.space)) group.push(mark);
    else groups.push([mark]);
  }
  return groups
    .map((group) => ({
      ...sighting,
      marks: uncovered(band, group),
      standing: standingOf(group, sighting.face),
    }))
    .filter(({ marks }) => marks.length > 0);
}

/** Whether a phrase is on the paper of another, and in the columns that a fixed font would give it. */
export function isInStep(phrase: Phrase, other: Phrase): boolean {
  const { face } = other;
  const [{ x }] = other.marks;
  const papers = new Set(other.marks.flatMap((mark) => mark.papers));
  const fits = (mark: Mark) =>
    (mark.x - x) % face.font.space === 0 && mark.papers.every((paper) => papers.has(paper));
  return face.isFixed && phrase.marks.every(fits);
}
