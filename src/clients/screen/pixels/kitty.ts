// kitty's graphics protocol, in which images lie over the text and over each other until they are deleted.
import type { Dimensions, Rect } from '../../../base/geometry.ts';
import { DELETE_IMAGES, kittyCommand } from '../terminal/graphics.ts';
import { patchPng } from './patch-png.ts';
import { moveTo, type Patch, type Protocol } from './protocol.ts';

const LONGEST_CHUNK = 4096;
const NONE = 0;

/** Each patch is an image, which goes once later ones have covered all its cells. */
export class Kitty implements Protocol {
  readonly longestSide = Infinity;
  /** For each cell of the terminal, the image on top. */
  private readonly tops: Int32Array;
  /** For each image, in how many cells it is on top. */
  private readonly shares = new Map<number, number>();
  private lastImage = NONE;

  constructor(private readonly terminal: Dimensions) {
    this.tops = new Int32Array(terminal.width * terminal.height);
  }

  encode(patch: Patch): string {
    const image = this.lastImage + 1;
    const data = patchPng(patch).toString('base64');
    // Show this PNG above the earlier ones, give no answer, and leave the cursor where it is.
    let keys = `a=T,f=100,i=${image},z=${image},c=${patch.cells.width},r=${patch.cells.height},C=1,`;
    let text = moveTo(patch.cells);
    for (let start = 0; start < data.length; start += LONGEST_CHUNK, keys = '') {
      const end = start + LONGEST_CHUNK;
      text += kittyCommand(`${keys}q=2,m=${end < data.length ? 1 : 0};${data.slice(start, end)}`);
    }
    return text;
  }

  sent(cells: Rect): string {
    const hidden = this.cover(cells, ++this.lastImage);
    return hidden.map((image) => kittyCommand(`a=d,d=I,i=${image},q=2`)).join('');
  }

  withdraw(): string {
    this.tops.fill(NONE);
    this.shares.clear();
    return DELETE_IMAGES;
  }

  /** Returns the images that no longer show. */
  private cover(cells: Rect, image: number): number[] {
    const { tops, shares } = this;
    const hidden: number[] = [];
    for (let y = cells.y; y < cells.y + cells.height; y++) {
      const start = y * this.terminal.width + cells.x;
      for (const under of tops.subarray(start, start + cells.width)) {
        const left = (shares.get(under) ?? 0) - 1;
        if (left > 0) shares.set(under, left);
        else if (shares.delete(under)) hidden.push(under);
      }
      tops.fill(image, start, start + cells.width);
    }
    shares.set(image, cells.width * cells.height);
    return hidden;
  }
}
