/** The two ends of a packer's work. One that goes backwards reverses its bytes before and after. */
import { UserError } from '../../base/errors.ts';

export const damaged = () => new UserError('its packed data is damaged');

export interface Packer {
  /** Matches the first four bytes. */
  readonly id: RegExp;
  /** Both are from the header. There may be fewer packed bytes. */
  sizes(header: Buffer): { packed: number; unpacked: number };
  unpack(packed: Buffer, output: Output): Uint8Array;
}

/** Whole bytes, among which are the bytes or words that hold the bits. Each of those comes when it is first needed. */
export class Input {
  private position = 0;
  private held = 0;
  private heldCount = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly order: 'high first' | 'low first' | 'low first in words' = 'high first',
  ) {}

  /** Bits that come before all others. */
  hold(bits: number, count: number): void {
    this.held = bits;
    this.heldCount = count;
  }

  /** Those of a byte that are above its lowest 1. */
  holdMarked(byte: number): void {
    const dropped = 32 - Math.clz32(byte & -byte) || 8;
    this.hold(byte >> dropped, 8 - dropped);
  }

  byte(): number {
    // The last word of bits may lack its second byte.
    if (this.position > this.bytes.length) throw damaged();
    return this.bytes[this.position++] | 0;
  }

  one(): number {
    if (this.heldCount === 0) {
      if (this.order === 'low first in words') this.hold(this.byte() | (this.byte() << 8), 16);
      else this.hold(this.byte(), 8);
    }
    this.heldCount--;
    if (this.order === 'high first') return (this.held >>> this.heldCount) & 1;
    const bit = this.held & 1;
    this.held >>>= 1;
    return bit;
  }

  take(count: number): number {
    let value = 0;
    for (let index = 0; index < count; index++)
      value = this.order === 'high first' ? 2 * value + this.one() : value | (this.one() << index);
    return value;
  }

  /** Counts the 1s before a 0. No 0 follows the `most`. */
  ones(most: number): number {
    let count = 0;
    while (count < most && this.one()) count++;
    return count;
  }

  /** A number in one of several ranges that follow each other from 0 on. `widths` has the bits of each. */
  inRange(widths: readonly number[], range: number): number {
    let start = 0;
    for (let index = 0; index < range; index++) start += 1 << widths[index];
    return start + this.take(widths[range]);
  }
}

export class Output {
  readonly bytes: Uint8Array;
  private length = 0;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
  }

  get room(): number {
    return this.bytes.length - this.length;
  }

  put(byte: number): void {
    if (this.room === 0) throw damaged();
    this.bytes[this.length++] = byte;
  }

  putFrom(input: Input, count: number): void {
    for (let left = count; left > 0; left--) this.put(input.byte());
  }

  /** A distance of 1 is the last byte. */
  repeat(distance: number, count: number): void {
    if (distance < 1 || distance > this.length) throw damaged();
    for (let left = count; left > 0; left--) this.put(this.bytes[this.length - distance]);
  }
}

export const reversed = (bytes: Uint8Array) => Uint8Array.from(bytes).reverse();

/** Of two bits at most, `0` is the middle range, `10` the nearest and `11` the furthest. */
export const distanceRange = (input: Input) => [1, 0, 2][input.ones(2)];
