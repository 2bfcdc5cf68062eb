/** The File Imploder. Its header has taken the place of three long words, which are in the trailer with its tables. */
import { damaged, Input, reversed, type Packer } from './streams.ts';

const Header = { unpacked: 4, trailer: 8 };
const HEADER_BYTES = 12;
const Trailer = { literals: 12, parity: 16, bits: 17, distanceStarts: 18, distanceWidths: 34 };
const TRAILER_BYTES = 46;
const HAS_NO_PADDING = 0x80;

/** By range, and then by the kind of the copy that comes before. */
const LITERAL_STARTS = [
  [0, 0, 0, 0],
  [2, 2, 2, 2],
  [6, 10, 10, 18],
];
const LITERAL_WIDTHS = [
  [1, 1, 1, 1],
  [2, 3, 3, 4],
  [4, 5, 7, 14],
];
const KINDS = 4;

export const imploder: Packer = {
  id: /IMP!|ATN!/,
  sizes: (header) => ({
    packed: header.readUInt32BE(Header.trailer) + TRAILER_BYTES,
    unpacked: header.readUInt32BE(Header.unpacked),
  }),
  unpack(packed, output) {
    const end = packed.readUInt32BE(Header.trailer);
    const trailer = packed.subarray(end);
    if (trailer.length < TRAILER_BYTES) throw damaged();
    const moved = [8, 4, 0].map((offset) => trailer.subarray(offset, offset + 4));
    const body = reversed(Buffer.concat([...moved, packed.subarray(HEADER_BYTES, end)]));
    const input = new Input(body.subarray(trailer[Trailer.parity] & HAS_NO_PADDING ? 0 : 1));
    input.holdMarked(trailer[Trailer.bits]);
    output.putFrom(input, trailer.readUInt32BE(Trailer.literals));
    while (output.room > 0) {
      const code = input.ones(5);
      const kind = Math.min(code, KINDS - 1);
      const length = code === 5 ? input.byte() : code + 2 + (code === 4 ? input.take(3) : 0);
      const range = input.ones(2);
      const literals = LITERAL_STARTS[range][kind] + input.take(LITERAL_WIDTHS[range][kind]);
      const entry = KINDS * input.ones(2) + kind;
      const start = entry < KINDS ? 0 : trailer.readUInt16BE(Trailer.distanceStarts + 2 * (entry - KINDS));
      output.repeat(1 + start + input.take(trailer[Trailer.distanceWidths + entry]), length);
      output.putFrom(input, literals);
    }
    return output.bytes.reverse();
  },
};
