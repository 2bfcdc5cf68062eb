/** An animated GIF, made a frame at a time so that a long one is never all in memory. */
import { applyPalette, GIFEncoder, quantize } from 'gifenc/dist/gifenc.esm.js';
import type { Picture } from '../../video/picture.ts';
import { toRgb24 } from './blocks.ts';

const MOST_COLOURS = 256;
/** A PAL frame. Viewers slow down anything shorter. */
const DELAY_MS = 20;
/** So that nothing shows around a frame that is smaller than the one before. */
const CLEAR_AFTER = 2;
const SIGNATURE = 'GIF89a';

const rgbOf = (colour: number) => [16, 8, 0].map((shift) => (toRgb24(colour) >> shift) & 255);

/** Exact, unless the copper or HAM has put more colours in the frame than a GIF has. */
function indexed({ colours }: Picture): { palette: number[][]; indexes: Uint8Array } {
  const used = [...new Set(colours)];
  const places = new Uint8Array(0x1000);
  let palette = used.map(rgbOf);
  if (used.length <= MOST_COLOURS) used.forEach((colour, index) => (places[colour] = index));
  else {
    const rgba = Uint8Array.from(palette.flatMap((rgb) => [...rgb, 255]));
    palette = quantize(rgba, MOST_COLOURS);
    applyPalette(rgba, palette).forEach((place, index) => (places[used[index]] = place));
  }
  return { palette, indexes: new Uint8Array(colours.map((colour) => places[colour])) };
}

export class GifWriter {
  private readonly encoder = GIFEncoder({ auto: false });
  private width = 0;
  private height = 0;

  /** Returns the file's next bytes. */
  frame(picture: Picture): Uint8Array {
    const { encoder } = this;
    const { width, height } = picture;
    const { palette, indexes } = indexed(picture);
    const first = this.width === 0;
    [this.width, this.height] = [Math.max(this.width, width), Math.max(this.height, height)];
    encoder.reset();
    if (first) encoder.writeHeader();
    encoder.writeFrame(indexes, width, height, { palette, first, delay: DELAY_MS, dispose: CLEAR_AFTER });
    return encoder.bytes();
  }

  /** The last bytes, and the first again with a size that every frame fits in. */
  finish(): { tail: Uint8Array; head: Uint8Array } {
    this.encoder.reset();
    this.encoder.finish();
    const head = Buffer.concat([Buffer.from(SIGNATURE)], SIGNATURE.length + 4);
    head.writeUInt16LE(this.height, head.writeUInt16LE(this.width, SIGNATURE.length));
    return { tail: this.encoder.bytes(), head };
  }
}
