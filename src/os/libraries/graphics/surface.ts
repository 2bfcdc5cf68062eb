/** Where drawing goes: a bitmap, or the pieces of a layer that are on show and those that are hidden. */
import { CUSTOM_BASE, Register } from '../../../signals/registers.ts';
import { CallError } from '../../call-error.ts';
import { chain } from '../../fields.ts';
import { VECTORS_END } from '../../layout.ts';
import type { LibraryCall, LibraryCalls, System } from '../../system.ts';
import { rasterOf, type Raster } from './bitmaps.ts';
import { around, EVERYWHERE, isEmpty, moved, overlap, readBox, within, without, type Box } from './boxes.ts';
import { blank, Plane, shifted, solid, type Bits, type Ink } from './plane.ts';
import { boxesOf } from './regions.ts';
import { Layer, RastPort } from './structures.ts';

/** The pixel x,y of `box` is x+dx,y+dy of the raster. */
interface Piece {
  readonly raster: Raster;
  readonly box: Box;
  readonly dx: number;
  readonly dy: number;
}

export interface Surface {
  readonly pieces: readonly Piece[];
  /** A bit for each plane that may change. */
  readonly mask: number;
}

export interface Stroke {
  readonly box: Box;
  /** The pixels of the box that may change. */
  readonly stencil?: Bits;
  readonly ink: (plane: number) => Ink;
  /** For each word of each plane. */
  readonly cycles?: number;
}

/** What the blitter takes for a word, with one or two channels and with all four. */
export const WordCycles = { fill: 4, copy: 6, masked: 8 };
const START_CYCLES = 150;
export const ALL_PLANES = 0xff;
const BLITTER_BUSY = 0x4000;
/** In place of a plane's address in a source: all its pixels are set. With 0 they are all clear. */
const SOLID_PLANE = 0xffffffff;

/** With no bounds, as the blitter sees it. */
export const wholeRaster = (raster: Raster, mask = ALL_PLANES, box = EVERYWHERE): Surface => ({
  pieces: [{ raster, box, dx: 0, dy: 0 }],
  mask,
});

/** In the coordinates of its screen. */
export function visibleParts(system: System, layer: Layer): Box[] {
  const inFront = chain(system, Layer, layer.front, 'front').map(({ bounds }) => readBox(system, bounds));
  return without([readBox(system, layer.bounds)], inFront);
}

/** All of a layer, whatever its clipping region. */
export function layerSurface(system: System, layer: Layer): Surface {
  const { Scroll_X, Scroll_Y, SuperBitMap, Backing } = layer;
  const bounds = readBox(system, layer.bounds);
  const screen = rasterOf(system, RastPort(system, layer.rp).BitMap);
  const dx = bounds.left - Scroll_X;
  const dy = bounds.top - Scroll_Y;
  const shown = within(visibleParts(system, layer), [screen.box]).map((box) => moved(box, -dx, -dy));
  const pieces = shown.map((box) => ({ raster: screen, box, dx, dy }));
  if (SuperBitMap) {
    const raster = rasterOf(system, SuperBitMap);
    pieces.push(...without([raster.box], shown).map((box) => ({ raster, box, dx: 0, dy: 0 })));
  } else if (Backing) {
    const raster = rasterOf(system, Backing);
    const left = Scroll_X + layer.BackingX;
    const top = Scroll_Y + layer.BackingY;
    const hidden = without([overlap(moved(bounds, -dx, -dy), moved(raster.box, left, top))], shown);
    pieces.push(...hidden.map((box) => ({ raster, box, dx: -left, dy: -top })));
  }
  return { pieces, mask: ALL_PLANES };
}

/** A program that looks for the RastPort of a window that is not there has counted from address 0. */
export function portAt(system: System, address: number): RastPort {
  if (address < VECTORS_END) throw new CallError('was given no RastPort');
  return RastPort(system, address);
}

export function surfaceOf(system: System, port: RastPort): Surface {
  if (port.Layer === 0) {
    const raster = rasterOf(system, port.BitMap);
    if (!raster.planes.some(Boolean)) throw new CallError('was given a BitMap with no planes');
    return wholeRaster(raster, port.Mask, raster.box);
  }
  const layer = Layer(system, port.Layer);
  const clip = layer.ClipRegion ? boxesOf(system, layer.ClipRegion) : [EVERYWHERE];
  const pieces = layerSurface(system, layer).pieces.flatMap((piece) =>
    within([piece.box], clip).map((box) => ({ ...piece, box })),
  );
  return { pieces, mask: port.Mask };
}

export const boundsOf = ({ pieces }: Surface) => around(pieces.map(({ box }) => box));
export const depthOf = ({ pieces }: Surface) => pieces.at(0)?.raster.planes.length ?? 0;

export function paint(system: System, { pieces, mask }: Surface, stroke: Stroke): void {
  for (const { raster, box, dx, dy } of pieces) {
    const part = moved(overlap(box, stroke.box), dx, dy);
    if (isEmpty(part)) continue;
    const stencil = stroke.stencil && shifted(stroke.stencil, dx, dy);
    raster.planes.forEach((address, number) => {
      if (address === 0 || address === SOLID_PLANE || !(mask & (1 << number))) return;
      const ink = stroke.ink(number);
      Plane.edit(system, address, raster.rowBytes, part, (plane) => {
        const words = plane.paint(part, (x, y, old) => ink(x - dx, y - dy, old), stencil);
        system.charge(START_CYCLES + words * (stroke.cycles ?? WordCycles.masked));
      });
    });
  }
}

function bitsOf(system: System, address: number, rowBytes: number, box: Box): Bits {
  if (address === 0) return blank;
  return address === SOLID_PLANE ? solid : Plane.read(system, address, rowBytes, box).bits;
}

/** A copy of each plane. What the surface lacks of the box is clear. */
export function capture(system: System, surface: Surface, wanted: Box): Plane[] {
  return Array.from({ length: depthOf(surface) }, (_, number) => {
    const copy = Plane.blank(system, wanted);
    for (const { raster, box, dx, dy } of surface.pieces) {
      const part = overlap(box, wanted);
      const bits = bitsOf(system, raster.planes.at(number) ?? 0, raster.rowBytes, moved(part, dx, dy));
      copy.paint(part, shifted(bits, -dx, -dy));
    }
    return copy;
  });
}

/** Between a layer's part of the screen and its SuperBitMap. */
export function copySuperBitMap(system: System, layer: Layer, way: 'show' | 'keep'): void {
  if (layer.SuperBitMap === 0) return;
  const raster = rasterOf(system, layer.SuperBitMap);
  const whole = wholeRaster(raster, ALL_PLANES, raster.box);
  const shown = layerSurface(system, layer);
  const planes = capture(system, way === 'show' ? whole : shown, raster.box);
  const mask = (1 << planes.length) - 1;
  const ink = (plane: number) => planes[plane].bits;
  paint(
    system,
    { ...(way === 'show' ? shown : whole), mask },
    { box: raster.box, ink, cycles: WordCycles.copy },
  );
}

/** The program's own blit may still be at work on the same pixels. The call then waits for it, and begins again. */
export function afterBlit(calls: Record<string, LibraryCall>): LibraryCalls {
  const waiting =
    (call: LibraryCall): LibraryCall =>
    (system, registers) => {
      const { machine } = system;
      if (!(machine.peek(CUSTOM_BASE + Register.DMACONR, 2) & BLITTER_BUSY)) return call(system, registers);
      system.finishAt(system.address('graphics_WaitBlit'), machine.register('pc'));
      return undefined;
    };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, waiting(call)]));
}
