/** The names of the functions in a library's jump table, under any ROM or none. */
import type { Machine } from '../../machine/machine.ts';
import { nodesOf, textAt } from '../../os/exec-lists.ts';
import { ENTRY_BYTES, STUB_BYTES } from '../../os/layout.ts';
import { libraries } from '../../os/libraries/index.ts';
import { resload } from '../../os/libraries/whdload/index.ts';
import { Offset } from '../../os/structures.ts';
import type { Target } from '../../target/target.ts';

export interface LibraryFunction {
  readonly library: string;
  /** Its offset, such as `-30`, if the name is not known. */
  readonly name: string;
}

const LONGEST_NAME = 40;
const MOST_FUNCTIONS = 500;

const libraryNameAt = (machine: Machine, base: number) =>
  textAt(machine, machine.peek(base + Offset.ln_Name, 4), LONGEST_NAME);

const namesIn = (library: string) => libraries.find(({ name }) => name === library)?.functions ?? [];

/** Of `offset(a6)`, with that base in a6. */
export function functionAt(machine: Machine, base: number, offset: number): LibraryFunction | undefined {
  const library = libraryNameAt(machine, base);
  const name = namesIn(library)[-offset / ENTRY_BYTES - 1] as string | undefined;
  return name === undefined || name === '-' ? undefined : { library, name };
}

/** Of every library, device and resource that the system has now. */
export const basesOf = (machine: Machine) =>
  [Offset.LibList, Offset.DeviceList, Offset.ResourceList].flatMap((list) => nodesOf(machine, list));

/** By the address of the entry. */
export function jumpTableOf(machine: Machine, base: number): Map<number, LibraryFunction> {
  const library = libraryNameAt(machine, base);
  const names = namesIn(library);
  const declared = Math.floor(machine.peek(base + Offset.lib_NegSize, 2) / ENTRY_BYTES);
  // Not every resource has a jump table, or a library's fields.
  const count = library.endsWith('.resource') ? names.length : Math.min(declared, MOST_FUNCTIONS);
  return new Map(
    Array.from({ length: count }, (_, index) => {
      const offset = -ENTRY_BYTES * (index + 1);
      const name = (names.at(index) ?? '-') === '-' ? String(offset) : names[index];
      return [base + offset, { library, name }];
    }),
  );
}

/** A slave calls these at steps up from their base. */
export function resloadTableOf({ os }: Target): Map<number, LibraryFunction> {
  const base = os?.standIn.launch.kind === 'slave' ? os.standIn.rom.labels.host_resload : undefined;
  if (base === undefined) return new Map();
  return new Map(
    resload.functions.map((name, index) => [base + STUB_BYTES * index, { library: resload.name, name }]),
  );
}

/** Of an entry in any jump table. A game that has taken the machine over may still have a base in a6. */
export function functionOfEntry(target: Target, entry: number): LibraryFunction | undefined {
  const { machine } = target;
  const above = [...basesOf(machine), machine.register('a6')].filter((base) => base > entry);
  const base = Math.min(...above);
  const isInTable = above.length > 0 && base - entry <= ENTRY_BYTES * MOST_FUNCTIONS;
  return (
    (isInTable ? functionAt(machine, base, entry - base) : undefined) ?? resloadTableOf(target).get(entry)
  );
}
