/** Pixels as a byte each, and scaling. */
import { CallError } from '../../call-error.ts';
import { structure } from '../../fields.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { rasterOf, rowBytesOf } from './bitmaps.ts';
import { between, heightOf, isEmpty, sized, widthOf, type Box } from './boxes.ts';
import { penAt } from './plane.ts';
import { afterBlit, capture, paint, portAt, surfaceOf, wholeRaster, type Surface } from './surface.ts';

const CHUNKY_PIXEL_CYCLES = 40;
const SCALED_PIXEL_CYCLES = 20;

// prettier-ignore
const BitScaleArgs = structure(48, {
  word: {
    SrcX: 0, SrcY: 2, SrcWidth: 4, SrcHeight: 6, XSrcFactor: 8, YSrcFactor: 10, DestX: 12, DestY: 14, DestWidth: 16,
    DestHeight: 18, XDestFactor: 20, YDestFactor: 22,
  },
  long: { SrcBitMap: 24, DestBitMap: 28 },
});

const areaOf = (box: Box) => (isEmpty(box) ? 0 : widthOf(box) * heightOf(box));
/** The arrays' rows are padded to sixteen pixels. */
const paddedWidth = (box: Box) => 8 * rowBytesOf(widthOf(box));

function paintPens(system: System, surface: Surface, box: Box, pens: Uint8Array, rowBytes: number): void {
  const ink = (plane: number) => (x: number, y: number) => {
    const first = (y - box.top) * rowBytes + x - box.left;
    let word = 0;
    for (let at = first; at < first + 16; at++) word = (word << 1) | ((pens[at] >> plane) & 1);
    return word;
  };
  paint(system, surface, { box, ink });
}

function write(system: System, port: number, box: Box, array: number, rowBytes = paddedWidth(box)): number {
  if (isEmpty(box)) return 0;
  system.charge(CHUNKY_PIXEL_CYCLES * areaOf(box));
  const pens = system.bytes(array, Math.max(0, rowBytes) * (heightOf(box) - 1) + widthOf(box));
  paintPens(system, surfaceOf(system, portAt(system, port)), box, pens, rowBytes);
  return areaOf(box);
}

function read(system: System, port: number, box: Box, array: number): number {
  if (isEmpty(box)) return 0;
  system.charge(CHUNKY_PIXEL_CYCLES * areaOf(box));
  const planes = capture(system, surfaceOf(system, portAt(system, port)), box);
  const rowBytes = paddedWidth(box);
  const pens = new Uint8Array(rowBytes * (heightOf(box) - 1) + widthOf(box));
  system.setBytes(
    array,
    pens.map((_, at) => penAt(planes, box.left + (at % rowBytes), box.top + Math.floor(at / rowBytes))),
  );
  return areaOf(box);
}

function scaled(size: number, numerator: number, denominator: number): number {
  if (denominator === 0) throw new CallError('divides by zero');
  return size && Math.max(1, Math.round((size * numerator) / denominator));
}

const scale: LibraryCall = (system, { a0 }) => {
  const wish = BitScaleArgs(system, a0);
  const from = sized(wish.SrcX, wish.SrcY, wish.SrcWidth, wish.SrcHeight);
  const width = scaled(wish.SrcWidth, wish.XDestFactor, wish.XSrcFactor);
  const height = scaled(wish.SrcHeight, wish.YDestFactor, wish.YSrcFactor);
  system.charge(SCALED_PIXEL_CYCLES * width * height);
  const planes = capture(system, wholeRaster(rasterOf(system, wish.SrcBitMap)), from);
  const pens = new Uint8Array(width * height).map((_, at) =>
    penAt(
      planes,
      from.left + Math.floor(((at % width) * widthOf(from)) / width),
      from.top + Math.floor((Math.floor(at / width) * heightOf(from)) / height),
    ),
  );
  const to = wholeRaster(rasterOf(system, wish.DestBitMap), (1 << planes.length) - 1);
  paintPens(system, to, sized(wish.DestX, wish.DestY, width, height), pens, width);
  wish.set({ DestWidth: width, DestHeight: height });
};

export const chunky: Part = {
  calls: {
    ScalerDiv: (_, { d0, d1, d2 }) => scaled(d0 & 0xffff, d1 & 0xffff, d2 & 0xffff),
    ...afterBlit({
      BitMapScale: scale,
      ReadPixelLine8: (system, { a0, d0, d1, d2, a2 }) => read(system, a0, sized(d0, d1, d2, 1), a2),
      WritePixelLine8: (system, { a0, d0, d1, d2, a2 }) => write(system, a0, sized(d0, d1, d2, 1), a2),
      ReadPixelArray8: (system, { a0, d0, d1, d2, d3, a2 }) => read(system, a0, between(d0, d1, d2, d3), a2),
      WritePixelArray8: (system, { a0, d0, d1, d2, d3, a2 }) =>
        write(system, a0, between(d0, d1, d2, d3), a2),
      WriteChunkyPixels: (system, { a0, d0, d1, d2, d3, a2, d4 }) =>
        void write(system, a0, between(d0, d1, d2, d3), a2, d4 | 0),
    }),
  },
};
