/** Short pieces of packed data, put together field by field from each format's rules. */
import { crc16 } from '../../src/formats/archives/checksums.ts';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const hex = (value: number, bytes: number) => value.toString(16).padStart(2 * bytes, '0');
const join = (id: string, ...fields: string[]) =>
  Buffer.concat([latin1(id), Buffer.from(fields.join(''), 'hex')]);
const backwards = (bytes: number[]) => Buffer.from(bytes.toReversed()).toString('hex');
const [a, b] = latin1('ab');

/** From pairs of a value and its width, lowest bits first. */
function lowFirst(...fields: [number, number][]): number[] {
  const bits = fields.flatMap(([value, width]) =>
    Array.from({ length: width }, (_, bit) => (value >> bit) & 1),
  );
  return Array.from({ length: 2 * Math.ceil(bits.length / 16) }, (_, byte) =>
    bits.slice(8 * byte, 8 * byte + 8).reduce((sum, bit, index) => sum + (bit << index), 0),
  );
}

function rnc(method: number, text: string, body: number[]) {
  const sizes = hex(text.length, 4) + hex(body.length, 4);
  const crcs = hex(crc16(latin1(text)), 2) + hex(crc16(Buffer.from(body)), 2);
  return {
    text,
    packed: join(`RNC${String.fromCharCode(method)}`, sizes, crcs, '0001', Buffer.from(body).toString('hex')),
  };
}

/** The first 16 bits are in the trailer. */
function crunchMania(id: string, text: string, bytes: number[]) {
  const body = backwards(bytes.slice(2)) + backwards(bytes.slice(0, 2)) + '00000000';
  return { text, packed: join(id, '0000', hex(text.length, 4), hex(body.length / 2, 4), body) };
}

// prettier-ignore
const plainCrunch = (first: number, second: number) =>
  lowFirst([1, 1], [first, 8], [1, 1], [second, 8], [0, 1], [0, 1], [1, 1], [1, 1], [0, 1], [2, 5]);

/** Each is two bytes and a copy of them. */
// prettier-ignore
export const PACKED = {
  // Three codes: 0 and 2 bits wide for literals, 1 for the distance, 1 for the length. Then two runs.
  rnc1: rnc(1, 'ababa', [
    ...lowFirst([0, 2], [3, 5], [1, 4], [0, 4], [1, 4], [2, 5], [0, 4], [1, 4], [2, 5], [0, 4], [1, 4], [2, 16], [1, 1], [0, 1], [0, 1]),
    a, b, 0, 0,
  ]),
  rnc2: rnc(2, 'ababa', [0b0000_1110, a, b, 0b0111_1000, 1, 0]),
  oldRnc1: { text: 'abab', packed: join('RNC\x01', hex(4, 4), hex(4, 4), backwards([0b1100_0001, b, a, 0b0000_1000])) },
  imploder: {
    text: 'baba',
    packed: join('IMP!', hex(4, 4), hex(12, 4), backwards([a, b, 0b0000_1000, 0]), hex(0, 8), hex(2, 4), '8080', hex(0, 16), '01'.repeat(12)),
  },
  crunchMania: crunchMania('CrM!', 'ababa', plainCrunch(a, b)),
  sampledCrunchMania: crunchMania('Crm!', '\x01\x03\x04\x06\x07', plainCrunch(1, 2)),
  // A code of one bit for the literal b and a copy of 3, and one for the distance 1.
  huffmanCrunchMania: crunchMania('CrM2', 'bbbb', lowFirst(
    [2, 4], [1, 1], [1, 2], [0x100 + b, 9], [0, 9], [1, 4], [1, 1], [0, 4], [1, 16], [0, 1], [1, 2], [0, 1], [0, 1], [0, 1],
  )),
  turboPacker: { text: 'ababa', packed: join('TPWM', hex(5, 4), '20', '6162', '0002') },
};
