/** AllocEntry and FreeEntry, which take and give back several blocks at once. */
import { MemoryFlag, Offset, SizeOf } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { allocMem, freeMem } from './memory.ts';

/** Added to the flags of the block that could not be had. */
const FAILED = 1 << 31;

const entryAt = (list: number, index: number) => list + Offset.ml_ME + index * SizeOf.memEntry;
const bytesFor = (count: number) => entryAt(0, count);

export function freeEntry(system: System, list: number): void {
  const count = system.word(list + Offset.ml_NumEntries);
  for (let index = 0; index < count; index++) {
    const entry = entryAt(list, index);
    freeMem(system, system.long(entry + Offset.me_Addr), system.long(entry + Offset.me_Length));
  }
  freeMem(system, list, bytesFor(count));
}

const allocEntry: LibraryCall = (system, { a0: wishes }) => {
  const count = system.word(wishes + Offset.ml_NumEntries);
  const list = allocMem(system, bytesFor(count), MemoryFlag.clear);
  if (list === 0) return FAILED | MemoryFlag.public;
  system.setWord(list + Offset.ml_NumEntries, count);
  for (let index = 0; index < count; index++) {
    const flags = system.long(entryAt(wishes, index) + Offset.me_Reqs);
    const length = system.long(entryAt(wishes, index) + Offset.me_Length);
    const address = allocMem(system, length, flags);
    if (address === 0 && length > 0) {
      freeEntry(system, list);
      return FAILED | flags;
    }
    system.setLongs(entryAt(list, index), [Offset.me_Addr, address], [Offset.me_Length, length]);
  }
  return list;
};

export const entries: Part = {
  calls: { AllocEntry: allocEntry, FreeEntry: (system, { a0 }) => freeEntry(system, a0) },
};
