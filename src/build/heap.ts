/** Gives the program's records and arrays their places in linear memory. */
import type { Data } from '../core/declare.ts';
import { arrayTypes, type ArrayType, type Placement } from '../core/instance.ts';
import { LANES } from '../core/lanes.ts';
import type { ModuleGraph } from './modules.ts';
import { isInt32 } from './ranges.ts';
import { refuse } from './refusal.ts';

type Field = [name: string, type: string];
const knownFields = new WeakMap<object, Field[]>();

/** Those of a declared record. */
export function fieldsOf(record: object): Field[] {
  const fields =
    knownFields.get(record) ??
    Object.entries(Object.getOwnPropertyDescriptors(record)).map(
      ([name, { value, writable, enumerable }]): Field => {
        if (writable && enumerable && (typeof value === 'boolean' || isInt32(value)))
          return [name, typeof value];
        return refuse(`The field ${name} must be a plain 32-bit integer or boolean`);
      },
    );
  knownFields.set(record, fields);
  return fields;
}

export class Heap {
  size = 0;
  readonly stateSize: number;
  readonly picturesEnd: number;
  private readonly addresses = new Map<object, number>();
  /** The records, and the buffers of the arrays. */
  private readonly declared = new Set<unknown>();
  private readonly contents: [address: number, bytes: Uint8Array][] = [];

  constructor({ saved, drawn, unsaved }: ModuleGraph) {
    saved.forEach((data) => this.declare(data));
    this.stateSize = this.size;
    drawn.forEach((data) => this.declare(data));
    this.picturesEnd = this.size;
    unsaved.forEach((data) => this.declare(data));
  }

  /** Where a declared record is. Any other object is a constant. */
  addressOfRecord(value: unknown): number | undefined {
    return this.declared.has(value) && !(value instanceof ArrayBuffer)
      ? this.addresses.get(value as object)
      : undefined;
  }

  isDeclared(array: ArrayBufferView): boolean {
    return this.declared.has(array.buffer);
  }

  /** Arrays that share a buffer share their memory. A plain array of numbers becomes 32-bit cells. */
  addressOfArray(array: ArrayBufferView | readonly number[]): number {
    return ArrayBuffer.isView(array)
      ? this.place(array.buffer, () => array.buffer) + array.byteOffset
      : this.place(array, () => Int32Array.from(array).buffer);
  }

  placementOf(value: unknown): Placement {
    if (Array.isArray(value)) return { kind: 'list', items: value.map((item) => this.placementOf(item)) };
    if (ArrayBuffer.isView(value)) {
      const type = value.constructor.name as ArrayType;
      if (!(type in arrayTypes)) refuse(`A ${type} cannot be compiled`);
      return {
        kind: 'array',
        type,
        address: this.addressOfArray(value),
        length: (value as Uint8Array).length,
      };
    }
    const address = this.addressOfRecord(value);
    if (address === undefined)
      return refuse('Only functions, typed arrays and declared records can be exported or declared');
    return { kind: 'record', address, fields: fieldsOf(value as object) };
  }

  /** Memory starts as zeros, so only the rest needs storing. */
  segments(): [address: number, bytes: Uint8Array][] {
    return this.contents.filter(([, bytes]) => bytes.some((byte) => byte !== 0));
  }

  private declare(data: Data): void {
    if (Array.isArray(data)) data.forEach((item) => this.declare(item));
    else if (ArrayBuffer.isView(data)) {
      this.declared.add(data.buffer);
      this.addressOfArray(data);
    } else if (typeof data === 'object') {
      this.declared.add(data);
      this.place(data, () => Int32Array.from(Object.values(data), Number).buffer);
    }
  }

  private place(key: object, initial: () => ArrayBufferLike): number {
    const known = this.addresses.get(key);
    if (known !== undefined) return known;
    const bytes = new Uint8Array(initial());
    // A vector is slower when it lies across two cache lines.
    if (key instanceof ArrayBuffer) this.size = Math.ceil(this.size / LANES) * LANES;
    const address = this.size;
    this.addresses.set(key, address);
    this.contents.push([address, bytes]);
    this.size += (bytes.length + 3) & ~3;
    return address;
  }
}
