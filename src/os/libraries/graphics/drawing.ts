/** Pixels, lines, rectangles and ellipses. */
import type { Point } from '../../../base/geometry.ts';
import type { Part, System } from '../../system.ts';
import { between, EVERYWHERE, holds, overlap, sized, type Box } from './boxes.ts';
import { AREA_OUTLINE, areaInk, fill, inkOf, type Pens } from './pens.ts';
import { ALL, penAt, Plane } from './plane.ts';
import { boxAround, ellipse, line, pointAt, readPoints } from './shapes.ts';
import { DrawMode, type RastPort } from './structures.ts';
import {
  afterBlit,
  boundsOf,
  capture,
  depthOf,
  paint,
  portAt,
  surfaceOf,
  WordCycles,
  type Surface,
} from './surface.ts';

/** The blitter's, for a pixel of a line in one plane. */
const PIXEL_CYCLES = 8;

/** `isDot` says, by a point's index, whether it gets the first pen. */
export function plot(
  system: System,
  surface: Surface,
  pens: Pens,
  points: readonly Point[],
  isDot: (index: number) => boolean = () => true,
): void {
  system.charge(PIXEL_CYCLES * points.length * (depthOf(surface) || 1));
  const box = overlap(boxAround(points), boundsOf(surface));
  const shape = Plane.blank(system, box);
  const dots = Plane.blank(system, box);
  points.forEach(({ x, y }, index) => {
    shape.plot(x, y);
    if (isDot(index)) dots.plot(x, y);
  });
  paint(system, surface, { box, stencil: shape.bits, ink: inkOf(pens, () => dots.bits), cycles: 0 });
}

/** The pattern goes on from one line to the next. */
function drawTo(system: System, port: RastPort, to: Point): void {
  const { LinePtrn, linpatcnt } = port;
  const points = line(system, pointAt(port.cp_x, port.cp_y), to);
  const isDot = (index: number) => ((LinePtrn >> ((linpatcnt - index) & 15)) & 1) === 1;
  plot(system, surfaceOf(system, port), port, points, isDot);
  port.set({ cp_x: to.x, cp_y: to.y });
  if (LinePtrn !== ALL) port.linpatcnt = (linpatcnt - points.length + 1) & 15;
}

/** The lines through some corners, as one. */
export const path = (system: System, corners: readonly Point[]): Point[] =>
  corners.slice(1).flatMap((corner, index) => line(system, corners[index], corner));

export function outline(system: System, port: RastPort, points: () => readonly Point[]): void {
  if (!(port.Flags & AREA_OUTLINE)) return;
  plot(system, surfaceOf(system, port), { FgPen: port.AOlPen, BgPen: 0, DrawMode: DrawMode.jam1 }, points());
}

function rectFill(system: System, port: RastPort, box: Box): void {
  paint(system, surfaceOf(system, port), { box, ink: areaInk(system, port), cycles: WordCycles.fill });
  const { left, top } = box;
  const right = box.right - 1;
  const bottom = box.bottom - 1;
  const start = pointAt(left, top);
  outline(system, port, () =>
    path(system, [start, pointAt(right, top), pointAt(right, bottom), pointAt(left, bottom), start]),
  );
}

const isOn = ({ pieces }: Surface, { x, y }: Point) => pieces.some(({ box }) => holds(box, x, y));

export const drawing: Part = {
  calls: afterBlit({
    SetRast: (system, { a1, d0 }) => fill(system, surfaceOf(system, portAt(system, a1)), EVERYWHERE, d0),
    RectFill: (system, { a1, d0, d1, d2, d3 }) =>
      rectFill(system, portAt(system, a1), between(d0, d1, d2, d3)),
    EraseRect: (system, { a1, d0, d1, d2, d3 }) =>
      fill(system, surfaceOf(system, portAt(system, a1)), between(d0, d1, d2, d3), 0),
    WritePixel(system, { a1, d0, d1 }) {
      const port = portAt(system, a1);
      const surface = surfaceOf(system, port);
      paint(system, surface, { box: sized(d0, d1, 1, 1), ink: inkOf(port) });
      return isOn(surface, pointAt(d0, d1)) ? 0 : -1;
    },
    ReadPixel(system, { a1, d0, d1 }) {
      const surface = surfaceOf(system, portAt(system, a1));
      const { x, y } = pointAt(d0, d1);
      return isOn(surface, { x, y }) ? penAt(capture(system, surface, sized(x, y, 1, 1)), x, y) : -1;
    },
    Draw: (system, { a1, d0, d1 }) => drawTo(system, portAt(system, a1), pointAt(d0, d1)),
    PolyDraw(system, { a1, d0, a0 }) {
      for (const point of readPoints(system, a0, d0 & 0xffff)) drawTo(system, portAt(system, a1), point);
    },
    DrawEllipse(system, { a1, d0, d1, d2, d3 }) {
      const port = portAt(system, a1);
      plot(system, surfaceOf(system, port), port, ellipse(system, pointAt(d0, d1), pointAt(d2, d3)));
    },
  }),
};
