/** All the input, in order. The OS stand-in may change thousands of registers and words a frame, so those are packed. */
import { countKeysUpTo } from '../../base/sorted.ts';
import type { Input } from '../../machine/inputs.ts';
import type { RegisterName } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { countUpTo, cutAfter, type Stamped } from './stamped.ts';

export type StampedInput = Input & Stamped & { readonly frame: number };

/** A row has a cycle, then a kind in the top byte of a place, then a value. A poke's kind is its size. */
const [PLACE, VALUE, ROW_BYTES] = [8, 12, 16];
const [UNPACKED, REGISTER] = [0, 3];
/** What the heap spends on an unpacked input besides its bytes, with room to spare for the garbage collector. */
const OBJECT_BYTES = 400;

function bytesIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return Object.values(value).reduce((sum: number, item) => sum + bytesIn(item), 0);
}

const sizeOf = (inputs: readonly Input[]) =>
  inputs.reduce((sum, { args }) => sum + OBJECT_BYTES + bytesIn(args), 0);

export class InputLog {
  /** All but `poke` and `setRegister`. */
  readonly unpacked: StampedInput[] = [];
  private length = 0;
  private rows = Buffer.alloc(1024 * ROW_BYTES);
  private readonly registers: RegisterName[] = [];
  private unpackedBytes = 0;
  /** How many have gone from the start of `unpacked`. */
  private forgotten = 0;
  /** A replay asks at each of its stops, and mostly gets the same answer. */
  private lastCount = 0;

  /** Up to half of the rows are spare. */
  get bytes(): number {
    return 2 * this.length * ROW_BYTES + this.unpackedBytes;
  }

  /** Past the last input it is infinite. */
  cycleAt(index: number): number {
    return index < this.length ? this.rows.readDoubleLE(index * ROW_BYTES) : Infinity;
  }

  inputAt(index: number): Input {
    const [word, value] = [PLACE, VALUE].map((field) => this.rows.readInt32LE(index * ROW_BYTES + field));
    const [kind, place] = [word >> 24, word & ADDRESS_MASK];
    if (kind === UNPACKED) return this.unpacked[value - this.forgotten];
    return kind === REGISTER
      ? { part: 'machine', method: 'setRegister', args: [this.registers[place], value] }
      : { part: 'machine', method: 'poke', args: [place, kind as 1 | 2 | 4, value] };
  }

  countUpTo(cycle: number): number {
    const { lastCount: count } = this;
    if (this.cycleAt(count) > cycle && (count === 0 || this.cycleAt(count - 1) <= cycle)) return count;
    return (this.lastCount = countKeysUpTo(this.length, (index) => this.cycleAt(index), cycle));
  }

  add(input: Input, cycle: number, frame: number): void {
    if (input.method === 'poke') {
      const [address, size, value] = input.args;
      this.addRow(cycle, size, address, value);
    } else if (input.method === 'setRegister') {
      const [name, value] = input.args;
      if (!this.registers.includes(name)) this.registers.push(name);
      this.addRow(cycle, REGISTER, this.registers.indexOf(name), value);
    } else {
      this.addRow(cycle, UNPACKED, 0, this.forgotten + this.unpacked.length);
      this.unpacked.push({ ...input, cycle, frame });
      this.unpackedBytes += sizeOf([input]);
    }
  }

  /** Returns the unpacked input that went. */
  dropAfter(cycle: number): StampedInput[] {
    this.length = this.countUpTo(cycle);
    const dropped = cutAfter(this.unpacked, cycle);
    this.unpackedBytes -= sizeOf(dropped);
    return dropped;
  }

  dropBefore(cycle: number): void {
    const count = this.countUpTo(cycle - 1);
    this.rows.copyWithin(0, count * ROW_BYTES, this.length * ROW_BYTES);
    this.length -= count;
    const dropped = this.unpacked.splice(0, countUpTo(this.unpacked, cycle - 1));
    this.forgotten += dropped.length;
    this.unpackedBytes -= sizeOf(dropped);
  }

  private addRow(cycle: number, kind: number, place: number, value: number): void {
    const at = this.length++ * ROW_BYTES;
    if (at === this.rows.length) this.rows = Buffer.concat([this.rows], 2 * at);
    this.rows.writeDoubleLE(cycle, at);
    this.rows.writeInt32LE((kind << 24) | (place & ADDRESS_MASK), at + PLACE);
    this.rows.writeInt32LE(value | 0, at + VALUE);
  }
}
