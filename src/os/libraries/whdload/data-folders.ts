/** The game's files: those in the slave's folder, or in the data folders there that the slave or DATA names. */
import type { Path } from '../../../formats/tree.ts';
import { DosError, fail } from '../../files/errors.ts';
import type { System } from '../../system.ts';

const partsOf = (name: string) => name.split('/').filter(Boolean);

/** Where a name may be, in the order of the search. */
function pathsOf(system: System, name: string): Path[] {
  // A name may not lead to another volume, or up.
  if (/:|^\/|\/\//.test(name)) fail(DosError.InvalidName);
  const folders = system.text(system.address('slaveDataFolders')).split(',');
  return folders.map((folder) => [...partsOf(folder), ...partsOf(name)]);
}

export function readFile(system: System, name: string): Uint8Array {
  const path = pathsOf(system, name).find((each) => system.files.find(each)) ?? fail(DosError.NotFound);
  return system.files.find(path)?.size === undefined ? fail(DosError.WrongType) : system.files.read(path);
}
