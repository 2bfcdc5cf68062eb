/** The lines of a listing, as `disasm` prints them and the screen colours them. */
import { hex, hexDigits } from '../../base/numbers.ts';
import { instructionText, marksOf } from '../views/listing.ts';
import { drawArrows, type ArrowCell } from './arrows.ts';
import { describeRoutine, shortCount, type BrowserRow } from './rows.ts';

export const CHANGED = 'code changed';
export const WORDS_WIDTH = 24;
const LANES = 4;

/** A row, or one of the headings above it. */
export interface Entry {
  readonly row: BrowserRow;
  readonly heading?: 'routine' | 'label';
}

export const entriesOf = (rows: readonly BrowserRow[]): Entry[] =>
  rows.flatMap((row) => [
    ...(row.routine ? [{ row, heading: 'routine' } as const] : []),
    ...(row.label ? [{ row, heading: 'label' } as const] : []),
    { row },
  ]);

export function arrowsBeside(entries: readonly Entry[], lanes = LANES): ArrowCell[][] {
  const lines = entries.map(({ row: { address, branchesTo }, heading }) =>
    heading ? { address, isHeading: true } : { address, branchesTo },
  );
  return drawArrows(lines, lanes);
}

/** Data shows its own. */
export const wordsText = ({ kind, words }: BrowserRow) =>
  (kind === 'code' ? words.map((word) => hexDigits(word, 4)).join(' ') : '').padEnd(WORDS_WIDTH);

export const hitsText = ({ hits }: BrowserRow) => (hits ? shortCount(hits) : '').padStart(4);

/** A label's line has the comment, if there is one. */
export function remarksIn({ row, heading }: Entry) {
  const hasNote = heading === 'label' || !row.label;
  const comment = hasNote ? row.comment : undefined;
  const warnings = [...(hasNote && row.hasChanged ? [CHANGED] : []), ...(heading ? [] : (row.inside ?? []))];
  return {
    hint: heading ? undefined : row.hint,
    warning: warnings.join('; '),
    comment,
    values: heading ? '' : row.values.join(' '),
  };
}

export function browserLines(rows: readonly BrowserRow[]): string[] {
  const entries = entriesOf(rows);
  const arrows = arrowsBeside(entries).map((cells) => cells.map(({ text }) => text).join(''));
  const indent = arrows.reduce((least, text) => Math.min(least, text.search(/\S|$/)), Infinity);
  const hasHits = rows.some(({ hits }) => hits);
  return entries.map((entry, index) => {
    const { row, heading } = entry;
    const remarks = Object.values(remarksIn(entry)).filter(Boolean);
    const after = remarks.length > 0 ? `  ; ${remarks.join('; ')}` : '';
    if (heading === 'label') return `${row.label}:${after}`;
    if (heading && row.routine) return `; ${describeRoutine(row.routine)}`;
    const margin = [hasHits ? hitsText(row) : '', arrows[index].slice(indent)].filter(Boolean);
    const columns = [wordsText(row), ...margin].join(' ');
    return `${marksOf(row)} ${hex(row.address)}  ${columns}  ${instructionText(row)}${after}`;
  });
}
