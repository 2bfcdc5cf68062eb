/** Finds graphics.library's fonts by the look of a TextFont, which needs no system that is alive and well. */
import { signedWord } from '../../base/numbers.ts';
import type { Machine } from '../../machine/machine.ts';
import { columnsIn, glyphOf, isLetter, MAX_FONT_SIDE, type Font } from '../../target/fonts/font.ts';

// prettier-ignore
const TextFont = {
  Name: 10, YSize: 20, XSize: 24, Baseline: 26, LoChar: 32, HiChar: 33, CharData: 34, Modulo: 38, CharLoc: 40,
  CharSpace: 44, CharKern: 48, size: 52,
};
const MIN_SIDE = 3;
const MAX_MODULO = 1024;
const MAX_NAME = 32;
/** Any font that is worth reading has these, and they all differ. */
const CAPITALS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

const isSide = (pixels: number) => pixels >= MIN_SIDE && pixels <= MAX_FONT_SIDE;

function nameAt(machine: Machine, address: number): string {
  const text = Buffer.from(machine.peekBytes(address, MAX_NAME)).toString('latin1');
  return /^([ -~]+?)(\.font)?\0/.exec(text)?.[1] ?? 'unnamed';
}

function decode(machine: Machine, header: Buffer): Font | undefined {
  const height = header.readUInt16BE(TextFont.YSize);
  const width = header.readUInt16BE(TextFont.XSize);
  const baseline = header.readUInt16BE(TextFont.Baseline);
  const modulo = header.readUInt16BE(TextFont.Modulo);
  const first = header[TextFont.LoChar];
  const count = header[TextFont.HiChar] - first + 1;
  if (baseline >= height || modulo === 0 || modulo > MAX_MODULO) return undefined;

  const table = (field: number, length: number) =>
    Buffer.from(machine.peekBytes(header.readUInt32BE(field), length));
  const measure = (field: number, index: number, usual: number) => {
    const address = header.readUInt32BE(field);
    return address === 0 ? usual : signedWord(machine.peek(address + 2 * index, 2));
  };
  const locations = table(TextFont.CharLoc, 4 * count);
  const strike = table(TextFont.CharData, modulo * height);
  const glyphs = [];
  let space = width;
  for (let index = 0; index < count; index++) {
    const character = String.fromCharCode(first + index);
    const firstBit = locations.readUInt16BE(4 * index);
    const bits = locations.readUInt16BE(4 * index + 2);
    const left = measure(TextFont.CharKern, index, 0);
    const advance = left + measure(TextFont.CharSpace, index, width);
    if (character === ' ') space = advance;
    if (!isLetter(character)) continue;
    if (bits > 2 * MAX_FONT_SIDE || firstBit + bits > 8 * modulo) return undefined;
    glyphs.push(...glyphOf(character, left, advance, columnsIn(strike, firstBit, modulo, bits, height)));
  }
  const capitals = glyphs.filter(({ character, advance }) => CAPITALS.includes(character) && advance > 0);
  if (new Set(capitals.map(({ columns }) => columns.join())).size < CAPITALS.length - 1) return undefined;
  const name = `${nameAt(machine, header.readUInt32BE(TextFont.Name))} ${height}`;
  return { name, height, space: Math.max(space, 2), baseline, glyphs };
}

/** Those that start in the first `length` bytes. */
export function systemFontsIn(machine: Machine, bytes: Buffer, length: number): Font[] {
  const fonts = [];
  const word = (at: number) => (bytes[at] << 8) | bytes[at + 1];
  for (let at = 0; at < length && at + TextFont.size <= bytes.length; at += 2) {
    const isLikely =
      isSide(word(at + TextFont.YSize)) &&
      isSide(word(at + TextFont.XSize)) &&
      bytes[at + TextFont.LoChar] <= 0x41 &&
      bytes[at + TextFont.HiChar] >= 0x5a;
    const font = isLikely && decode(machine, bytes.subarray(at, at + TextFont.size));
    if (font) fonts.push(font);
  }
  return fonts;
}
