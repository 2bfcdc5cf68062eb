// kitty's graphics protocol, in which images lie over the text and over each other until they are deleted.
import type { Dimensions, Rect } from '../../../base/geometry.ts';
import { DELETE_IMAGES, kittyCommand } from '../terminal/graphics.ts';
import { patchPng } from './patch-png.ts';
import { moveTo, type Patch, type Protocol } from './protocol.ts';

const LONGEST_CHUNK = 4096;
const NONE = 0;

/** Each patch is an image, which goes once later ones have covered all its cells. */
export class Kitty implements Protocol {
  /** For each cell of the terminal, the image on top. */
  private readonly tops: Int32Array;
  /** For each image, in how many cells it is on top. */
  private readonly shares = new Map<number, number>();
  protected nextImage = 1;

  constructor(private readonly terminal: Dimensions) {
    this.tops = new Int32Array(terminal.width * terminal.height);
  }

  /** Above the earlier ones, and leaving the cursor where it is. */
  encode(patch: Patch): string {
    return moveTo(patch.cells) + this.transmission(patch, `z=${this.nextImage},C=1`);
  }

  sent(cells: Rect): string {
    const hidden = this.cover(cells, this.nextImage);
    this.advance();
    return this.deletions(hidden);
  }

  /** Also those of an earlier painter. */
  withdraw(): string {
    this.forgetAll();
    return DELETE_IMAGES;
  }

  protected command(text: string): string {
    return kittyCommand(text);
  }

  protected advance(): void {
    this.nextImage++;
  }

  protected isShown(image: number): boolean {
    return this.shares.has(image);
  }

  /** Show this PNG in so many cells, and give no answer. */
  protected transmission(patch: Patch, placing: string): string {
    const data = patchPng(patch).toString('base64');
    let keys = `a=T,f=100,i=${this.nextImage},c=${patch.cells.width},r=${patch.cells.height},${placing},`;
    let text = '';
    for (let start = 0; start < data.length; start += LONGEST_CHUNK, keys = '') {
      const end = start + LONGEST_CHUNK;
      text += this.command(`${keys}q=2,m=${end < data.length ? 1 : 0};${data.slice(start, end)}`);
    }
    return text;
  }

  protected deletions(images: readonly number[]): string {
    return images.map((image) => this.command(`a=d,d=I,i=${image},q=2`)).join('');
  }

  /** Returns the images that showed. */
  protected forgetAll(): number[] {
    const images = [...this.shares.keys()];
    this.tops.fill(NONE);
    this.shares.clear();
    return images;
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
