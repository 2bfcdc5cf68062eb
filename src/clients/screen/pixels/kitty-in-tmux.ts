// kitty's images under tmux. They show in place of a special character, which tmux keeps, moves and hides like any text.
import type { Dimensions, Rect } from '../../../base/geometry.ts';
import { passedThrough } from '../terminal/tmux.ts';
import { Kitty } from './kitty.ts';
import { moveTo, type Patch } from './protocol.ts';

const PLACEHOLDER = '\u{10eeee}';
/** The accents that stand for the numbers from 0 up, in the protocol's order. */
const NUMBERS = [
  0x305, 0x30d, 0x30e, 0x310, 0x312, 0x33d, 0x33e, 0x33f, 0x346, 0x34a, 0x34b, 0x34c, 0x350, 0x351, 0x352,
  0x357, 0x35b, 0x363, 0x364, 0x365, 0x366, 0x367, 0x368, 0x369, 0x36a, 0x36b, 0x36c, 0x36d, 0x36e, 0x36f,
].map((code) => String.fromCodePoint(code));
/** All panes share the terminal's numbers for images, so each process goes round a block of its own. */
const BLOCK = 1 << 16;
const BLOCKS = 255;

/** The colour names the image. Each cell has its own row and column, since a later image may take the one to its left. */
function placeholders(image: number, cells: Rect): string {
  const rows = NUMBERS.slice(0, cells.height).map((row, y) => {
    const line = NUMBERS.slice(0, cells.width).map((column) => PLACEHOLDER + row + column);
    return moveTo({ ...cells, y: cells.y + y }) + line.join('');
  });
  return `\x1b[38;2;${image >> 16};${(image >> 8) & 255};${image & 255}m${rows.join('')}\x1b[m`;
}

export class KittyInTmux extends Kitty {
  private readonly firstImage = (1 + (process.pid % BLOCKS)) * BLOCK;
  protected override nextImage = this.firstImage;

  largestPatch(): Dimensions {
    return { width: NUMBERS.length, height: NUMBERS.length };
  }

  override encode(patch: Patch): string {
    return this.transmission(patch, 'U=1') + placeholders(this.nextImage, patch.cells);
  }

  override withdraw(): string {
    return this.deletions(this.forgetAll());
  }

  protected override command(text: string): string {
    return passedThrough(super.command(text));
  }

  protected override advance(): void {
    do this.nextImage = this.firstImage + ((this.nextImage + 1) % BLOCK);
    while (this.isShown(this.nextImage));
  }
}
