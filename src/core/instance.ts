/** Gives a compiled module the same shape as the TypeScript module that it was compiled from. */
import { oncePer } from '../base/once.ts';
import type { Code } from './codes.ts';

export const arrayTypes = { Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array };
export type ArrayType = keyof typeof arrayTypes;

export type Placement =
  | { kind: 'function'; givesBoolean: boolean }
  | { kind: 'array'; type: ArrayType; address: number; length: number }
  | { kind: 'record'; address: number; fields: [name: string, type: string][] }
  | { kind: 'list'; items: Placement[] };

export interface CoreLayout {
  /** The saved state is this many bytes from address 0. */
  readonly stateSize: number;
  /** The pictures follow it, up to here. */
  readonly picturesEnd: number;
  readonly exports: Record<string, Placement>;
  /** The state and the pictures, by the names that they were declared with. */
  readonly declared: Record<string, Placement>;
  readonly codes: Readonly<Record<string, Code>>;
}

export type Cells = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array;

export interface Instance<Exports> {
  readonly exports: Exports;
  readonly state: Uint8Array;
  readonly pictures: Uint8Array;
  /** Each array and each field of those two, by a name such as `cpu.pc` or `sprites[3].originX`. */
  cells(): Map<string, Cells>;
  readonly codes: CoreLayout['codes'];
}

/** No field has that name. A symbol would take longer to look up. */
type RecordView = { 'all cells': Int32Array };

/** All instances share them. With accessors of its own, each further machine would slow every reading of a field. */
const accessorsOf = oncePer(({ fields }: Extract<Placement, { kind: 'record' }>) => {
  const accessors = fields.map(([name, type], index): [string, PropertyDescriptor & ThisType<RecordView>] => [
    name,
    {
      enumerable: true,
      get() {
        return type === 'boolean' ? this['all cells'][index] !== 0 : this['all cells'][index];
      },
      set(value) {
        this['all cells'][index] = Number(value);
      },
    },
  ]);
  return Object.fromEntries(accessors);
});

function view(buffer: ArrayBuffer, placement: Placement): unknown {
  if (placement.kind === 'list') return placement.items.map((item) => view(buffer, item));
  if (placement.kind === 'array')
    return new arrayTypes[placement.type](buffer, placement.address, placement.length);
  if (placement.kind === 'function') return undefined;
  const cells = new Int32Array(buffer, placement.address, placement.fields.length);
  return Object.defineProperties({}, { 'all cells': { value: cells }, ...accessorsOf(placement) });
}

function cellsOf(buffer: ArrayBuffer, name: string, placement: Placement): [string, Cells][] {
  if (placement.kind === 'list')
    return placement.items.flatMap((item, index) => cellsOf(buffer, `${name}[${index}]`, item));
  if (placement.kind !== 'record') return [[name, view(buffer, placement) as Cells]];
  return placement.fields.map(([field], index) => [
    `${name}.${field}`,
    new Int32Array(buffer, placement.address + 4 * index, 1),
  ]);
}

/** Each instance has a memory of its own. */
export function instantiate<Exports>(module: WebAssembly.Module, layout: CoreLayout): Instance<Exports> {
  const compiled = new WebAssembly.Instance(module).exports;
  const { buffer } = compiled['linear memory'] as WebAssembly.Memory;
  const entries = Object.entries(layout.exports).map(([name, placement]) => [
    name,
    placement.kind === 'function' && placement.givesBoolean
      ? (...args: number[]) => (compiled[name] as CallableFunction)(...args) !== 0
      : (view(buffer, placement) ?? compiled[name]),
  ]);
  const [memory, { stateSize, picturesEnd }] = [new Uint8Array(buffer), layout];
  const [state, pictures] = [memory.subarray(0, stateSize), memory.subarray(stateSize, picturesEnd)];
  const cells = () =>
    new Map(Object.entries(layout.declared).flatMap(([name, placement]) => cellsOf(buffer, name, placement)));
  return { exports: Object.fromEntries(entries), state, pictures, cells, codes: layout.codes };
}
