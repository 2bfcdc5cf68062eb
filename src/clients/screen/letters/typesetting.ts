/** Gives lines of text their cells. Each stays near its pixels, and gives way only so that no letter is lost. */
import { clamp } from '../../../base/geometry.ts';
import type { Letter, TextLine } from '../../../questions/text/lines.ts';
import type { Projection } from '../picture/viewport.ts';

/** Letters that are this close to a cell wide are set as if they were, which keeps a shell's columns and spaces. */
const NEARLY_A_CELL = 1.25;
/** So many spaces part the columns of a table. */
const COLUMN_GAP = 2;

/** Letters that are set side by side, with their spaces. Cells count from the picture's top left. */
export interface Strip {
  readonly letters: readonly Letter[];
  readonly length: number;
  column: number;
}

export interface Row {
  readonly strips: readonly Strip[];
  row: number;
}

function columnsOfTable(letters: readonly Letter[]): Letter[][] {
  const parts: Letter[][] = [];
  for (const letter of letters) {
    if (parts.length === 0 || letter.spaces >= COLUMN_GAP) parts.push([]);
    parts[parts.length - 1].push(letter);
  }
  return parts;
}

/** In parts that fit when each gap of a table is one cell. */
function wrapped(letters: readonly Letter[], width: number): Letter[][] {
  const parts: Letter[][] = [];
  let used = Infinity;
  for (const letter of letters) {
    used += letter.spaces > 0 ? 2 : 1;
    if (used > width) {
      parts.push([]);
      used = 1;
    }
    parts[parts.length - 1].push(letter);
  }
  return parts;
}

/** The strips have to fit with one cell between them. */
function spread(strips: readonly Strip[], width: number): void {
  const gapBefore = ({ letters }: Strip, most: number) => Math.min(letters[0].spaces, most);
  const needed = strips.reduce((sum, { length }) => sum + length + COLUMN_GAP, -COLUMN_GAP);
  const most = needed <= width ? COLUMN_GAP : 1;
  let edge = -gapBefore(strips[0], most);
  for (const strip of strips) {
    strip.column = Math.max(strip.column, edge + gapBefore(strip, most));
    edge = strip.column + strip.length;
  }
  edge = width;
  for (const strip of strips.toReversed()) {
    strip.column = Math.min(strip.column, edge - strip.length);
    edge = strip.column - gapBefore(strip, most);
  }
}

/** The left edge, the middle and the right edge, as shares of the width. */
const ALIGNMENTS = [0, 0.5, 1];

function edgeOf(letters: readonly Letter[], share: number): number {
  const { x, width } = letters[letters.length - 1];
  return letters[0].x + share * (x + width - letters[0].x);
}

/** Returns the function that says in which column a part of a line would like to start. */
function columnFinder(parts: readonly (readonly Letter[])[], { origin, step }: Projection) {
  const margin = Math.min(...parts.map(([{ x }]) => x));
  const peers = new Map<string, number>();
  const keyOf = (part: readonly Letter[], share: number) => `${share} ${edgeOf(part, share)}`;
  for (const part of parts)
    for (const share of ALIGNMENTS) peers.set(keyOf(part, share), (peers.get(keyOf(part, share)) ?? 0) + 1);
  return (part: readonly Letter[], length: number) => {
    const [{ x, width }] = part;
    if (width < step.width * NEARLY_A_CELL)
      return (
        Math.round((margin - origin.x) / step.width) + Math.round((x - margin) / Math.max(width, step.width))
      );
    // Characters take less room than such letters, and keep to the edge that the most others share.
    const support = (share: number) => peers.get(keyOf(part, share)) ?? 0;
    const [share] = ALIGNMENTS.toSorted((a, b) => support(b) - support(a));
    return Math.round((edgeOf(part, share) - origin.x) / step.width - share * length);
  };
}

/** One row, or more for a line that is longer than the picture is wide. */
function rowsOf(
  letters: readonly Letter[],
  { cells, origin, step }: Projection,
  columnOf: ReturnType<typeof columnFinder>,
): Row[] {
  const [{ y, height }] = letters;
  const row = Math.floor((y + height / 2 - origin.y) / step.height);
  return wrapped(letters, cells.width).map((part, index) => {
    const strips = columnsOfTable(part).map((own) => {
      const length = own.reduce((sum, { spaces }) => sum + spaces + 1, -own[0].spaces);
      return { letters: own, length, column: index === 0 ? columnOf(own, length) : 0 };
    });
    spread(strips, cells.width);
    return { strips, row: clamp(row + index, 0, cells.height - 1) };
  });
}

const collide = (a: Row, b: Row) =>
  a.strips.some((one) =>
    b.strips.some(
      (other) => one.column <= other.column + other.length && other.column <= one.column + one.length,
    ),
  );

/** Rows that would share cells go one under the other. If there are too many, the first are above the picture. */
function stack(rows: readonly Row[], height: number): void {
  for (const [index, row] of rows.entries())
    for (const above of rows.slice(0, index))
      if (above.row >= row.row && collide(above, row)) row.row = above.row + 1;
  for (let index = rows.length - 1; index >= 0; index--) {
    const row = rows[index];
    row.row = Math.min(row.row, height - 1);
    for (const below of rows.slice(index + 1))
      if (below.row <= row.row && collide(below, row)) row.row = below.row - 1;
  }
}

/** Of the letters whose middles are in the part of the image that shows. */
export function typeset(lines: readonly TextLine[], projection: Projection): Row[] {
  const { cells, origin, step } = projection;
  const shows = ({ x, y, width, height }: Letter) => {
    const column = (x + width / 2 - origin.x) / step.width;
    const row = (y + height / 2 - origin.y) / step.height;
    return column >= 0 && column < cells.width + 1 && row >= 0 && row < cells.height + 1;
  };
  const shown = lines.map(({ letters }) => letters.filter(shows)).filter(({ length }) => length > 0);
  const columnOf = columnFinder(shown.flatMap(columnsOfTable), projection);
  const rows = shown.flatMap((letters) => rowsOf(letters, projection, columnOf));
  stack(rows, cells.height);
  return rows;
}
