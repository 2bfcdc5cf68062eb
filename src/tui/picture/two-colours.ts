/** What a terminal cell can show. */
export interface TwoColours {
  mask: number;
  ink: number;
  paper: number;
}

/** Reduces a cell's dots to two colours, by cutting the channel that varies most at its middle. */
export function splitCell(dots: Int32Array, into: TwoColours): void {
  if (dots.length === 2) {
    into.mask = 1;
    into.ink = dots[0];
    into.paper = dots[1];
    return;
  }
  let widest = -1;
  for (let shift = 0; shift <= 16; shift += 8) {
    let low = 255;
    let high = 0;
    for (const dot of dots) {
      low = Math.min(low, (dot >> shift) & 255);
      high = Math.max(high, (dot >> shift) & 255);
    }
    if (high - low <= widest) continue;
    widest = high - low;
    into.mask = dots.reduce(
      (mask, dot, bit) => mask | (Number(((dot >> shift) & 255) * 2 > low + high) << bit),
      0,
    );
  }
  into.paper = mean(dots, ~into.mask);
  into.ink = into.mask ? mean(dots, into.mask) : into.paper;
}

function mean(dots: Int32Array, mask: number): number {
  let [red, green, blue, count] = [0, 0, 0, 0];
  for (let bit = 0; bit < dots.length; bit++) {
    if (!((mask >> bit) & 1)) continue;
    red += dots[bit] >> 16;
    green += (dots[bit] >> 8) & 255;
    blue += dots[bit] & 255;
    count++;
  }
  return ((red / count) << 16) | ((green / count) << 8) | (blue / count);
}
