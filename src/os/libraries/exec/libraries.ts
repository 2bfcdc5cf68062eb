/** Finding, opening and patching libraries, resources and resident modules. */
import { signedWord } from '../../../base/numbers.ts';
import { ENTRY_BYTES } from '../../layout.ts';
import { Offset } from '../../structures.ts';
import type { Part, System } from '../../system.ts';
import { needless, since } from '../declare.ts';
import { enqueue, findName, isNamed, remove } from './lists.ts';

const JMP_ABSOLUTE = 0x4ef9;
/** An entry of ResModules from this value up leads on to another table. */
const NEXT_TABLE = 2 ** 31;

export function jumpTo(address: number): Buffer {
  const entry = Buffer.alloc(ENTRY_BYTES);
  entry.writeUInt32BE(address, entry.writeUInt16BE(JMP_ABSOLUTE));
  return entry;
}

function openLibrary(system: System, name: string, version: number): number {
  system.setByte(system.address('privilegeSettled'), 1);
  const library = findName(system, system.exec + Offset.LibList, name);
  if (library === 0) return system.refuse(`${name}, which needs --rom`);
  // Sources often leave in d0 whatever was there, and Kickstart looks only at its low word.
  const wanted = signedWord(version);
  return wanted <= system.word(library + Offset.lib_Version) ? library : system.refuse(`${name} ${wanted}`);
}

function findResident(system: System, name: string): number {
  let entry = system.long(system.exec + Offset.ResModules);
  while (entry !== 0) {
    const module = system.long(entry);
    if (module === 0) break;
    if (module >= NEXT_TABLE) entry = module - NEXT_TABLE;
    else if (isNamed(system, module + Offset.rt_Name, name)) return module;
    else entry += 4;
  }
  return 0;
}

export const libraryLists: Part = {
  /** It is not zero once the program has shown whether it expects an OS. */
  places: { privilegeSettled: 1 },
  setUp: (system) => system.setLong(system.exec + Offset.ResModules, system.address('residents')),
  calls: {
    ...needless('CloseLibrary', 'SumLibrary'),
    OpenLibrary: (system, { a1, d0 }) => openLibrary(system, system.text(a1), d0),
    OldOpenLibrary: (system, { a1 }) => openLibrary(system, system.text(a1), 0),
    OpenResource: (system, { a1 }) =>
      findName(system, system.exec + Offset.ResourceList, system.text(a1)) ||
      system.refuse(`${system.text(a1)}, which needs --rom`),
    AddResource: (system, { a1 }) => enqueue(system, system.exec + Offset.ResourceList, a1),
    RemResource: (system, { a1 }) => remove(system, a1),
    FindResident: since(
      2,
      (system, { a1 }) =>
        system.walking(
          () => "exec's list of resident modules",
          () => findResident(system, system.text(a1)),
        ),
      (system, { a1 }) => (system.text(a1) === 'dos.library' ? system.address('dosResident') : 0),
    ),
    SetFunction(system, { a0, a1, d0 }) {
      const entry = a1 + signedWord(a0);
      const old = system.long(entry + 2);
      system.setBytes(entry, jumpTo(d0));
      return old;
    },
  },
};
