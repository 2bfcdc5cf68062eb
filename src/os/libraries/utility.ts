/** utility.library. */
import { CallError } from '../call-error.ts';
import type { LibraryCall, LibraryCalls } from '../system.ts';
import { library } from './declare.ts';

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

/** What C compilers call for the arithmetic that a 68000 lacks. */
const calls: LibraryCalls = {
  SMult32: multiply,
  UMult32: multiply,
  SDivMod32: divide((value) => value | 0),
  UDivMod32: divide((value) => value),
};

export const utility = library('utility', { functions }, { calls });
