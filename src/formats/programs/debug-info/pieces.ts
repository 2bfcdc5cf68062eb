/** Where a value is. The optimiser may have spread it over several places, so it is a list of pieces, measured in bits. */
import { UserError } from '../../../base/errors.ts';
import type { Entry } from './entries.ts';

export const REGISTER_BITS = 32;

export type Source =
  /** It has a width if it is a register that was saved there. */
  | { readonly kind: 'memory'; readonly address: number; readonly width?: number }
  /** 0 to 7 are the data registers, and 8 to 15 the address registers. */
  | { readonly kind: 'register'; readonly number: number }
  | { readonly kind: 'constant'; readonly value: bigint; readonly width: number }
  /** A pointer that was optimised away, though what it pointed at was not. */
  | { readonly kind: 'pointer'; readonly variable: Entry; readonly offset: number }
  | { readonly kind: 'absent'; readonly why: string };

export interface Piece {
  readonly source: Source;
  /** From the source's highest bit to the piece's. */
  readonly skip: number;
  readonly size: number;
}

export const OPTIMISED_OUT = 'optimised out';

/** A value is wanted that is nowhere. */
export class Absent extends UserError {
  constructor(readonly why = OPTIMISED_OUT) {
    super(`the value is ${why}`);
  }
}

export const absent = (why = OPTIMISED_OUT): Source => ({ kind: 'absent', why });

export const constant = (value: number | bigint, width = REGISTER_BITS): Source => ({
  kind: 'constant',
  value: BigInt.asUintN(width, BigInt(value)),
  width,
});

export const joinBytes = (bytes: Uint8Array) =>
  bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n);

export const constantBytes = (bytes: Uint8Array) => constant(joinBytes(bytes), 8 * bytes.length);

/** So many bits of a source. In a register or a constant they are the low ones, but for `spare`. */
export function pieceOf(source: Source, size: number, spare = 0): Piece {
  const width = source.kind === 'register' ? REGISTER_BITS : 'width' in source ? source.width : undefined;
  return { source, skip: width === undefined ? spare : width - size - spare, size };
}

export const inMemory = (address: number, size: number) => [pieceOf({ kind: 'memory', address }, size)];

/** Memory goes on past a value's end, as a flexible array needs it to. */
export function slice(pieces: readonly Piece[], offset: number, size: number): Piece[] {
  const [first] = pieces;
  if (pieces.length === 1 && first.source.kind === 'memory')
    return [{ ...first, skip: first.skip + offset, size }];
  const result = [];
  let start = 0;
  let found = 0;
  for (const piece of pieces) {
    const from = Math.max(offset, start);
    const to = Math.min(offset + size, start + piece.size);
    if (to > from) result.push({ source: piece.source, skip: piece.skip + from - start, size: to - from });
    found += Math.max(0, to - from);
    start += piece.size;
  }
  return found < size ? [...result, pieceOf(absent(), size - found)] : result;
}
