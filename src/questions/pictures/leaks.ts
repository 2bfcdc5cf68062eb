/** Whether an outline is closed around a point and, if not, where it is open. */
import { distance, type Point } from '../../base/geometry.ts';
import { minimumCut, NONE, type Outline } from './cut.ts';

/** The middle of a gap, and the number of pixels that would close it. */
export type Gap = Point & {
  readonly size: number;
};

export type Enclosure =
  | { readonly result: 'inside'; readonly area: number }
  /** No gaps are given where closing the outline would take over `MAX_GAP_PIXELS`. */
  | { readonly result: 'leaks'; readonly gaps: readonly Gap[] }
  | { readonly result: 'on contour' | 'off image' };

export const MAX_GAP_PIXELS = 32;
/** Wide enough that closing a gap is always cheaper than drawing round the clearing. */
const MAX_CLEARING_RADIUS = 12;
/** As thick as a slanting line is, counted along a row. */
const MAX_WALL = 2;

function square({ x, y }: Point, radius: number): Point[] {
  const side = 2 * radius + 1;
  return Array.from({ length: side * side }, (_, at) => ({
    x: x - radius + (at % side),
    y: y - radius + Math.floor(at / side),
  }));
}

const isClear = ({ pixels, width, height }: Outline, { x, y }: Point) =>
  x >= 0 && x < width && y >= 0 && y < height && !pixels[y * width + x];

const areaOf = (steps: Int32Array) => steps.reduce((area, step) => area + Number(step !== NONE), 0);

function closed(outline: Outline, points: readonly Point[]): Outline {
  const pixels = outline.pixels.slice();
  for (const { x, y } of points) pixels[y * outline.width + x] = 1;
  return { ...outline, pixels };
}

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

/** For each pixel, how many steps up, down, left and right it is from the start, or `NONE`. */
function flood({ pixels, width }: Outline, start: Point): Int32Array {
  const steps = new Int32Array(pixels.length).fill(NONE);
  let front = [start.y * width + start.x];
  for (let step = 0; front.length > 0; step++) {
    const next = [];
    for (const at of front) {
      if (pixels[at] !== 0 || steps[at] !== NONE) continue;
      steps[at] = step;
      next.push(at - width, at + width);
      if (at % width > 0) next.push(at - 1);
      if (at % width < width - 1) next.push(at + 1);
    }
    front = next;
  }
  return steps;
}

/** Whether a flood was on the other side of a thin wall first, and came at least `detour` steps out of its way. */
function isBehindWall({ pixels, width }: Outline, steps: Int32Array, at: number, detour: number): boolean {
  return [-1, 1, -width, width].some((direction) => {
    let across = 1;
    while (across <= MAX_WALL && pixels[at + across * direction]) across++;
    const before = steps[at + across * direction];
    return across > 1 && before >= 0 && steps[at] >= before + across + detour;
  });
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

/** The fewest pixels that keep a clearing from the exits. */
function plug(outline: Outline, clearing: readonly Point[], exits: Uint8Array): Point[] | undefined {
  const cut = minimumCut(outline, clearing, exits, MAX_GAP_PIXELS);
  if (cut?.length !== 3) return cut;
  // Slanting steps get round a one-pixel hole in a thin slanting line, which then looks like three beside it.
  const hole = cut
    .flatMap((point) => square(point, 1))
    .find((point) => isClear(outline, point) && minimumCut(closed(outline, [point]), clearing, exits, 0));
  return hole ? [hole] : cut;
}

/** For a fill that spreads every way. It leaks if it reaches the image's edge, or gets into a room behind a wall. */
export function enclosure(outline: Outline, start: Point): Enclosure {
  const { pixels, width, height } = outline;
  if (start.x >= width || start.y >= height) return { result: 'off image' };
  if (!isClear(outline, start)) return { result: 'on contour' };
  const steps = flood(outline, start);
  const onEdge = (at: number) => at < width || at >= pixels.length - width || (at + 1) % width < 2;
  const edge = pixels.map((_, at) => Number(steps[at] !== NONE && onEdge(at)));
  const exitsBy = (detour: number) =>
    edge.map((exit, at) => exit || Number(steps[at] !== NONE && isBehindWall(outline, steps, at, detour)));
  const clearing = clearingNear(outline, start);
  if (edge.includes(1)) {
    const cut = plug(outline, clearing, exitsBy(1)) ?? plug(outline, clearing, edge);
    return { result: 'leaks', gaps: gapsOf(cut ?? []) };
  }

  const area = areaOf(steps);
  // A detour tells the far side of a wall for certain, but what lies straight ahead through a hole needs none.
  for (const detour of [1, 0]) {
    const exits = exitsBy(detour);
    const cut = exits.includes(1) && plug(outline, clearing, exits);
    // A line that stands free inside the outline has a far side too, but no room behind it.
    const hidesRoom = cut && area - areaOf(flood(closed(outline, cut), clearing[0])) > 2 * cut.length ** 2;
    if (hidesRoom) return { result: 'leaks', gaps: gapsOf(cut) };
  }
  return { result: 'inside', area };
}
