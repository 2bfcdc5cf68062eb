// What the three ways of sending pixels have in common.
import type { Dimensions, Rect } from '../../../base/geometry.ts';

/**
 * A rectangle of a scaled picture. Scaling repeats pixels, so each is held once: as a sample, which has a width of its own
 * and may show in several rows.
 */
export interface Patch extends Dimensions {
  /** Where it goes in the terminal. It fills these cells exactly. */
  readonly cells: Rect;
  /** The colours that it uses, as $RGB. */
  readonly palette: readonly number[];
  /** Places in the palette, row by row. */
  readonly samples: Uint16Array;
  /** For each column of samples, its first column of pixels; and last, the width. */
  readonly lefts: Int32Array;
  /** For each row of pixels, where its samples start. */
  readonly rowStarts: Int32Array;
}

export interface Protocol {
  /** It sends so many rows of pixels at once, whether a patch has them all or not. */
  readonly bandRows?: number;
  /** In cells of that size, if there is a limit. */
  largestPatch?(cell: Dimensions): Dimensions;
  /** Returns what shows the patch, wherever the cursor is. */
  encode(patch: Patch): string;
  /** The patch that was encoded last is being sent. Returns what is to follow it. */
  sent?(cells: Rect): string;
  /** Returns what removes all patches, where writing text over them does not. */
  withdraw?(): string;
}

export const moveTo = ({ x, y }: Rect) => `\x1b[${y + 1};${x + 1}H`;
