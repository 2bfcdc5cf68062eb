/** Reads the binary files of SingleStepTests/m68000. */
import { gunzipSync } from 'node:zlib';

export interface CpuState {
  /** d0-d7, a0-a6, usp, ssp, sr, pc and the two prefetched words. */
  registers: number[];
  memory: [address: number, word: number][];
}

export interface BusCycle {
  kind: number;
  cycles: number;
  functionCode: number;
  address: number;
  data: number;
  upper: number;
  lower: number;
}

export interface Vector {
  name: string;
  before: CpuState;
  after: CpuState;
  cycles: number;
  bus: BusCycle[];
}

export function readVectors(gzipped: Uint8Array): Vector[] {
  const bytes = gunzipSync(gzipped);
  let at = 0;
  const take = (length: number) => bytes.readUIntLE((at += length) - length, length);
  const list = <T>(count: number, item: () => T) => Array.from({ length: count }, item);
  const block = <T>(magic: number, contents: () => T) => {
    take(4);
    if (take(4) !== magic) throw new Error(`no block ${magic.toString(16)} at offset ${at - 8}`);
    return contents();
  };
  const name = () => {
    const length = take(4);
    return bytes.toString('utf8', at, (at += length));
  };
  const state = (): CpuState => ({
    registers: list(21, () => take(4)),
    memory: list(take(4), () => [take(4), take(2)]),
  });
  const cycle = (): BusCycle => {
    const [kind, cycles] = [take(1), take(4)];
    const [functionCode, address, data, upper, lower] = list(5, () => (kind === 0 ? 0 : take(4)));
    return { kind, cycles, functionCode, address, data, upper, lower };
  };

  if (take(4) !== 0x1a3f5d71) throw new Error('not a file of 68000 vectors');
  return list(take(4), () =>
    block(0xabc12367, () => ({
      name: block(0x89abcdef, name),
      before: block(0x01234567, state),
      after: block(0x01234567, state),
      ...block(0x456789ab, () => ({ cycles: take(4), bus: list(take(4), cycle) })),
    })),
  );
}
