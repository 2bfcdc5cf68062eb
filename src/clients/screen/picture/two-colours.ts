import type { BlockSet } from '../../../formats/pictures/blocks.ts';

/** What a terminal cell can show. */
export interface TwoColours {
  mask: number;
  ink: number;
  paper: number;
}

const MOST_DOTS = 6;
const cellDots = new Int32Array(MOST_DOTS);

/** Reduces one cell of a row of dots to two colours. */
export function splitCell(dots: Int32Array, x: number, { across, down }: BlockSet, into: TwoColours): void {
  if (across * down === 2) {
    into.mask = 1;
    into.ink = dots[x];
    into.paper = dots[x + (dots.length >> 1)];
    return;
  }
  let count = 0;
  for (let start = x * across; start < dots.length; start += dots.length / down)
    for (let dot = start; dot < start + across; dot++) cellDots[count++] = dots[dot];
  into.mask = cut(count);
  into.paper = mean(count, ~into.mask);
  into.ink = into.mask ? mean(count, into.mask) : into.paper;
}

/** The dots above the middle of the channel that varies most. */
function cut(count: number): number {
  let widest = 0;
  let mask = 0;
  for (let shift = 0; shift <= 16; shift += 8) {
    let low = 255;
    let high = 0;
    for (let bit = 0; bit < count; bit++) {
      low = Math.min(low, (cellDots[bit] >> shift) & 255);
      high = Math.max(high, (cellDots[bit] >> shift) & 255);
    }
    if (high - low <= widest) continue;
    widest = high - low;
    mask = 0;
    for (let bit = 0; bit < count; bit++)
      if (((cellDots[bit] >> shift) & 255) * 2 > low + high) mask |= 1 << bit;
  }
  return mask;
}

function mean(count: number, mask: number): number {
  let red = 0;
  let green = 0;
  let blue = 0;
  let chosen = 0;
  for (let bit = 0; bit < count; bit++) {
    if (!((mask >> bit) & 1)) continue;
    red += cellDots[bit] >> 16;
    green += (cellDots[bit] >> 8) & 255;
    blue += cellDots[bit] & 255;
    chosen++;
  }
  return ((red / chosen) << 16) | ((green / chosen) << 8) | (blue / chosen);
}
