/** Positions in a row are hires pixels from the horizontal sync, four to a column. */

export const ROW_END = 908;
/** Cells, with room for a word that begins near the end. */
export const ROW_STRIDE = 1024;
export const ROWS = 313;
/** The first after the vertical blank. */
export const topLine = (ntsc: boolean) => (ntsc ? 20 : 26);

/** Where Denise's own counter of lores pixels has a value. It runs from $24 to $1C7 and goes on at 2. */
export const xOfCount = (count: number) =>
  count < 2 || count > 0x1c7 ? -1 : 2 * (count < 0x24 ? count + 0x1a2 : count - 0x24);
export const [VISIBLE_LEFT, VISIBLE_RIGHT] = [xOfCount(0x5c), xOfCount(0x0e)];

/** One being drawn, and the last two complete ones, since an interlaced picture needs both. */
export const FIELDS = 3;
