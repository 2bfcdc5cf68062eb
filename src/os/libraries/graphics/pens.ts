/** A RastPort's pens, patterns and modes, and the ink that they make. */
import type { LibraryCall, Part, System } from '../../system.ts';
import { tagItems } from '../utility/tags.ts';
import { writeBox, type Box } from './boxes.ts';
import { setFont } from './fonts.ts';
import { ALL, solid, type Bits, type Ink } from './plane.ts';
import { DrawMode, gfxBase, RastPort } from './structures.ts';
import { boundsOf, paint, portAt, surfaceOf, WordCycles, type Stroke, type Surface } from './surface.ts';

/** In a RastPort's flags. */
export const AREA_OUTLINE = 8;

export interface Pens {
  readonly FgPen: number;
  readonly BgPen: number;
  readonly DrawMode: number;
}

const wordOf = (pen: number, plane: number) => ((pen >> plane) & 1 ? ALL : 0);

/** The first pen goes where the pattern has a dot. */
export function inkOf(pens: Pens, patternOf: (plane: number) => Bits = () => solid): Stroke['ink'] {
  const { FgPen, BgPen, DrawMode: mode } = pens;
  const inversion = mode & DrawMode.inverse ? ALL : 0;
  return (plane): Ink => {
    const pattern = patternOf(plane);
    const front = wordOf(FgPen, plane);
    const back = wordOf(BgPen, plane);
    return (x, y, old) => {
      const dots = pattern(x, y) ^ inversion;
      if (mode & DrawMode.complement) return old ^ dots;
      return (front & dots) | ((mode & DrawMode.jam2 ? back : old) & ~dots);
    };
  };
}

export const plainInk = (pen: number) => inkOf({ FgPen: pen, BgPen: 0, DrawMode: DrawMode.jam1 });

export function fill(system: System, surface: Surface, box: Box, pen: number): void {
  paint(system, surface, { box, ink: plainInk(pen), cycles: WordCycles.fill });
}

/** With the RastPort's pattern for areas. A negative size means that each plane has one of its own. */
export function areaInk(system: System, port: RastPort): Stroke['ink'] {
  const { AreaPtrn, AreaPtSz } = port;
  if (AreaPtrn === 0) return inkOf(port);
  const rows = 1 << Math.min(Math.abs(AreaPtSz), 15);
  return inkOf(port, (plane) => {
    const bytes = Buffer.from(system.bytes(AreaPtrn + (AreaPtSz < 0 ? 2 * rows * plane : 0), 2 * rows));
    return (x, y) => {
      const word = bytes.readUInt16BE(2 * (y & (rows - 1)));
      return ((word << (x & 15)) | (word >> (16 - (x & 15)))) & ALL;
    };
  });
}

export function initRastPort(system: System, address: number): RastPort {
  const port = RastPort(system, address);
  system.clear(address, RastPort.size);
  port.set({ Mask: 0xff, FgPen: 0xff, AOlPen: 0xff, DrawMode: DrawMode.jam2, LinePtrn: ALL });
  setFont(system, port, gfxBase(system).DefaultFont);
  return port;
}

function setOutlinePen(port: RastPort, pen: number): void {
  port.set({ AOlPen: pen, Flags: port.Flags | AREA_OUTLINE });
}

const Tag = { font: 0x80000000, outlinePen: 0x80000005, drawBounds: 0x80000008 };
const fieldOfTag = new Map<number, 'Font' | 'FgPen' | 'BgPen' | 'DrawMode' | 'AOlPen' | 'Mask'>([
  [Tag.font, 'Font'],
  [0x80000002, 'FgPen'],
  [0x80000003, 'BgPen'],
  [0x80000004, 'DrawMode'],
  [Tag.outlinePen, 'AOlPen'],
  [0x80000006, 'Mask'],
]);

const setAttributes: LibraryCall = (system, { a0, a1 }) => {
  const port = portAt(system, a0);
  for (const { tag, data: value } of tagItems(system, a1)) {
    const field = fieldOfTag.get(tag);
    if (tag === Tag.font) setFont(system, port, value);
    else if (tag === Tag.outlinePen) setOutlinePen(port, value);
    else if (field) port[field] = value;
  }
};

const getAttributes: LibraryCall = (system, { a0, a1 }) => {
  const port = portAt(system, a0);
  for (const { tag, data: place } of tagItems(system, a1)) {
    const field = fieldOfTag.get(tag);
    if (field) system.setLong(place, port[field]);
    if (tag === Tag.drawBounds) writeBox(system, place, boundsOf(surfaceOf(system, port)));
  }
};

export const pens: Part = {
  calls: {
    InitRastPort: (system, { a1 }) => void initRastPort(system, a1),
    InitTmpRas(system, { a0, a1: buffer, d0: size }) {
      system.setLongs(a0, [0, buffer], [4, size]);
      return a0;
    },
    Move: (system, { a1, d0, d1 }) => portAt(system, a1).set({ cp_x: d0, cp_y: d1 }),
    SetAPen: (system, { a1, d0 }) => portAt(system, a1).set({ FgPen: d0 }),
    SetBPen: (system, { a1, d0 }) => portAt(system, a1).set({ BgPen: d0 }),
    SetDrMd: (system, { a1, d0 }) => portAt(system, a1).set({ DrawMode: d0 }),
    SetABPenDrMd: (system, { a1, d0, d1, d2 }) =>
      portAt(system, a1).set({ FgPen: d0, BgPen: d1, DrawMode: d2 }),
    SetOutlinePen(system, { a0, d0 }) {
      const port = portAt(system, a0);
      const old = port.AOlPen;
      setOutlinePen(port, d0);
      return old;
    },
    SetWriteMask(system, { a0, d0 }) {
      portAt(system, a0).Mask = d0;
      return 1;
    },
    SetMaxPen(system, { a0, d0 }) {
      if (d0) portAt(system, a0).Mask = 2 ** (32 - Math.clz32(d0)) - 1;
    },
    GetAPen: (system, { a0 }) => portAt(system, a0).FgPen,
    GetBPen: (system, { a0 }) => portAt(system, a0).BgPen,
    GetDrMd: (system, { a0 }) => portAt(system, a0).DrawMode,
    GetOutlinePen: (system, { a0 }) => portAt(system, a0).AOlPen,
    SetRPAttrsA: setAttributes,
    GetRPAttrsA: getAttributes,
  },
};
