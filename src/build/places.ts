/** Turns `record.field` and `array[index]` into places in linear memory. */
import { types } from 'node:util';
import type { Cells } from '../core/instance.ts';
import { fieldsOf, type Heap } from './heap.ts';
import { binary } from './operators.ts';
import { between, INT32, isInt32, type Range } from './ranges.ts';
import { refuse } from './refusal.ts';
import {
  apply,
  BOOLEAN,
  constant,
  EFFECT,
  haveSameFields,
  isConstant,
  isPrimitive,
  NUMBER,
  numberIn,
  rangeOf,
  requireAssignable,
  textOf,
  typeOf,
  type Code,
  type Term,
  type Type,
} from './terms.ts';

interface Cell {
  readonly shift: number;
  readonly load: string;
  readonly store: string;
  readonly range: Range;
}

export interface MemoryPlace {
  readonly cell: Cell;
  readonly type: Type;
  readonly base: number;
  readonly offset: Term;
  /** A typed array cuts what it is given to size, which a record does not. A table is data that is not declared. */
  readonly within: 'array' | 'record' | 'table';
}

const LONG: Cell = { shift: 2, load: 'load', store: 'store', range: INT32 };
const cells = new Map<unknown, Cell>([
  [Int8Array, { shift: 0, load: 'load8_s', store: 'store8', range: between(-0x80, 0x7f) }],
  [Uint8Array, { shift: 0, load: 'load8_u', store: 'store8', range: between(0, 0xff) }],
  [Int16Array, { shift: 1, load: 'load16_s', store: 'store16', range: between(-0x8000, 0x7fff) }],
  [Uint16Array, { shift: 1, load: 'load16_u', store: 'store16', range: between(0, 0xffff) }],
  [Int32Array, LONG],
]);

export const load = ({ cell, type, base, offset }: MemoryPlace): Code =>
  apply(type, `i32.${cell.load} offset=${base}`, offset);

export function requireWritable({ within }: MemoryPlace): void {
  if (within === 'table') refuse('Only a typed array that is declared can be stored to');
}

export function store(place: MemoryPlace, value: Term): Code {
  const { cell, type, base, offset, within } = place;
  requireWritable(place);
  if (within === 'record') requireAssignable(type, value);
  else rangeOf(value);
  return apply(EFFECT, `i32.${cell.store} offset=${base}`, offset, value);
}

function field(record: object, key: Term, address: Term): MemoryPlace {
  if (!isConstant(key)) return refuse('A field cannot be picked at run time');
  const fields = fieldsOf(record);
  const index = fields.findIndex(([name]) => name === key.constant);
  if (index < 0) refuse(`The record has no field ${String(key.constant)}`);
  const type = fields[index][1] === 'boolean' ? BOOLEAN : NUMBER;
  return { cell: LONG, type, base: index * 4, offset: address, within: 'record' };
}

/** Whether an index is in bounds is checked only as far as the build can tell. */
function checked(index: Term, length: number): Term {
  if (typeOf(index).kind !== 'number') refuse('An index must be a number');
  const { low, high } = rangeOf(index);
  if (high < 0 || low >= length) refuse(`The index is outside the array, whose length is ${length}`);
  return index;
}

export function element(heap: Heap, array: ArrayBufferView, index: Term): MemoryPlace {
  const cell = cells.get(array.constructor) ?? refuse(`A ${array.constructor.name} cannot be compiled`);
  return {
    cell,
    type: numberIn(cell.range),
    base: heap.addressOfArray(array),
    offset: binary('<<', checked(index, (array as Cells).length), constant(cell.shift)),
    within: heap.isDeclared(array) ? 'array' : 'table',
  };
}

function listedValue(heap: Heap, list: unknown[], index: Term): MemoryPlace {
  const items = Array.from(list, (_, at) => propertyOf(list, at));
  const areFlags = items.every((item) => typeof item === 'boolean');
  if (!areFlags && !items.every(isInt32))
    refuse('A list that is indexed at run time must hold only 32-bit integers, booleans or declared records');
  return {
    cell: LONG,
    type: areFlags ? BOOLEAN : NUMBER,
    base: heap.addressOfArray(list as number[]),
    offset: binary('<<', checked(index, list.length), constant(LONG.shift)),
    within: 'table',
  };
}

function listedRecord(heap: Heap, list: object[], first: number, index: Term): Code {
  const [like] = list;
  const stride = fieldsOf(like).length * 4;
  const isInLine = (record: object, at: number) =>
    heap.addressOfRecord(record) === first + at * stride && haveSameFields(record, like);
  if (![...list].every(isInLine))
    refuse('Records that are picked at run time must have the same fields, and be declared as one list');
  const offset = binary('imul', checked(index, list.length), constant(stride));
  return { type: { kind: 'record', like }, code: textOf(binary('+', offset, constant(first))) };
}

/** Of something that cannot change. */
function propertyOf(object: unknown, name: unknown): unknown {
  if (object === undefined || object === null) refuse(`${object} has no members`);
  if (!isPrimitive(name)) refuse('An object cannot be a key');
  for (let owner = Object(object); owner; owner = Object.getPrototypeOf(owner)) {
    if (types.isProxy(owner)) refuse('A proxy cannot be compiled');
    const property = Object.getOwnPropertyDescriptor(owner, name as string);
    if (property) return 'value' in property ? property.value : refuse('A getter cannot be compiled');
  }
  return undefined;
}

/** A place if the member can change or is picked at run time; otherwise its value. */
export function member(heap: Heap, owner: Term, key: Term): MemoryPlace | Term {
  if (!isConstant(owner)) {
    const { kind, like } = owner.type;
    return like ? field(like, key, owner) : refuse(`A ${kind} has no members`);
  }
  const object = owner.constant;
  if (ArrayBuffer.isView(object)) {
    const isLength = isConstant(key) && key.constant === 'length';
    if (isLength) return constant((object as Cells).length);
    if (isConstant(key) && typeof key.constant === 'string')
      refuse('A typed array has only items and a length');
    return element(heap, object, key);
  }
  const address = heap.addressOfRecord(object);
  if (address !== undefined) return field(object as object, key, constant(address));
  if (isConstant(key)) return constant(propertyOf(object, key.constant));
  if (!Array.isArray(object)) return refuse('Only an array can be indexed at run time');
  const first = heap.addressOfRecord(object[0]);
  return first === undefined ? listedValue(heap, object, key) : listedRecord(heap, object, first, key);
}
