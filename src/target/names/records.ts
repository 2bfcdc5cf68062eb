/** The fields of a program's records, and where in its code an address register points at one. */
import type { Place, ProgramLayout } from './layout.ts';

export const fieldSizes = { b: 1, w: 2, l: 4 } as const;
export type FieldUnit = keyof typeof fieldSizes;

export const OFFSET_RANGE = [-0x8000, 0x7fff] as const;
/** Stands for a record where a register points at none. */
export const NO_RECORD = 'none';

export interface Field {
  readonly record: string;
  readonly name: string;
  readonly offset: number;
  readonly unit: FieldUnit;
}

export interface Using {
  readonly record: string;
  /** Such as `a1`. */
  readonly register: string;
  /** From the first instruction to the address after the last. With none, it holds everywhere. */
  readonly stretch?: { readonly from: Place; readonly to: Place };
}

export const fullName = ({ record, name }: Field) => `${record}.${name}`;

export class Records {
  /** By full name. */
  readonly fields = new Map<string, Field>();
  usings: readonly Using[] = [];

  constructor(private readonly layout: ProgramLayout) {}

  addField(field: Field): void {
    this.fields.delete(fullName(field));
    this.fields.set(fullName(field), field);
  }

  /** It replaces one of the same register and stretch. */
  use(using: Using): void {
    const keyOf = ({ register, stretch }: Using) =>
      [
        register,
        ...(stretch ? [stretch.from, stretch.to].map((end) => this.layout.resolve(end)) : []),
      ].join();
    this.usings = [...this.usings.filter((other) => keyOf(other) !== keyOf(using)), using];
  }

  clear(): void {
    this.fields.clear();
    this.usings = [];
  }

  /** By its full name, or by its own in all records that have it. */
  named(name: string): Field[] {
    const field = this.fields.get(name);
    return field ? [field] : [...this.fields.values()].filter((other) => other.name === name);
  }

  fieldsOf(record: string): Field[] {
    return [...this.fields.values()]
      .filter((field) => field.record === record)
      .sort((a, b) => a.offset - b.offset);
  }

  /** What a register points at in the instruction at an address. The shortest stretch counts. */
  recordAt(address: number, register: string): string | undefined {
    const { layout } = this;
    let best: { record: string; length: number } | undefined;
    for (const { record, stretch, register: used } of this.usings) {
      const from = stretch ? layout.resolve(stretch.from) : 0;
      const to = stretch ? layout.resolve(stretch.to) : Infinity;
      const holds = used === register && address >= from && address < to;
      if (holds && (!best || to - from <= best.length)) best = { record, length: to - from };
    }
    return best?.record === NO_RECORD ? undefined : best?.record;
  }

  /** Such as `health`, or `health+1` inside that field. */
  nameAt(address: number, register: string, offset: number): string | undefined {
    const record = this.recordAt(address, register);
    const field = (record === undefined ? [] : this.fieldsOf(record)).findLast(
      (each) => offset >= each.offset && offset < each.offset + fieldSizes[each.unit],
    );
    return field && (offset === field.offset ? field.name : `${field.name}+${offset - field.offset}`);
  }
}
