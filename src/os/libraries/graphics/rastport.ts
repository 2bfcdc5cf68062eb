/** As much of graphics.library's drawing as it takes to write text into a program's own bitmap. */
import { signedWord } from '../../../base/numbers.ts';
import { unsupported } from '../../call-error.ts';
import { VECTORS_END } from '../../layout.ts';
import { Offset, SizeOf } from '../../structures.ts';
import type { LibraryCall, LibraryCalls, Part, System } from '../../system.ts';
import { needless } from '../declare.ts';
import { FONT_HEIGHT, FONT_MODULO } from './font.ts';

const DrawMode = { jam2: 1, complement: 2, inverse: 4 };
const [FIRST_CHARACTER, MISSING_CHARACTER] = [32, 256];
const [GLYPH_WIDTH, BASELINE] = [8, 6];
const PIXEL_CYCLES = 2;
const MAX_DEPTH = 8;
const MAX_PLANE_BYTES = 1 << 20;

/** A bitmap's rows are whole words. */
export const rowBytesOf = (width: number) => Math.ceil((width & 0xffff) / 16) * 2;

const defaultFont = (system: System) => system.long(system.base('graphics') + Offset.gb_DefaultFont);

/** The planes that the RastPort's mask lets it change. */
function bitmapOf(system: System, port: number) {
  const bitmap = system.long(port + Offset.rp_BitMap);
  const rowBytes = system.word(bitmap + Offset.bm_BytesPerRow);
  const height = system.word(bitmap + Offset.bm_Rows);
  const depth = system.byte(bitmap + Offset.bm_Depth);
  if (bitmap === 0 || depth > MAX_DEPTH || rowBytes * height > MAX_PLANE_BYTES) {
    throw unsupported("without a BitMap of the program's own ");
  }
  const planes = Array.from({ length: depth }, (_, number) => ({
    address: system.long(bitmap + Offset.bm_Planes + 4 * number),
    penBit: 1 << number,
  }));
  const mask = system.byte(port + Offset.rp_Mask);
  return { rowBytes, height, planes: planes.filter(({ penBit }) => mask & penBit) };
}

/** Where the top left corner of the next character is. */
const cursorOf = (system: System, port: number) => ({
  x: signedWord(system.word(port + Offset.rp_cp_x)),
  y: signedWord(system.word(port + Offset.rp_cp_y)) - BASELINE,
});

/** Says what becomes of a pixel's bit in one plane. */
type Brush = (old: boolean, penBit: number, x: number, y: number) => boolean;

function paint(
  system: System,
  port: number,
  box: { x: number; y: number; width: number },
  brush: Brush,
): void {
  const { rowBytes, height, planes } = bitmapOf(system, port);
  const [left, right] = [Math.max(box.x, 0), Math.min(box.x + box.width, 8 * rowBytes)];
  for (let y = Math.max(box.y, 0); y < Math.min(box.y + FONT_HEIGHT, height); y++) {
    for (const { address, penBit } of planes) {
      system.charge(PIXEL_CYCLES * Math.max(0, right - left));
      const row = system.bytes(address + y * rowBytes, rowBytes);
      for (let x = left; x < right; x++) {
        const bit = 0x80 >> (x & 7);
        const isSet = brush((row[x >> 3] & bit) !== 0, penBit, x - box.x, y - box.y);
        row[x >> 3] = isSet ? row[x >> 3] | bit : row[x >> 3] & ~bit;
      }
      system.setBytes(address + y * rowBytes, row);
    }
  }
}

function fillRows(system: System, port: number, firstRow: number, pen: number): void {
  const { rowBytes, height, planes } = bitmapOf(system, port);
  const first = Math.min(Math.max(firstRow, 0), height);
  for (const { address, penBit } of planes) {
    system.setBytes(
      address + first * rowBytes,
      Buffer.alloc((height - first) * rowBytes, pen & penBit ? 0xff : 0),
    );
  }
}

function glyphRows(system: System, font: number, code: number): number[] {
  const index = (code < FIRST_CHARACTER ? MISSING_CHARACTER : code) - FIRST_CHARACTER;
  const firstBit = system.word(system.long(font + Offset.tf_CharLoc) + 4 * index);
  const top = system.long(font + Offset.tf_CharData) + firstBit / 8;
  return Array.from({ length: FONT_HEIGHT }, (_, y) => system.byte(top + y * FONT_MODULO));
}

