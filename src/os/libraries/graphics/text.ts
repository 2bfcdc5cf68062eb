/** Drawing and measuring text. */
import { signedWord } from '../../../base/numbers.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { around, EVERYWHERE, moved, overlap, widthOf, writeBox, type Box } from './boxes.ts';
import { fontOf, Style } from './fonts.ts';
import { fill, inkOf, type Pens } from './pens.ts';
import { blank, Plane, shifted, solid, type Bits } from './plane.ts';
import { DrawMode, TextExtent, TextFont, type RastPort } from './structures.ts';
import { afterBlit, boundsOf, paint, portAt, surfaceOf, type Surface } from './surface.ts';

const GLYPH_ROW_CYCLES = 40;

export interface Lettering {
  readonly font: TextFont;
  readonly style: number;
  readonly spacing: number;
}

const letteringOf = (system: System, port: RastPort): Lettering => ({
  font: fontOf(system, port),
  style: port.AlgoStyle,
  spacing: port.TxSpacing,
});

/** How far a row of italics is moved to the right. */
const slant = (style: number, y: number) => (style & Style.italic ? -y >> 1 : 0);

/** With 0,0 where the baseline begins. A glyph's `first` is its place in the font's strike. */
export function measure(system: System, { font, style, spacing }: Lettering, text: Uint8Array) {
  const { LoChar, HiChar, CharLoc, CharKern, CharSpace, XSize, YSize, Baseline, BoldSmear } = font;
  const rows = { top: -Baseline, bottom: YSize - Baseline };
  let advance = 0;
  const glyphs = Array.from(text, (code) => {
    const index = (code < LoChar || code > HiChar ? HiChar + 1 : code) - LoChar;
    const left = advance + (CharKern && signedWord(system.word(CharKern + 2 * index)));
    advance = left + (CharSpace ? signedWord(system.word(CharSpace + 2 * index)) : XSize) + spacing;
    const location = system.long(CharLoc + 4 * index);
    return { first: location >>> 16, box: { ...rows, left, right: left + (location & 0xffff) } };
  });
  const plain = around([{ ...rows, left: 0, right: Math.max(0, advance) }, ...glyphs.map(({ box }) => box)]);
  const smear = style & Style.bold ? BoldSmear : 0;
  const extent: Box = {
    ...rows,
    left: plain.left + slant(style, rows.bottom - 1),
    right: plain.right + smear + slant(style, rows.top),
  };
  return { glyphs, advance, extent, smear };
}

/** Returns how far the cursor moves. */
export function write(
  system: System,
  surface: Surface,
  pens: Pens,
  lettering: Lettering,
  text: Uint8Array,
  x: number,
  y: number,
): number {
  const { font, style } = lettering;
  const { glyphs, advance, extent, smear } = measure(system, lettering, text);
  if (text.length === 0) return 0;
  const { Modulo, YSize, Baseline } = font;
  const area = overlap(extent, moved(boundsOf(surface), -x, -y));
  system.charge(GLYPH_ROW_CYCLES * YSize * glyphs.length);

  function render(strike: number): Bits {
    const dots = Plane.blank(system, area);
    for (const { first, box } of glyphs) {
      const source = { left: first, top: 0, right: first + widthOf(box), bottom: YSize };
      const { bits } = Plane.read(system, strike, Modulo, source);
      for (let row = box.top; row < box.bottom; row++) {
        for (const dx of new Set([slant(style, row), slant(style, row) + smear])) {
          const part = overlap(area, moved({ ...box, top: row, bottom: row + 1 }, dx, 0));
          dots.paint(part, solid, shifted(bits, box.left + dx - first, -Baseline));
        }
      }
    }
    if (style & Style.underlined) {
      // The line leaves a pixel free on each side of what crosses it.
      const crossing = Plane.blank(system, area);
      const row = overlap(area, { left: 0, top: 1, right: advance, bottom: 2 });
      for (const dx of [-1, 0, 1])
        crossing.paint(overlap(row, moved(area, dx, 0)), solid, shifted(dots.bits, dx, 0));
      dots.paint(row, solid, (left, top) => ~crossing.bits(left, top));
    }
    return shifted(dots.bits, x, y);
  }

  const box = moved(area, x, y);
  if (font.Style & Style.colour) {
    const planes = Array.from({ length: Math.min(font.Depth, 8) }, (_, plane) =>
      render(system.long(font.ColorData + 4 * plane)),
    );
    const covered: Bits = (left, top) => planes.reduce((all, bits) => all | bits(left, top), 0);
    if (pens.DrawMode & DrawMode.jam2) fill(system, surface, box, pens.BgPen);
    paint(system, surface, { box, stencil: covered, ink: (plane) => planes.at(plane) ?? blank });
  } else {
    const dots = render(font.CharData);
    paint(system, surface, { box, ink: inkOf(pens, () => dots) });
  }
  return advance;
}

