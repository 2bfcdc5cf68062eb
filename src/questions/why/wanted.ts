/** The bits whose sources are still to be found, where they are at some moment. */
import { CpuRegister } from '../../cpu/written.ts';
import { ADDRESS_MASK, BANK_SIZE, bankOf } from '../../machine/regions.ts';
import { allBits, Store, type Place } from '../flow/flow.ts';

/** Bytes that lie closer than this are watched as one span. */
const SMALLEST_GAP = 4;
const MOST_SPANS = 48;

const NOTHING_WANTED = new Uint8Array(BANK_SIZE);

interface Span {
  readonly address: number;
  length: number;
}

export class Wanted {
  /** A bit for each `CpuRegister` of which any is wanted. */
  registers = 0;
  /** If the next write to this byte begins there, all of that write is wanted. */
  wholeAt?: number;
  private readonly ofRegisters = new Int32Array(CpuRegister.Count);
  private readonly addresses = new Set<number>();
  /** The bits of each byte. */
  private readonly banks = new Array<Uint8Array>(bankOf(ADDRESS_MASK) + 1).fill(NOTHING_WANTED);

  get isEmpty(): boolean {
    return this.registers === 0 && this.addresses.size === 0;
  }

  /** Of a byte or a word. */
  touches(address: number, size: number): boolean {
    return (this.ofByte(address) | this.ofByte(address + size - 1)) !== 0;
  }

  add({ store, at, size }: Place, bits: number): void {
    if (store === Store.Register) return this.setRegister(at, this.ofRegisters[at] | bits);
    for (let byte = 0; byte < size; byte++)
      this.setByte(at + byte, this.ofByte(at + byte) | (bits >> (8 * (size - 1 - byte))));
  }

  /** Returns those of `bits` that were wanted, and no longer are. */
  take({ store, at, size }: Place, bits: number): number {
    if (store === Store.Register) {
      const taken = this.ofRegisters[at] & bits;
      this.setRegister(at, this.ofRegisters[at] & ~bits);
      return taken;
    }
    let taken = 0;
    for (let byte = 0; byte < size; byte++) {
      const shift = 8 * (size - 1 - byte);
      const ofByte = this.ofByte(at + byte) & (bits >> shift);
      if (ofByte !== 0) this.setByte(at + byte, this.ofByte(at + byte) & ~ofByte);
      taken |= ofByte << shift;
    }
    const { wholeAt } = this;
    if (wholeAt === undefined || this.ofByte(wholeAt) !== 0) return taken;
    this.wholeAt = undefined;
    return at === wholeAt ? bits & allBits(size) : taken;
  }

  /** In order. */
  get bytes(): number[] {
    return [...this.addresses].sort((a, b) => a - b);
  }

  /** Bytes that are no further apart than `widestJoined` are in one span. */
  spans(widestJoined = 1): Span[] {
    const spans: Span[] = [];
    let last = -Infinity;
    for (const address of this.bytes) {
      if (address - last > widestJoined) spans.push({ address, length: 1 });
      else spans[spans.length - 1].length += address - last;
      last = address;
    }
    return spans;
  }

  /** They cover all the bytes, and are few enough to be watched. */
  get fewSpans(): Span[] {
    const gaps = this.bytes.map((address, index, bytes) => address - (bytes[index - 1] ?? -Infinity));
    return this.spans(Math.max(SMALLEST_GAP, gaps.sort((a, b) => b - a).at(MOST_SPANS) ?? 0));
  }

  private setRegister(register: number, bits: number): void {
    this.ofRegisters[register] = bits;
    this.registers = bits === 0 ? this.registers & ~(1 << register) : this.registers | (1 << register);
  }

  private ofByte(address: number): number {
    return this.banks[bankOf(address)][address & (BANK_SIZE - 1)];
  }

  private setByte(address: number, bits: number): void {
    const bank = bankOf(address);
    if (this.banks[bank] === NOTHING_WANTED) this.banks[bank] = new Uint8Array(BANK_SIZE);
    this.banks[bank][address & (BANK_SIZE - 1)] = bits;
    if (bits & 0xff) this.addresses.add(address);
    else this.addresses.delete(address);
  }
}
