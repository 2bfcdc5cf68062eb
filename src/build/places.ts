/** Turns `record.field` and `array[index]` into places in linear memory. */
import type { Heap } from './heap.ts';
import { apply, binary, constant, isConstant, type Code, type Term } from './terms.ts';

export interface MemoryPlace {
  /** The name of its typed array without "Array". */
  readonly cell: string;
  readonly base: number;
  readonly offset: Term;
}

const cells: Record<string, { shift: number; load: string; store: string }> = {
  Int8: { shift: 0, load: 'load8_s', store: 'store8' },
  Uint8: { shift: 0, load: 'load8_u', store: 'store8' },
  Int16: { shift: 1, load: 'load16_s', store: 'store16' },
  Uint16: { shift: 1, load: 'load16_u', store: 'store16' },
  Int32: { shift: 2, load: 'load', store: 'store' },
};

export const load = ({ cell, base, offset }: MemoryPlace): Code =>
  apply(`i32.${cells[cell].load} offset=${base}`, offset);

export const store = ({ cell, base, offset }: MemoryPlace, value: Term): Code => ({
  ...apply(`i32.${cells[cell].store} offset=${base}`, offset, value),
  empty: true,
});

function field(record: object, name: unknown, address: Term): MemoryPlace {
  const index = Object.keys(record).indexOf(name as string);
  if (index < 0) throw new Error(`The record has no field ${String(name)}`);
  return { cell: 'Int32', base: index * 4, offset: address };
}

function element(heap: Heap, array: ArrayBufferView | number[], index: Term): MemoryPlace {
  const cell = Array.isArray(array) ? 'Int32' : array.constructor.name.replace('Array', '');
  return { cell, base: heap.addressOfArray(array), offset: binary('<<', index, constant(cells[cell].shift)) };
}

/** A place if the member can change or is picked at run time; otherwise its value. */
export function member(heap: Heap, owner: Term, key: Term): MemoryPlace | Term {
  const name = isConstant(key) ? key.constant : undefined;
  if (!isConstant(owner)) {
    if (!owner.like) throw new Error('A number has no members');
    return field(owner.like, name, owner);
  }
  const object = owner.constant as Record<string, unknown>;
  if (ArrayBuffer.isView(object) && typeof name !== 'string') return element(heap, object, key);
  if (Array.isArray(object) && !isConstant(key)) {
    const first = heap.addressOfRecord(object[0]);
    if (first === undefined) return element(heap, object, key);
    const stride = constant(Object.keys(object[0]).length * 4);
    return { ...(binary('+', binary('*', key, stride), constant(first)) as Code), like: object[0] };
  }
  const address = Array.isArray(object) ? undefined : heap.addressOfRecord(object);
  return address === undefined ? constant(object[name as string]) : field(object, name, constant(address));
}
