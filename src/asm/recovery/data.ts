/** Writes bytes as `dc` lines. */
import { hex } from '../../base/numbers.ts';

const BYTES_A_LINE = 16;
/** A run of one byte, or a text. Neither is worth a line of its own if it is short. */
const NOTABLE = /(.)\1{15,}|(?=[ -~]{0,8}[a-z]{3})[ -~]{6,60}\0?/gis;
const SUFFIXES: Record<number, string> = { 1: 'b', 2: 'w', 4: 'l' };

export const statement = (operation: string, operands = '') => `\t${operation}\t${operands}`.trimEnd();
export const quoted = (text: string) => `'${text.replaceAll("'", "''")}'`;

/** Of that width where the address allows it. */
function* numbers(bytes: Buffer, address: number, wanted: number): Generator<string> {
  for (let at = 0; at < bytes.length;) {
    const left = Math.min(BYTES_A_LINE, bytes.length - at);
    const width = (address + at) & 1 || left < wanted ? 1 : wanted;
    const count = width === wanted ? Math.floor(left / width) : 1;
    const values = Array.from({ length: count }, (_, index) =>
      hex(bytes.readUIntBE(at + index * width, width), 2 * width),
    );
    yield statement(`dc.${SUFFIXES[width]}`, values.join(','));
    at += count * width;
  }
}

/** With its texts and runs picked out. */
function* plain(bytes: Buffer, address: number, width: number): Generator<string> {
  let done = 0;
  for (const { 0: text, 1: repeated, index } of bytes.toString('latin1').matchAll(NOTABLE)) {
    // The pattern ignores letter case, so a run is checked again.
    if (repeated && text !== repeated.repeat(text.length)) continue;
    yield* numbers(bytes.subarray(done, index), address + done, width);
    if (repeated) yield statement('dcb.b', `${text.length},${hex(bytes[index], 2)}`);
    else yield statement('dc.b', text.endsWith('\0') ? `${quoted(text.slice(0, -1))},0` : quoted(text));
    done = index + text.length;
  }
  yield* numbers(bytes.subarray(done), address + done, width);
}

/** Words or long words, with their runs picked out. */
function* items(bytes: Buffer, address: number, width: number): Generator<string> {
  let done = 0;
  for (let at = 0; at < bytes.length;) {
    const value = bytes.readUIntBE(at, width);
    let end = at + width;
    while (end < bytes.length && bytes.readUIntBE(end, width) === value) end += width;
    if (end - at > BYTES_A_LINE) {
      yield* numbers(bytes.subarray(done, at), address + done, width);
      yield statement(`dcb.${SUFFIXES[width]}`, `${(end - at) / width},${hex(value, 2 * width)}`);
      done = end;
    }
    at = end;
  }
  yield* numbers(bytes.subarray(done), address + done, width);
}

/** `widthAt` gives the width of the item that the program has used at an address. */
export function* dataLines(
  bytes: Buffer,
  address: number,
  widthAt: (address: number) => number | undefined,
): Generator<string> {
  /** 0 if it is not known. */
  const usableWidth = (at: number) => {
    const width = widthAt(address + at) ?? 0;
    return at + width <= bytes.length && (width === 1 || (address + at) % 2 === 0) ? width : 0;
  };
  for (let at = 0; at < bytes.length;) {
    const width = usableWidth(at);
    let end = at;
    while (end < bytes.length && usableWidth(end) === width) end += width || 1;
    const stretch = bytes.subarray(at, end);
    yield* width > 1 ? items(stretch, address + at, width) : plain(stretch, address + at, width || 2);
    at = end;
  }
}
