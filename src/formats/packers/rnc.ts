/** Rob Northen's ProPack: methods 1 and 2, and the older formats that have the same two ids. */
import { canonicalCode } from '../archives/codes.ts';
import { crc16 } from '../archives/checksums.ts';
import { damaged, distanceRange, Input, reversed, type Output, type Packer } from './streams.ts';

const Header = { method: 3, unpacked: 4, packed: 8, unpackedCrc: 12, packedCrc: 14 };
const HEADER_BYTES = 18;
const OLD_HEADER_BYTES = 12;
/** They say whether the data is locked and whether it has a key. */
const FLAG_BITS = 2;

/** Reads a Huffman code, whose symbols are the widths of numbers. Returns the reader of such a number. */
function numberReader(input: Input): () => number {
  const code = canonicalCode(Array.from({ length: input.take(5) }, () => input.take(4)));
  return () => {
    const width = code.read(input);
    return width < 2 ? width : (1 << (width - 1)) + input.take(width - 1);
  };
}

function unpackMethod1(input: Input, output: Output): void {
  input.take(FLAG_BITS);
  while (output.room > 0) {
    const literals = numberReader(input);
    const distance = numberReader(input);
    const length = numberReader(input);
    const runs = input.take(16);
    output.putFrom(input, literals());
    for (let run = 1; run < runs; run++) {
      output.repeat(distance() + 1, length() + 2);
      output.putFrom(input, literals());
    }
  }
}

function distanceOfMethod2(input: Input): number {
  let high = 0;
  if (input.one()) {
    high = input.one();
    if (input.one()) {
      high = 4 + 2 * high + input.one();
      if (!input.one()) high = 2 * high + input.one();
    } else if (high === 0) high = 2 + input.one();
  }
  return 256 * high + input.byte() + 1;
}

/** In place of a length. */
const RUN_OF_LITERALS = 9;

function unpackMethod2(input: Input, output: Output): void {
  input.take(FLAG_BITS);
  while (output.room > 0) {
    const kind = input.ones(4);
    if (kind === 0) output.put(input.byte());
    else if (kind === 1) {
      const first = input.one();
      const length = input.one() ? 6 + 2 * first + input.one() : 4 + first;
      if (length === RUN_OF_LITERALS) output.putFrom(input, 12 + 4 * input.take(4));
      else output.repeat(distanceOfMethod2(input), length);
    } else if (kind === 2) output.repeat(input.byte() + 1, 2);
    else if (kind === 3) output.repeat(distanceOfMethod2(input), 3);
    else {
      const length = input.byte();
      // 0 ends a chunk, and a bit says whether another follows.
      if (length === 0) input.one();
      else output.repeat(distanceOfMethod2(input), length + 8);
    }
  }
}

const OLD_LITERAL_WIDTHS = {
  method1: [1, 1, 2, 2, 3, 10],
  method2: [1, 1, ...Array.from({ length: 16 }, (_, index) => index + 1)],
};

/** A sum of fields, of which each but the last is all 1s. */
function sumOfFields(input: Input, widths: readonly number[]): number {
  let sum = 0;
  for (const width of widths) {
    const value = input.take(width);
    sum += value;
    if (value < (1 << width) - 1) break;
  }
  return sum;
}

function unpackOld(input: Input, output: Output, isMethod2: boolean): void {
  const widest = isMethod2 ? input.byte() + 1 : 0;
  const distanceWidths = [5, 8, isMethod2 ? widest % 16 : 12];
  const lengthWidths = [0, 0, 1, 2, isMethod2 ? (widest >> 4) + 1 : 10];
  input.holdMarked(input.byte());
  for (;;) {
    output.putFrom(input, sumOfFields(input, OLD_LITERAL_WIDTHS[isMethod2 ? 'method2' : 'method1']));
    if (output.room === 0) return;
    const length = 2 + input.inRange(lengthWidths, input.ones(4));
    const gap =
      length === 2 ? input.inRange([6, 9], input.one()) : input.inRange(distanceWidths, distanceRange(input));
    output.repeat(gap === 0 ? 1 : gap + length - 1, length);
  }
}

export const rnc: Packer = {
  // eslint-disable-next-line no-control-regex
  id: /RNC[\x01\x02]/,
  sizes: (header) => ({
    packed: HEADER_BYTES + header.readUInt32BE(Header.packed),
    unpacked: header.readUInt32BE(Header.unpacked),
  }),
  unpack(packed, output) {
    const isMethod2 = packed[Header.method] === 2;
    const size = packed.readUInt32BE(Header.packed);
    const body = packed.subarray(HEADER_BYTES, HEADER_BYTES + size);
    // Only the CRC, which the old formats lack, tells them apart.
    if (crc16(body) !== packed.readUInt16BE(Header.packedCrc)) {
      unpackOld(
        new Input(reversed(packed.subarray(OLD_HEADER_BYTES, OLD_HEADER_BYTES + size))),
        output,
        isMethod2,
      );
      return output.bytes.reverse();
    }
    if (isMethod2) unpackMethod2(new Input(body), output);
    else unpackMethod1(new Input(body, 'low first in words'), output);
    if (crc16(output.bytes) !== packed.readUInt16BE(Header.unpackedCrc)) throw damaged();
    return output.bytes;
  },
};
