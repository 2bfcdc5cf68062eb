/** Which pixels make a line or an ellipse. */
import type { Point } from '../../../base/geometry.ts';
import { signedWord } from '../../../base/numbers.ts';
import type { System } from '../../system.ts';
import { around, sized, type Box } from './boxes.ts';

/** For working out a point, before any plane is drawn in. */
const POINT_CYCLES = 8;
const ELLIPSE_STEP_CYCLES = 200;

export const pointAt = (x: number, y: number): Point => ({ x: signedWord(x), y: signedWord(y) });

/** From a table of words, x before y. */
export const readPoints = (system: System, table: number, count: number): Point[] =>
  Array.from({ length: count }, (_, index) =>
    pointAt(system.word(table + 4 * index), system.word(table + 4 * index + 2)),
  );

export const boxAround = (points: readonly Point[]): Box =>
  around(points.map(({ x, y }) => sized(x, y, 1, 1)));

/** With both ends, in the blitter's steps. */
export function line(system: System, from: Point, to: Point): Point[] {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  system.charge(POINT_CYCLES * steps);
  const along = (distance: number, step: number) =>
    Math.sign(distance) * Math.round((Math.abs(distance) * step) / (steps || 1));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + along(dx, step),
    y: from.y + along(dy, step),
  }));
}

/** Some points come twice. Each quarter is stepped along x where it is flat, and along y where it is steep. */
export function ellipse(system: System, centre: Point, radii: Point): Point[] {
  const arc = (long: number, short: number) => {
    const steps = Math.round((long * long) / (Math.hypot(long, short) || 1));
    return Array.from({ length: steps + 1 }, (_, step) => [
      step,
      Math.round(short * Math.sqrt(1 - (step / (long || 1)) ** 2)),
    ]);
  };
  const a = Math.abs(radii.x);
  const b = Math.abs(radii.y);
  system.charge(ELLIPSE_STEP_CYCLES * (a + b));
  const quarter = [...arc(a, b), ...arc(b, a).map(([y, x]) => [x, y])];
  return quarter.flatMap(([x, y]) => [
    { x: centre.x + x, y: centre.y + y },
    { x: centre.x - x, y: centre.y + y },
    { x: centre.x + x, y: centre.y - y },
    { x: centre.x - x, y: centre.y - y },
  ]);
}
