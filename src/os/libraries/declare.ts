/** The means with which a library's file declares it. */
import type { Library, LibraryCall, LibraryCalls, Part } from '../system.ts';

interface Heading {
  /** In the order of the jump table, after those that all of its kind have. A `-` is a private one. */
  readonly functions?: string;
  /** The bytes from its base up. */
  readonly size?: number;
}

const declaring =
  (kind: Library['kind'], firstFunctions: string) =>
  (key: string, { functions = '', size = 64 }: Heading, ...parts: Part[]): Library => ({
    key,
    kind,
    name: `${key}.${kind}`,
    functions: `${firstFunctions} ${functions}`.trim().split(/\s+/),
    size,
    parts,
  });

export const library = declaring('library', '- - - -');
export const device = declaring('device', '- - - - BeginIO AbortIO');
export const resource = declaring('resource', '');

/** Calls that have nothing to do where there is one task, no cache and no screen. They keep every register. */
export const needless = (...names: string[]): LibraryCalls =>
  Object.fromEntries(names.map((name) => [name, () => undefined]));

/** For a call whose meaning changed with `revision`. A state saved before that goes on with `earlier`. */
export const since =
  (revision: number, call: LibraryCall, earlier: LibraryCall): LibraryCall =>
  (system, registers) =>
    (system.rom.revision >= revision ? call : earlier)(system, registers);

export const callOf = ({ parts }: Library, name: string): LibraryCall | undefined =>
  parts.find(({ calls }) => calls?.[name])?.calls?.[name];
