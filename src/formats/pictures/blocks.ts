// Pixels as block characters: the `.ans` dump and the live screen both write their cells through here.
import type { Picture } from '../../video/picture.ts';

export const colourDepths = ['truecolor', '256', '16'] as const;
export type ColourDepth = (typeof colourDepths)[number];

export const cellShapes = ['half', 'quadrant', 'sextant'] as const;
export type CellShape = (typeof cellShapes)[number];

export interface BlockSet {
  readonly across: number;
  readonly down: number;
  /** By mask: bit 0 is the top left pixel, and the rest follow in reading order. */
  readonly glyphs: readonly string[];
}

/** Unicode's run of sextants leaves out the four that it already had. */
function sextants(): string[] {
  const older: Partial<Record<number, string>> = { 0: ' ', 21: '▌', 42: '▐', 63: '█' };
  let next = 0x1fb00;
  return Array.from({ length: 64 }, (_, mask) => older[mask] ?? String.fromCodePoint(next++));
}

export const blockSets: Record<CellShape, BlockSet> = {
  half: { across: 1, down: 2, glyphs: [...' ▀▄█'] },
  quadrant: { across: 2, down: 2, glyphs: [...' ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█'] },
  sextant: { across: 2, down: 3, glyphs: sextants() },
};

/** $RGB to 0xRRGGBB. */
export function toRgb24(colour: number): number {
  return (((colour & 0xf00) << 8) | ((colour & 0xf0) << 4) | (colour & 0xf)) * 17;
}

const FOREGROUND = 30;
const BACKGROUND = 40;

/**
 * Writes a run of cells and remembers the colours that it has set, so as never to send one again.
 * A colour is 0xRRGGBB in truecolor, and otherwise a number in the terminal's palette.
 */
export class BlockPen {
  private foreground = -1;
  private background = -1;

  constructor(
    private readonly glyphs: readonly string[],
    private readonly depth: ColourDepth,
  ) {}

  /** A cell with `ink` where `mask` is set and `paper` elsewhere. */
  cell(mask: number, ink: number, paper: number): string {
    const full = this.glyphs.length - 1;
    const { foreground, background } = this;
    if (ink === paper) {
      return paper === foreground && paper !== background
        ? this.glyphs[full]
        : this.select(foreground, paper) + this.glyphs[0];
    }
    const straight = ink === foreground || paper === background;
    const swapped = paper === foreground || ink === background;
    return swapped && !straight
      ? this.select(paper, ink) + this.glyphs[mask ^ full]
      : this.select(ink, paper) + this.glyphs[mask];
  }

  /** With no foreground, any will do. */
  select(foreground = this.foreground, background: number): string {
    const first = foreground === this.foreground ? '' : this.parameters(FOREGROUND, foreground);
    const second = background === this.background ? '' : this.parameters(BACKGROUND, background);
    this.foreground = foreground;
    this.background = background;
    return first || second ? `\x1b[${first}${first && second && ';'}${second}m` : '';
  }

  private parameters(layer: number, colour: number): string {
    switch (this.depth) {
      case 'truecolor':
        return `${layer + 8};2;${colour >> 16};${(colour >> 8) & 255};${colour & 255}`;
      case '256':
        return `${layer + 8};5;${colour}`;
      case '16':
        return `${colour < 8 ? layer + colour : layer + 52 + colour}`;
    }
  }
}

/** Truecolor half blocks for `cat`: a column a pixel, a line for two rows. An odd last row has black below it. */
export function encodeAns({ width, height, colours }: Picture): string {
  let text = '';
  for (let y = 0; y < height; y += 2) {
    const pen = new BlockPen(blockSets.half.glyphs, 'truecolor');
    for (let at = y * width; at < (y + 1) * width; at++) {
      text += pen.cell(1, toRgb24(colours[at]), y + 1 < height ? toRgb24(colours[at + width]) : 0);
    }
    text += '\x1b[m\n';
  }
  return text;
}
