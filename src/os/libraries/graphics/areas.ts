/** Filled polygons and ellipses, and flooding. */
import type { Point } from '../../../base/geometry.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { heightOf, holds, overlap, sized } from './boxes.ts';
import { outline, path } from './drawing.ts';
import { areaInk } from './pens.ts';
import { penAt, Plane, solid } from './plane.ts';
import { boxAround, ellipse, pointAt, readPoints } from './shapes.ts';
import { AreaInfo, type RastPort } from './structures.ts';
import { afterBlit, boundsOf, capture, paint, portAt, surfaceOf } from './surface.ts';

/** What an entry of an AreaInfo is. An ellipse has two: its centre, then its radii. */
const Entry = { move: 0, draw: 1, ellipse: 2 };
const VECTOR_BYTES = 4;
const FLOOD_PIXEL_CYCLES = 6;
const FLOOD_TO_OUTLINE = 0;

function add(system: System, port: number, kind: number, ...points: Point[]): number {
  const info = AreaInfo(system, portAt(system, port).AreaInfo);
  const { Count, VctrPtr, FlagPtr } = info;
  if (info.address === 0 || Count + points.length > info.MaxCount) return -1;
  points.forEach(({ x, y }, index) => {
    system.setLong(VctrPtr + VECTOR_BYTES * index, (x << 16) | (y & 0xffff));
    system.setByte(FlagPtr + index, kind);
  });
  const { length } = points;
  info.set({ Count: Count + length, VctrPtr: VctrPtr + VECTOR_BYTES * length, FlagPtr: FlagPtr + length });
  return 0;
}

/** Empties the AreaInfo. Each polygon ends with its first corner. */
function takeShapes(system: System, port: RastPort) {
  const info = AreaInfo(system, port.AreaInfo);
  const points = readPoints(system, info.VctrTbl, Math.max(0, info.Count));
  const kinds = system.bytes(info.FlagTbl, points.length);
  info.set({ Count: 0, VctrPtr: info.VctrTbl, FlagPtr: info.FlagTbl });
  const polygons: Point[][] = [];
  const ellipses: Point[][] = [];
  for (let index = 0; index < points.length; index++) {
    const last = polygons.at(-1);
    if (kinds[index] === Entry.ellipse)
      ellipses.push(ellipse(system, points[index], points.at(++index) ?? points[0]));
    else if (kinds[index] === Entry.draw && last) last.push(points[index]);
    else polygons.push([points[index]]);
  }
  return { polygons: polygons.map((corners) => [...corners, corners[0]]), ellipses };
}

const areaEnd: LibraryCall = (system, { a1 }) => {
  const port = portAt(system, a1);
  if (port.AreaInfo === 0) return -1;
  const surface = surfaceOf(system, port);
  const { polygons, ellipses } = takeShapes(system, port);
  const edges = [...polygons.map((corners) => path(system, corners)), ...ellipses].flat();
  const box = overlap(boxAround(edges), boundsOf(surface));
  const shape = Plane.blank(system, box);

  // A pixel is inside if an odd number of edges cross its row to its left.
  const crossings = Array.from({ length: heightOf(box) }, (): number[] => []);
  const cross = (x: number, y: number) => y >= box.top && y < box.bottom && crossings[y - box.top].push(x);
  for (const corners of polygons) {
    corners.slice(1).forEach((to, index) => {
      const from = corners[index];
      for (let y = Math.min(from.y, to.y); y < Math.max(from.y, to.y); y++) {
        cross(Math.round(from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y)), y);
      }
    });
  }
  for (const points of ellipses) {
    const { left, right } = boxAround(points);
    const leftEnds = new Map<number, number>();
    for (const { x, y } of points) leftEnds.set(y, Math.min(x, leftEnds.get(y) ?? x));
    for (const [y, x] of leftEnds) for (const end of [x, left + right - 1 - x]) cross(end, y);
  }
  crossings.forEach((row, index) => {
    row.sort((a, b) => a - b);
    for (let at = 0; at + 1 < row.length; at += 2) {
      shape.paint(overlap(box, sized(row[at], box.top + index, row[at + 1] - row[at], 1)), solid);
    }
  });
  for (const { x, y } of edges) shape.plot(x, y);

  paint(system, surface, { box, stencil: shape.bits, ink: areaInk(system, port) });
  outline(system, port, () => edges);
  return 0;
};

const flood: LibraryCall = (system, { a1, d0, d1, d2: mode }) => {
  const port = portAt(system, a1);
  const surface = surfaceOf(system, port);
  const box = boundsOf(surface);
  const planes = capture(system, surface, box);
  const start = pointAt(d0, d1);
  const toOutline = (mode & 0xffff) === FLOOD_TO_OUTLINE;
  const pen = toOutline ? port.AOlPen & ((1 << planes.length) - 1) : penAt(planes, start.x, start.y);
  const shape = Plane.blank(system, box);
  const isOpen = (x: number, y: number) =>
    holds(box, x, y) && !shape.has(x, y) && (penAt(planes, x, y) === pen) !== toOutline;
  const seeds = [start];
  for (let seed = seeds.pop(); seed; seed = seeds.pop()) {
    const { x, y } = seed;
    if (!isOpen(x, y)) continue;
    system.charge(FLOOD_PIXEL_CYCLES);
    shape.plot(x, y);
    seeds.push({ x, y: y - 1 }, { x, y: y + 1 }, { x: x - 1, y }, { x: x + 1, y });
  }
  paint(system, surface, { box, stencil: shape.bits, ink: areaInk(system, port) });
  return 1;
};

export const areas: Part = {
  calls: {
    InitArea(system, { a0, a1: buffer, d0 }) {
      const MaxCount = d0 & 0xffff;
      const flags = buffer + VECTOR_BYTES * MaxCount;
      AreaInfo(system, a0).set({
        VctrTbl: buffer,
        VctrPtr: buffer,
        FlagTbl: flags,
        FlagPtr: flags,
        Count: 0,
        MaxCount,
      });
    },
    AreaMove: (system, { a1, d0, d1 }) => add(system, a1, Entry.move, pointAt(d0, d1)),
    AreaDraw: (system, { a1, d0, d1 }) => add(system, a1, Entry.draw, pointAt(d0, d1)),
    AreaEllipse: (system, { a1, d0, d1, d2, d3 }) =>
      add(system, a1, Entry.ellipse, pointAt(d0, d1), pointAt(d2, d3)),
    ...afterBlit({ AreaEnd: areaEnd, Flood: flood }),
  },
};
