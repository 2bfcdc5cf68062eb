/** The packers whose data WHDLoad unpacks for a game. */
import { programLimits } from '../programs/program.ts';
import { crunchMania } from './crunch-mania.ts';
import { imploder } from './imploder.ts';
import { rnc } from './rnc.ts';
import { damaged, Output } from './streams.ts';
import { turboPacker } from './turbo-packer.ts';

/** Enough for any of them. */
export const PACKED_HEADER_BYTES = 18;

const packers = [rnc, imploder, crunchMania, turboPacker];

function describe(bytes: Uint8Array) {
  const header = Buffer.concat([bytes], PACKED_HEADER_BYTES);
  const packer = packers.find(({ id }) => id.test(header.toString('latin1', 0, 4)));
  return packer && { packer, ...packer.sizes(header) };
}

/** From the first bytes, if they are those of packed data. */
export const packedSizes = (bytes: Uint8Array): { packed: number; unpacked: number } | undefined =>
  describe(bytes);

/** Undefined for bytes that are not packed. */
export function unpack(bytes: Uint8Array): Uint8Array | undefined {
  const found = describe(bytes);
  if (!found) return undefined;
  const { packer, packed, unpacked } = found;
  if (unpacked > programLimits.programBytes) throw damaged();
  const length = Math.max(PACKED_HEADER_BYTES, Math.min(packed, bytes.length));
  return packer.unpack(Buffer.concat([bytes], length), new Output(unpacked));
}
