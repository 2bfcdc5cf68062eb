// Gathers changed cells into rectangles. An image costs its palette and the terminal's time, so a few large ones beat many small.
import type { Dimensions, Rect } from '../../../base/geometry.ts';

/** Unchanged cells that are sent rather than parting two changes in a row. */
const LONGEST_GAP = 12;

/** Cells, row by row, with 1 for yes. */
export interface Field extends Dimensions {
  readonly stale: Uint8Array;
  /** No text lies over them. */
  readonly open: Uint8Array;
}

/** A rectangle of open cells with the first stale one. It is no larger than `most`. */
export function gather(field: Field, most: Dimensions): Rect | undefined {
  const { stale, open, width, height } = field;
  const first = stale.indexOf(1);
  if (first < 0) return undefined;
  const top = Math.floor(first / width);

  /** How far changes lead on from a column of a row, in one direction. */
  function reach(y: number, from: number, direction: 1 | -1): number {
    let last = from;
    for (let x = from + direction; x >= 0 && x < width && open[y * width + x]; x += direction) {
      if (Math.abs(x - last) > LONGEST_GAP) break;
      if (stale[y * width + x]) last = x;
    }
    return last;
  }

  function isOpen(left: number, right: number, bottom: number): boolean {
    for (let y = top; y <= bottom; y++)
      if (open.subarray(y * width + left, y * width + right + 1).includes(0)) return false;
    return true;
  }

  let left = first - top * width;
  let right = Math.min(reach(top, left, 1), left + most.width - 1);
  let rows = 1;
  for (let y = top + 1; y < height && rows < most.height; y++, rows++) {
    const from = Math.max(reach(y, left, -1), right + 1 - most.width);
    const to = Math.min(reach(y, right, 1), from + most.width - 1);
    const hasChanged = stale.subarray(y * width + from, y * width + to + 1).includes(1);
    if (!hasChanged || !isOpen(from, to, y)) break;
    left = from;
    right = to;
  }
  return { x: left, y: top, width: right - left + 1, height: rows };
}
