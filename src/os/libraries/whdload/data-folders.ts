/** The game's files: those in the slave's folder, or in the data folders there that the slave or DATA names. */
import type { Path } from '../../../formats/tree.ts';
import { DosError, fail } from '../../files/errors.ts';
import type { System } from '../../system.ts';
import { now } from '../dos/dates.ts';
import { change, checkPlace, createFolder, factsAt } from '../dos/locks.ts';

/** A write past the end makes a file grow, and no game's is this large. */
const LARGEST_OFFSET = 64 << 20;

const partsOf = (name: string) => name.split('/').filter(Boolean);

/** Where a name may be, in the order of the search. Changes go to the first. */
export function pathsOf(system: System, name: string): Path[] {
  const folders = system.text(system.address('slaveDataFolders'));
  // A name may not lead to another volume, or up.
  if (folders.includes(':') || /:|^\/|\/\//.test(name)) fail(DosError.InvalidName);
  return folders.split(',').map((folder) => [...partsOf(folder), ...partsOf(name)]);
}

const search = (system: System, name: string) =>
  pathsOf(system, name).find((path) => system.files.find(path));

export const pathOf = (system: System, name: string): Path => search(system, name) ?? fail(DosError.NotFound);

function fileOnly(system: System, path: Path): Path {
  return factsAt(system, path).size === undefined ? fail(DosError.WrongType) : path;
}

export const readFile = (system: System, name: string) =>
  system.files.read(fileOnly(system, pathOf(system, name)));

/** Makes the folders on the way too, since archives leave out empty ones. */
export function writeFile(system: System, name: string, bytes: Uint8Array): void {
  const [path] = pathsOf(system, name);
  if (system.files.find(path)) fileOnly(system, path);
  for (let depth = 1; depth < path.length; depth++) {
    if (!system.files.find(path.slice(0, depth))) createFolder(system, path.slice(0, depth));
  }
  checkPlace(system, path);
  change(system, { kind: 'create', path, isFolder: false, details: { date: now(system) } });
  change(system, { kind: 'write', path, offset: 0, bytes });
}

/** A file of a later data folder is first copied to the first. */
export function writePart(system: System, name: string, offset: number, bytes: Uint8Array): void {
  const [path] = pathsOf(system, name);
  if (offset > LARGEST_OFFSET) fail(DosError.Seek);
  if (!system.files.find(path))
    writeFile(system, name, Uint8Array.from(search(system, name) ? readFile(system, name) : []));
  change(system, {
    kind: 'write',
    path: fileOnly(system, path),
    offset,
    bytes,
    details: { date: now(system) },
  });
}

export function deleteFile(system: System, name: string): void {
  const [path] = pathsOf(system, name);
  if (factsAt(system, path).size === undefined) fail(DosError.NotEmpty);
  change(system, { kind: 'delete', path });
}