const text: LibraryCall = (system, { a0, a1: port, d0 }) => {
  const font = system.long(port + Offset.rp_Font);
  if (font !== defaultFont(system)) throw unsupported('in another font than topaz ');
  const glyphs = Array.from(system.bytes(a0, d0 & 0xffff), (code) => glyphRows(system, font, code));
  const mode = system.byte(port + Offset.rp_DrawMode);
  const [ink, paper] = [system.byte(port + Offset.rp_FgPen), system.byte(port + Offset.rp_BgPen)];
  const box = { ...cursorOf(system, port), width: glyphs.length * GLYPH_WIDTH };
  paint(system, port, box, (old, penBit, x, y) => {
    const dots = mode & DrawMode.inverse ? ~glyphs[x >> 3][y] : glyphs[x >> 3][y];
    const isDot = (dots & (0x80 >> (x & 7))) !== 0;
    if (mode & DrawMode.complement) return old !== isDot;
    if (isDot) return (ink & penBit) !== 0;
    return mode & DrawMode.jam2 ? (paper & penBit) !== 0 : old;
  });
  system.setWord(port + Offset.rp_cp_x, box.x + box.width);
};

/** From the cursor to the end of its line, and all below. */
const clearScreen: LibraryCall = (system, { a1: port }) => {
  const hasPaper = system.byte(port + Offset.rp_DrawMode) === DrawMode.jam2;
  const pen = hasPaper ? system.byte(port + Offset.rp_BgPen) : 0;
  const cursor = cursorOf(system, port);
  paint(system, port, { ...cursor, width: Infinity }, (_, penBit) => (pen & penBit) !== 0);
  fillRows(system, port, cursor.y + FONT_HEIGHT, pen);
};

function setFont(system: System, port: number, font: number): void {
  system.setLong(port + Offset.rp_Font, font);
  system.setWord(port + Offset.rp_TxHeight, system.word(font + Offset.tf_YSize));
  system.setWord(port + Offset.rp_TxWidth, system.word(font + Offset.tf_XSize));
  system.setWord(port + Offset.rp_TxBaseline, system.word(font + Offset.tf_Baseline));
}

/** There is no screen, so a program that looks for the RastPort of one has counted from address 0. */
const withPort =
  (call: LibraryCall): LibraryCall =>
  (system, registers) => {
    if (registers.a1 < VECTORS_END) throw unsupported("on the system's screen ");
    return call(system, registers);
  };

const calls: LibraryCalls = {
  InitBitMap(system, { a0: bitmap, d0: depth, d1: width, d2: height }) {
    system.clear(bitmap, Offset.bm_Planes);
    system.setWord(bitmap + Offset.bm_BytesPerRow, rowBytesOf(width));
    system.setWord(bitmap + Offset.bm_Rows, height);
    system.setByte(bitmap + Offset.bm_Depth, depth);
  },
  InitRastPort(system, { a1: port }) {
    system.clear(port, SizeOf.rastPort);
    for (const field of [Offset.rp_Mask, Offset.rp_FgPen, Offset.rp_AOLPen])
      system.setByte(port + field, 0xff);
    system.setByte(port + Offset.rp_DrawMode, DrawMode.jam2);
    system.setWord(port + Offset.rp_LinePtrn, 0xffff);
    setFont(system, port, defaultFont(system));
  },
  SetAPen: withPort((system, { a1, d0 }) => system.setByte(a1 + Offset.rp_FgPen, d0)),
  SetBPen: withPort((system, { a1, d0 }) => system.setByte(a1 + Offset.rp_BgPen, d0)),
  SetDrMd: withPort((system, { a1, d0 }) => system.setByte(a1 + Offset.rp_DrawMode, d0)),
  Move: withPort((system, { a1, d0, d1 }) => {
    system.setWord(a1 + Offset.rp_cp_x, d0);
    system.setWord(a1 + Offset.rp_cp_y, d1);
  }),
  SetRast: withPort((system, { a1, d0 }) => fillRows(system, a1, 0, d0)),
  ClearScreen: withPort(clearScreen),

  OpenFont(system, { a0 }) {
    const name = system.text(system.long(a0 + Offset.ta_Name));
    return name === 'topaz.font' ? defaultFont(system) : system.refuse(`${name}, which needs --rom`);
  },
  ...needless('CloseFont'),
  SetFont: withPort((system, { a0, a1 }) => setFont(system, a1, a0)),
  TextLength: (_, { d0 }) => (d0 & 0xffff) * GLYPH_WIDTH,
  Text: withPort(text),
};

export const rastPorts: Part = { calls };
