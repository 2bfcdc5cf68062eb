/** Wolfgang Mayerle's Turbo Packer. Its header does not give the packed size. */
import { Input, type Packer } from './streams.ts';

const UNPACKED_SIZE = 4;
const HEADER_BYTES = 8;

export const turboPacker: Packer = {
  id: /TPWM/,
  sizes(header) {
    const unpacked = header.readUInt32BE(UNPACKED_SIZE);
    return { packed: HEADER_BYTES + unpacked + Math.ceil(unpacked / 8) + 1, unpacked };
  },
  unpack(packed, output) {
    const input = new Input(packed.subarray(HEADER_BYTES));
    while (output.room > 0) {
      if (input.one()) {
        const nibbles = input.byte();
        output.repeat(256 * (nibbles >> 4) + input.byte(), Math.min(3 + (nibbles % 16), output.room));
      } else output.put(input.byte());
    }
    return output.bytes;
  },
};
