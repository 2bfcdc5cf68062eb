/**
 * How the CPU and chips declare their data. They run as they are, and the build also compiles them to WebAssembly,
 * for which it must know which objects change. docs/architecture.md has the rules.
 */
import { membersOf, type Code } from './codes.ts';

/** A typed array, a record of integers and booleans, or a list of records with the same fields. */
export type Data = object;

/** What a snapshot holds. */
export const saved = new Map<string, Data>();
/** The pictures, which running a few frames makes again. */
export const drawn = new Map<string, Data>();
/** What changes but is no part of the machine, such as the debugger's settings. */
export const unsaved: Data[] = [];
/** What stands for an enum: an array, or a record's field, which in a list of records is that of each. */
export const codes = new Map<string, Code>();

function declare<T extends Data>(among: Map<string, Data>, name: string, data: T): T {
  if (saved.has(name) || drawn.has(name)) throw new Error(`${name} is declared twice`);
  among.set(name, data);
  return data;
}

/** Saved states hold the data under this name and its fields' names, so changing either needs a migration. */
export const state = <T extends Data>(name: string, data: T) => declare(saved, name, data);

export const canvas = <T extends Data>(name: string, data: T) => declare(drawn, name, data);

export function declareCode(name: string, form: Code['form'], enumeration: object): void {
  codes.set(name, { form, members: membersOf(enumeration) });
}

export function scratch<T extends Data>(data: T): T {
  unsaved.push(data);
  return data;
}

export function several<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export interface Specialised {
  readonly general: CallableFunction;
  readonly fixed: readonly unknown[];
}

/** Fixes a function's first arguments. The build makes a copy of it with all that they decide folded away. */
export function specialise<Fixed extends unknown[], Rest extends unknown[], Result>(
  general: (...all: [...Fixed, ...Rest]) => Result,
  ...fixed: Fixed
): (...rest: Rest) => Result {
  return Object.assign((...rest: Rest) => general(...fixed, ...rest), {
    general,
    fixed,
  } satisfies Specialised);
}
