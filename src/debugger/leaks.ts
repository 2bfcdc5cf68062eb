/** Whether an outline is closed around a point and, if not, where it is open. */
import type { Point, Size } from './geometry.ts';

/** One byte a pixel: 1 on the outline. */
export interface Outline extends Size {
  readonly pixels: Uint8Array;
}

/** The middle of a gap, and the number of pixels that would close it. */
export interface Gap extends Point {
  readonly size: number;
}

export type Enclosure =
  | { readonly result: 'inside'; readonly area: number }
  /** No gaps are given where closing the outline would take over `MAX_GAP_PIXELS`. */
  | { readonly result: 'leaks'; readonly gaps: readonly Gap[] }
  | { readonly result: 'on contour' | 'off image' };

export const MAX_GAP_PIXELS = 32;
/** Wide enough that closing a gap is always cheaper than drawing round the clearing. */
const MAX_CLEARING_RADIUS = 12;
const NONE = -1;

function square({ x, y }: Point, radius: number): Point[] {
  const side = 2 * radius + 1;
  return Array.from({ length: side * side }, (_, at) => ({
    x: x - radius + (at % side),
    y: y - radius + Math.floor(at / side),
  }));
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const isClear = ({ pixels, width, height }: Outline, { x, y }: Point) =>
  x >= 0 && x < width && y >= 0 && y < height && !pixels[y * width + x];

/** A disc of clear pixels, found by backing away from the outline, since start points tend to lie in corners. */
function clearingNear(outline: Outline, centre: Point): Point[] {
  const room = (point: Point) =>
    square(point, MAX_CLEARING_RADIUS)
      .filter((other) => !isClear(outline, other))
      .reduce((least, other) => Math.min(least, distance(point, other)), MAX_CLEARING_RADIUS);
  const radius = room(centre);
  // Of equals the lowest, since fills tend to start at the top.
  const roomiest = square(centre, 1).reduce((best, point) => (room(point) >= room(best) ? point : best));
  if (room(roomiest) > radius) return clearingNear(outline, roomiest);
  return square(centre, MAX_CLEARING_RADIUS).filter((point) => distance(point, centre) < radius * 0.75);
}

/**
 * Routes from a clearing to the image's edge that share no pixel. Once no more can be found, the pixels that stop the
 * search are the fewest that close the outline: a maximum flow and its minimum cut. The search's nodes are the way into
 * each pixel, `2 * pixel`, and the way out of it, `2 * pixel + 1`.
 */
class Routes {
  /** For a pixel on a route, the one before it. */
  private readonly previous: Int32Array;
  /** For each node that the last search reached, the node that it came from. */
  private readonly parents: Int32Array;
  private readonly queue: Int32Array;
  private reached = 0;

  constructor(
    private readonly outline: Outline,
    private readonly clearing: readonly Point[],
  ) {
    this.previous = new Int32Array(outline.pixels.length).fill(NONE);
    this.parents = new Int32Array(2 * outline.pixels.length);
    this.queue = new Int32Array(2 * outline.pixels.length);
  }

  /** Says whether it found one more, for which it may divert the others. */
  add(): boolean {
    const { parents, previous } = this;
    const exit = this.search();
    if (exit === undefined) return false;
    for (let node = exit; parents[node] !== node; node = parents[node]) {
      const [pixel, from] = [node >> 1, parents[node] >> 1];
      if (node % 2 === 0) previous[pixel] = from === pixel ? NONE : from;
    }
    return true;
  }

  /** How many pixels the last search got through. */
  get area(): number {
    return this.reached >> 1;
  }

  /** The pixels that the last search got into but not through. */
  get cut(): Point[] {
    const { width } = this.outline;
    const stuck = this.queue.subarray(0, this.reached).filter((node) => this.parents[node | 1] === NONE);
    return Array.from(stuck, (node) => ({ x: (node >> 1) % width, y: Math.floor((node >> 1) / width) }));
  }

  private search(): number | undefined {
    const { parents, previous, queue } = this;
    const { pixels, width, height } = this.outline;
    const reach = (node: number, from: number) => {
      if (parents[node] !== NONE) return;
      parents[node] = from;
      queue[this.reached++] = node;
    };
    parents.fill(NONE);
    this.reached = 0;
    for (const { x, y } of this.clearing) {
      for (const node of [2 * (y * width + x), 2 * (y * width + x) + 1]) reach(node, node);
    }
    for (let next = 0; next < this.reached; next++) {
      const node = queue[next];
      const pixel = node >> 1;
      if (node % 2 === 0) {
        reach(2 * (previous[pixel] === NONE ? pixel : previous[pixel]) + 1, node);
        continue;
      }
      const x = pixel % width;
      if (x === 0 || x === width - 1 || pixel < width || pixel >= (height - 1) * width) return node;
      // Slanting steps lead nowhere new, but they make a hole narrower than the pixels in front of it.
      for (let down = -width; down <= width; down += width) {
        for (let right = -1; right <= 1; right++) {
          const blocked = pixels[pixel + down + right] || (pixels[pixel + down] && pixels[pixel + right]);
          if (!blocked) reach(2 * (pixel + down + right), node);
        }
      }
    }
    return undefined;
  }
}

function gapsOf(cut: readonly Point[]): Gap[] {
  const left = new Set(cut);
  const gaps = [];
  for (const first of left) {
    const touching = new Set([first]);
    for (const point of touching) {
      left.delete(point);
      for (const other of left) if (distance(point, other) < 2) touching.add(other);
    }
    const points = [...touching];
    const spread = (point: Point) => points.reduce((sum, other) => sum + distance(point, other), 0);
    gaps.push({ ...points.sort((a, b) => spread(a) - spread(b))[0], size: points.length });
  }
  return gaps.sort((a, b) => a.y - b.y || a.x - b.x);
}

/** Slanting steps get round a one-pixel hole in a thin slanting line, which then looks like three beside it. */
function holeBeside(cut: readonly Point[], outline: Outline, clearing: readonly Point[]): Point | undefined {
  if (cut.length !== 3) return undefined;
  const closes = ({ x, y }: Point) =>
    !new Routes({ ...outline, pixels: outline.pixels.with(y * outline.width + x, 1) }, clearing).add();
  return cut.flatMap((point) => square(point, 1)).find((point) => isClear(outline, point) && closes(point));
}

/** For a fill that spreads up, down, left and right. It leaks if it can reach the image's edge. */
export function enclosure(outline: Outline, start: Point): Enclosure {
  if (start.x >= outline.width || start.y >= outline.height) return { result: 'off image' };
  if (!isClear(outline, start)) return { result: 'on contour' };
  const clearing = clearingNear(outline, start);
  const routes = new Routes(outline, clearing);
  if (!routes.add()) return { result: 'inside', area: routes.area };
  for (let count = 1; count <= MAX_GAP_PIXELS; count++) {
    if (routes.add()) continue;
    const hole = holeBeside(routes.cut, outline, clearing);
    return { result: 'leaks', gaps: gapsOf(hole ? [hole] : routes.cut) };
  }
  return { result: 'leaks', gaps: [] };
}
