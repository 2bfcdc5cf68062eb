/* eslint-disable no-control-regex -- escape sequences are this file's subject */
import type { Dimensions } from '../../../base/geometry.ts';

/** How many pixels has a cell, the window, and the largest sixel image? Few terminals answer all three. */
export const SIZE_QUESTIONS = '\x1b[16t\x1b[14t\x1b[?2;1;0S';

const LARGEST_SIDE = 200;
/** xterm's largest image is its window, up to this. Debian has it keep the other two answers to itself. */
const XTERM_LIMIT = 1000;
const RULER = 960;

/** Draws an empty sixel image at the top left, and asks where that has left the cursor: just after it, with mode 8452. */
const ruler = ({ width, height }: Dimensions) =>
  `\x1b[H\x1b[?8452h\x1bP0;1q"1;1;${width};${height}\x1b\\\x1b[?6n\x1b[?8452l`;

/** A terminal that does not know says 0. */
function likely(width: number, height: number): Dimensions | undefined {
  const isLikely = [width, height].every((side) => side >= 2 && side <= LARGEST_SIDE);
  return isLikely ? { width: Math.floor(width), height: Math.floor(height) } : undefined;
}

/** How many pixels a cell has, by the most direct of the terminal's answers. */
export class CellSize {
  private told?: Dimensions;
  private ofWindow?: Dimensions;
  private measured?: Dimensions;
  private largestImage?: Dimensions;

  get known(): Dimensions | undefined {
    return this.told ?? this.ofWindow ?? this.measured;
  }

  tell({ width, height }: Dimensions): void {
    this.told = likely(width, height) ?? this.told;
  }

  /** `terminal` is in cells. Returns what is to be asked next, if anything. */
  learn(answer: string, terminal: Dimensions): string {
    const [, kind, first, second] =
      /^\x1b\[(6;|4;|\?2;0;|\?)(\d+);(\d+)(?:[tS]|(?:;1)?R)$/.exec(answer) ?? [];
    const a = Number(first);
    const b = Number(second);
    if (kind === '6;') this.told = likely(b, a);
    else if (kind === '4;') this.ofWindow = likely(b / terminal.width, a / terminal.height);
    else if (kind === '?2;0;') return this.learnLargestImage({ width: a, height: b }, terminal);
    else if (answer.endsWith('R')) this.measure(terminal, { width: b - 1, height: a });
    return '';
  }

  private learnLargestImage(image: Dimensions, terminal: Dimensions): string {
    if (this.told ?? this.ofWindow) return '';
    this.largestImage = image;
    const length = (side: number) => (side < XTERM_LIMIT ? 1 : RULER);
    if (Math.max(image.width, image.height) >= XTERM_LIMIT)
      return ruler({ width: length(image.width), height: length(image.height) });
    this.measure(terminal, terminal);
    return '';
  }

  /** `spanned` is the cells that the ruler has taken. It counts only where the window is beyond the limit. */
  private measure(terminal: Dimensions, spanned: Dimensions): void {
    const { largestImage } = this;
    if (!largestImage) return;
    const side = (extent: keyof Dimensions) =>
      largestImage[extent] < XTERM_LIMIT
        ? largestImage[extent] / terminal[extent]
        : Math.ceil(RULER / spanned[extent]);
    this.measured = likely(side('width'), side('height'));
  }
}
