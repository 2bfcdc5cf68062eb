/** Loading executables as segment lists. */
import { attempt } from '../../../base/errors.ts';
import { decodeHunk, isHunkFile } from '../../../formats/programs/hunk-reader.ts';
import { relocate } from '../../../formats/programs/program.ts';
import { SEGMENT_HEADER_BYTES } from '../../placement.ts';
import { fromBptr, MemoryFlag, toBptr } from '../../structures.ts';
import type { System } from '../../system.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { DosError, fail, resolvePath } from './handles.ts';

const flagsFor = { chip: MemoryFlag.chip, fast: MemoryFlag.fast, any: 0 };

/** Returns a BPTR to the segment list, or 0 with the cause in IoErr. A missing file is no refusal. */
export function loadSeg(system: System, name: string): number {
  const path = resolvePath(system, name);
  const bytes = path && system.files.find(path);
  if (!(bytes instanceof Uint8Array)) return fail(system, DosError.NotFound);
  const program = isHunkFile(bytes) ? attempt(() => decodeHunk(bytes)) : undefined;
  if (!program || program instanceof Error) return fail(system, DosError.WrongType);
  const sizes = program.sections.map(({ size }) => SEGMENT_HEADER_BYTES + size);
  const blocks = program.sections.map(({ memory }, index) =>
    allocMem(system, sizes[index], flagsFor[memory] | MemoryFlag.clear),
  );
  if (blocks.includes(0)) {
    blocks.forEach((block, index) => freeMem(system, block, sizes[index]));
    return fail(system, DosError.NoFreeStore);
  }
  const baseOf = (_: unknown, index: number) => blocks[index] + SEGMENT_HEADER_BYTES;
  for (const { address, bytes } of relocate(program, baseOf).segments) system.setBytes(address, bytes);
  return blocks.reduceRight((next, block, index) => {
    system.setLongs(block, [0, sizes[index]], [4, next]);
    return toBptr(block + 4);
  }, 0);
}

export function unLoadSeg(system: System, list: number): void {
  for (let link = fromBptr(list); link !== 0;) {
    const next = fromBptr(system.long(link));
    freeMem(system, link - 4, system.long(link - 4));
    link = next;
  }
}