/** At the RastPort's cursor, which it moves on. */
export function drawText(system: System, port: RastPort, text: Uint8Array): void {
  port.cp_x += write(
    system,
    surfaceOf(system, port),
    port,
    letteringOf(system, port),
    text,
    port.cp_x,
    port.cp_y,
  );
}

/** From the cursor to the end of its line, and perhaps all below. */
const clearing =
  (alsoBelow: boolean): LibraryCall =>
  (system, { a1 }) => {
    const port = portAt(system, a1);
    const surface = surfaceOf(system, port);
    const pen = port.DrawMode === DrawMode.jam2 ? port.BgPen : 0;
    const top = port.cp_y - port.TxBaseline;
    const bottom = top + port.TxHeight;
    fill(system, surface, { ...EVERYWHERE, left: port.cp_x, top, bottom }, pen);
    if (alsoBelow) fill(system, surface, { ...EVERYWHERE, top: bottom }, pen);
  };

const measureIn = (system: System, port: number, text: number, count: number) =>
  measure(system, letteringOf(system, portAt(system, port)), system.bytes(text, count & 0xffff));

function report(
  system: System,
  address: number,
  { advance, extent }: { advance: number; extent: Box },
): void {
  const result = TextExtent(system, address);
  result.set({ Width: advance, Height: extent.bottom - extent.top });
  writeBox(system, result.Extent, extent);
}

const textFit: LibraryCall = (system, { a1: port, a0: text, d0, a2: result, a3: limit, d1, d2, d3 }) => {
  const room = limit ? TextExtent(system, limit) : { Width: 0xffff, Height: 0xffff };
  const width = Math.min(d2 & 0xffff, room.Width);
  const height = Math.min(d3 & 0xffff, room.Height);
  const of = (count: number) => measureIn(system, port, signedWord(d1) < 0 ? text - count + 1 : text, count);
  let count = 0;
  const isLowEnough = fontOf(system, portAt(system, port)).YSize <= height;
  while (isLowEnough && count < (d0 & 0xffff) && widthOf(of(count + 1).extent) <= width) count++;
  if (count > 0) report(system, result, of(count));
  else system.clear(result, TextExtent.size);
  return count;
};

const fontExtent: LibraryCall = (system, { a0, a1 }) => {
  const font = TextFont(system, a0);
  const each = Array.from({ length: font.HiChar - font.LoChar + 1 }, (_, index) =>
    measure(system, { font, style: 0, spacing: 0 }, Uint8Array.of(font.LoChar + index)),
  );
  const advance = Math.max(0, ...each.map((one) => one.advance));
  report(system, a1, { advance, extent: around(each.map(({ extent }) => extent)) });
};

export const text: Part = {
  calls: {
    TextLength: (system, { a1, a0, d0 }) => measureIn(system, a1, a0, d0).advance,
    TextExtent: (system, { a1, a0, d0, a2 }) => report(system, a2, measureIn(system, a1, a0, d0)),
    TextFit: textFit,
    FontExtent: fontExtent,
    ...afterBlit({
      Text: (system, { a1, a0, d0 }) => drawText(system, portAt(system, a1), system.bytes(a0, d0 & 0xffff)),
      ClearEOL: clearing(false),
      ClearScreen: clearing(true),
    }),
  },
};
