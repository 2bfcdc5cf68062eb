/** Copying between bitmaps, also through templates and masks, and scrolling. */
import { signedWord } from '../../../base/numbers.ts';
import type { LibraryCall, Part, Registers, System } from '../../system.ts';
import { rasterOf, rowBytesOf } from './bitmaps.ts';
import { between, heightOf, widthOf, moved, overlap, sized, without, type Box } from './boxes.ts';
import { areaInk, fill, inkOf } from './pens.ts';
import { blank, Plane, shifted, solid, type Bits, type Ink } from './plane.ts';
import { Layer } from './structures.ts';
import {
  afterBlit,
  boundsOf,
  capture,
  copySuperBitMap,
  depthOf,
  paint,
  portAt,
  surfaceOf,
  wholeRaster,
  WordCycles,
  type Surface,
} from './surface.ts';

export const COPY = 0xc0;
/** Through a mask, these two minterms stand for a copy and for an inverted copy. */
const MASKED_MINTERMS: Partial<Record<number, number>> = { 0xe0: COPY, 0x20: 0x30 };

/** Four bits of a minterm: for source and destination both set, the source alone, the destination alone, neither. */
function logic(terms: number, source: Bits): Ink {
  const [both, sourceAlone, oldAlone, neither] = [8, 4, 2, 1].map((term) => (terms & term ? -1 : 0));
  return (x, y, old) => {
    const bits = source(x, y);
    return (
      (bits & old & both) | (bits & ~old & sourceAlone) | (~bits & old & oldAlone) | (~bits & ~old & neither)
    );
  };
}

type Picture = Readonly<Record<'ImageData' | 'Depth' | 'PlanePick' | 'PlaneOnOff', number>>;

/** An image's or a Bob's planes go to those that PlanePick names. The others are filled as PlaneOnOff says. */
export function pickedInk(system: System, { ImageData, Depth, PlanePick, PlaneOnOff }: Picture, box: Box) {
  const rowBytes = rowBytesOf(widthOf(box));
  const picked = [0, 1, 2, 3, 4, 5, 6, 7]
    .filter((plane) => PlanePick & (1 << plane))
    .slice(0, Math.max(Depth, 0));
  return (plane: number): Bits => {
    if (!picked.includes(plane)) return PlaneOnOff & (1 << plane) ? solid : blank;
    const data = ImageData + picked.indexOf(plane) * rowBytes * heightOf(box);
    return shifted(
      Plane.read(system, data, rowBytes, moved(box, -box.left, -box.top)).bits,
      box.left,
      box.top,
    );
  };
}

interface Blit {
  /** In the destination. */
  readonly box: Box;
  /** From the source to the destination. */
  readonly dx: number;
  readonly dy: number;
  readonly minterm: number;
  /** In the coordinates of the source, of which it is given the part that is needed. */
  readonly stencilOf?: (box: Box) => Bits;
}

/** Returns the number of planes. */
export function blit(
  system: System,
  from: Surface,
  to: Surface,
  { dx, dy, minterm, stencilOf, ...wish }: Blit,
): number {
  const box = overlap(overlap(wish.box, boundsOf(to)), moved(boundsOf(from), dx, dy));
  const sourceBox = moved(box, -dx, -dy);
  const sources = capture(system, from, sourceBox).map(({ bits }) => shifted(bits, dx, dy));
  const mask = to.mask & ((1 << sources.length) - 1);
  paint(
    system,
    { ...to, mask },
    {
      box,
      stencil: stencilOf && shifted(stencilOf(sourceBox), dx, dy),
      ink: (plane) => logic(minterm >> 4, sources[plane]),
      cycles: stencilOf ? WordCycles.masked : WordCycles.copy,
    },
  );
  return sources.filter((_, plane) => plane < depthOf(to) && mask & (1 << plane)).length;
}

