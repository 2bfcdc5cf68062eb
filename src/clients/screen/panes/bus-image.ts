import type { Dimensions } from '../../../base/geometry.ts';
import { LONG_LINE } from '../../../signals/slots.ts';
import type { Image } from '../picture/viewport.ts';

/** The places that one of `dots` covers, of which there is at least one. */
function covered(dot: number, dots: number, places: number): { first: number; end: number } {
  const first = Math.floor((dot * places) / dots);
  return { first, end: Math.max(first + 1, Math.floor(((dot + 1) * places) / dots)) };
}

/**
 * Some lines of a frame's slots, at any size. A mean of colours would match nothing in the legend, so each dot takes
 * the colour that its row owes most, which keeps their shares.
 */
export function busImage(
  slots: Uint16Array,
  top: number,
  lines: number,
  { width, height }: Dimensions,
): Image {
  const colours = new Uint16Array(width * height);
  const owed = new Float32Array(0x1000);
  for (let y = 0; y < height; y++) {
    const down = covered(y, height, lines);
    owed.fill(0);
    for (let x = 0; x < width; x++) {
      const across = covered(x, width, LONG_LINE);
      const share = 1 / ((down.end - down.first) * (across.end - across.first));
      let most = -1;
      for (let line = top + down.first; line < top + down.end; line++) {
        for (let slot = across.first; slot < across.end; slot++) {
          const colour = slots[line * LONG_LINE + slot] ?? 0;
          owed[colour] += share;
          if (most < 0 || owed[colour] > owed[most]) most = colour;
        }
      }
      owed[most]--;
      colours[y * width + x] = most;
    }
  }
  return { width, height, colours, hires: false, woven: false };
}
