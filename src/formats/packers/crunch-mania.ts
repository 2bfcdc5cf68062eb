/** Crunch-Mania. An id that ends with 2 means Huffman codes, and a small m that the bytes are differences. */
import { canonicalCode } from '../archives/codes.ts';
import { damaged, distanceRange, Input, reversed, type Output, type Packer } from './streams.ts';

const Header = { unpacked: 6, packed: 10 };
const HEADER_BYTES = 14;
/** A long word with the first bits at its top, and a word that says how many there are beyond 16. */
const TRAILER_BYTES = 6;
/** In place of a length. */
const RUN_OF_LITERALS = 23;
const LITERAL = 0x100;

function unpackPlain(input: Input, output: Output): void {
  while (output.room > 0) {
    if (input.one()) {
      output.put(input.take(8));
      continue;
    }
    const length = 2 + input.inRange([1, 2, 4, 8], input.ones(3));
    if (length === RUN_OF_LITERALS) {
      for (let left = 15 + input.take(input.one() ? 5 : 14); left > 0; left--) output.put(input.take(8));
    } else {
      const distance = input.inRange([5, 9, 14], distanceRange(input));
      output.repeat(distance, length > RUN_OF_LITERALS ? length - 1 : length);
    }
  }
}

/** Reads how many codes have each length, and then their symbols. Returns the reader of a symbol. */
function symbolReader(input: Input, symbolBits: number): () => number {
  const counts = Array.from({ length: input.take(4) }, (_, index) =>
    input.take(Math.min(index + 1, symbolBits)),
  );
  const lengths = counts.flatMap((count, index) => Array<number>(count).fill(index + 1));
  const symbols = lengths.map(() => input.take(symbolBits));
  const code = canonicalCode(lengths);
  return () => symbols[code.read(input)];
}

function unpackHuffman(input: Input, output: Output): void {
  do {
    const nextSymbol = symbolReader(input, 9);
    const nextWidth = symbolReader(input, 4);
    for (let left = input.take(16) + 1; left > 0; left--) {
      const symbol = nextSymbol();
      if (symbol >= LITERAL) output.put(symbol - LITERAL);
      else {
        const width = nextWidth();
        output.repeat(1 + (width === 0 ? input.one() : (1 << width) + input.take(width)), symbol + 3);
      }
    }
  } while (input.one());
  if (output.room > 0) throw damaged();
}

export const crunchMania: Packer = {
  id: /Cr[Mm][!2]/,
  sizes: (header) => ({
    packed: HEADER_BYTES + header.readUInt32BE(Header.packed),
    unpacked: header.readUInt32BE(Header.unpacked),
  }),
  unpack(packed, output) {
    const id = packed.toString('latin1', 0, 4);
    const end = packed.length - TRAILER_BYTES;
    const extraBits = packed.readUInt16BE(end + 4);
    if (extraBits > 16) throw damaged();
    const input = new Input(reversed(packed.subarray(HEADER_BYTES, end)), 'low first');
    input.hold(packed.readUInt32BE(end) >>> (16 - extraBits), 16 + extraBits);
    (id.endsWith('2') ? unpackHuffman : unpackPlain)(input, output);
    const bytes = output.bytes.reverse();
    if (id.includes('m')) for (let index = 1; index < bytes.length; index++) bytes[index] += bytes[index - 1];
    return bytes;
  },
};
