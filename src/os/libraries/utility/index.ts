/** utility.library. Its named objects are not served. */
import { inCapitals } from '../../../formats/disks/dos-blocks.ts';
import { CallError } from '../../call-error.ts';
import type { LibraryCall, LibraryCalls, Part, System } from '../../system.ts';
import { library } from '../declare.ts';
import { dates } from './dates.ts';
import { tags } from './tags.ts';

const functions = `
  FindTagItem GetTagData PackBoolTags NextTagItem FilterTagChanges MapTags AllocateTagItems CloneTagItems
  FreeTagItems RefreshTagItemClones TagInArray FilterTagItems CallHookPkt - - Amiga2Date Date2Amiga CheckDate
  SMult32 UMult32 SDivMod32 UDivMod32 Stricmp Strnicmp ToUpper ToLower ApplyTagChanges - SMult64 UMult64
  PackStructureTags UnpackStructureTags AddNamedObject AllocNamedObjectA AttemptRemNamedObject FindNamedObject
  FreeNamedObject NamedObjectName ReleaseNamedObject RemNamedObject GetUniqueID`;

const multiply: LibraryCall = (_, { d0, d1 }) => Math.imul(d0, d1);

const divide =
  (read: (value: number) => number): LibraryCall =>
  ({ machine }, { d0, d1 }) => {
    if (d1 === 0) throw new CallError('divides by zero');
    machine.setRegister('d1', read(d0) % read(d1));
    return Math.trunc(read(d0) / read(d1));
  };

/** The low half goes to d0, and the high half to d1. */
const multiplyWide =
  (read: (value: number) => number): LibraryCall =>
  ({ machine }, { d0, d1 }) => {
    machine.setRegister('d1', Number((BigInt(read(d0)) * BigInt(read(d1))) >> 32n));
    return Math.imul(d0, d1);
  };

/** What C compilers call for the arithmetic that a 68000 lacks. */
const calls: LibraryCalls = {
  SMult32: multiply,
  UMult32: multiply,
  SDivMod32: divide((value) => value | 0),
  UDivMod32: divide((value) => value),
  SMult64: multiplyWide((value) => value | 0),
  UMult64: multiplyWide((value) => value),
};

const upper = (code: number) => inCapitals(String.fromCharCode(code & 0xff), true).charCodeAt(0);
const lower = (code: number) =>
  String.fromCharCode(code & 0xff)
    .toLowerCase()
    .charCodeAt(0);

function compare(system: System, first: number, second: number, length: number): number {
  for (let index = 0; index < length; index++) {
    const code = lower(system.byte(first + index));
    const difference = code - lower(system.byte(second + index));
    if (difference !== 0 || code === 0) return difference;
  }
  return 0;
}

const strings: LibraryCalls = {
  ToUpper: (_, { d0 }) => upper(d0),
  ToLower: (_, { d0 }) => lower(d0),
  Stricmp: (system, { a0, a1 }) => compare(system, a0, a1, Infinity),
  Strnicmp: (system, { a0, a1, d0 }) => compare(system, a0, a1, d0),
};

const ids: Part = {
  places: { lastUniqueId: 4 },
  calls: {
    GetUniqueID(system) {
      const id = system.long(system.address('lastUniqueId')) + 1;
      system.setLong(system.address('lastUniqueId'), id);
      return id;
    },
  },
};

export const utility = library('utility', { functions }, { calls }, { calls: strings }, tags, dates, ids);