/** The calls that copy all have these in the same registers. */
function blitIn({ d0, d1, d2, d3, d4, d5, d6 }: Registers): Blit {
  const box = sized(d2, d3, d4, d5);
  return { box, dx: box.left - signedWord(d0), dy: box.top - signedWord(d1), minterm: d6 & 0xff };
}

const ofBitMap = (system: System, bitmap: number, mask?: number) =>
  wholeRaster(rasterOf(system, bitmap), mask);
const ofPort = (system: System, port: number) => surfaceOf(system, portAt(system, port));

const throughMask: LibraryCall = (system, registers) => {
  const source = rasterOf(system, registers.a0);
  const wish = blitIn(registers);
  blit(system, wholeRaster(source), ofPort(system, registers.a1), {
    ...wish,
    minterm: MASKED_MINTERMS[wish.minterm] ?? wish.minterm,
    stencilOf: (box) => Plane.read(system, registers.a2, source.rowBytes, box).bits,
  });
};

const template: LibraryCall = (system, { a0: source, d0, d1: rowBytes, a1, d2, d3, d4, d5 }) => {
  const port = portAt(system, a1);
  const box = sized(d2, d3, d4, d5);
  const dx = box.left - signedWord(d0);
  const { bits } = Plane.read(system, source, signedWord(rowBytes) & ~1, moved(box, -dx, -box.top));
  paint(system, surfaceOf(system, port), { box, ink: inkOf(port, () => shifted(bits, dx, box.top)) });
};

/** The mask begins at the word that holds the box's left edge. */
const pattern: LibraryCall = (system, { a1, a0: mask, d0, d1, d2, d3, d4: rowBytes }) => {
  const port = portAt(system, a1);
  const box = between(d0, d1, d2, d3);
  const dx = box.left & ~15;
  const read = () => Plane.read(system, mask, signedWord(rowBytes) & ~1, moved(box, -dx, -box.top)).bits;
  const stencil = mask ? shifted(read(), dx, box.top) : undefined;
  paint(system, surfaceOf(system, port), { box, stencil, ink: areaInk(system, port) });
};

/** Moves the pixels of a box towards 0,0, and fills what they leave. */
export function scroll(
  system: System,
  surface: Surface,
  area: Box,
  dx: number,
  dy: number,
  pen: number,
): void {
  const box = overlap(area, moved(area, -dx, -dy));
  blit(system, surface, surface, { box, dx: -dx, dy: -dy, minterm: COPY });
  for (const left of without([area], [box])) fill(system, surface, left, pen);
}

export const scrollCall =
  (portOf: (system: System, a1: number) => number, usesPen: boolean): LibraryCall =>
  (system, { a1, d0, d1, d2, d3, d4, d5 }) => {
    const port = portAt(system, portOf(system, a1));
    const area = between(d2, d3, d4, d5);
    scroll(system, surfaceOf(system, port), area, signedWord(d0), signedWord(d1), usesPen ? port.BgPen : 0);
  };

export const blits: Part = {
  calls: afterBlit({
    BltBitMap: (system, registers) =>
      blit(
        system,
        ofBitMap(system, registers.a0),
        ofBitMap(system, registers.a1, registers.d7),
        blitIn(registers),
      ),
    BltBitMapRastPort(system, registers) {
      blit(system, ofBitMap(system, registers.a0), ofPort(system, registers.a1), blitIn(registers));
      return 1;
    },
    ClipBlit: (system, registers) =>
      void blit(system, ofPort(system, registers.a0), ofPort(system, registers.a1), blitIn(registers)),
    BltMaskBitMapRastPort: throughMask,
    SyncSBitMap: (system, { a0 }) => copySuperBitMap(system, Layer(system, a0), 'keep'),
    CopySBitMap: (system, { a0 }) => copySuperBitMap(system, Layer(system, a0), 'show'),
    BltTemplate: template,
    BltPattern: pattern,
    ScrollRaster: scrollCall((_, port) => port, true),
    ScrollRasterBF: scrollCall((_, port) => port, false),
  }),
};
