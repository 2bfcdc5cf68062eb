/** Loading executables as segment lists. */
import { attempt } from '../../../base/errors.ts';
import { decodeHunk, isHunkFile } from '../../../formats/programs/hunk-reader.ts';
import { relocate } from '../../../formats/programs/program.ts';
import { unsupported } from '../../call-error.ts';
import { SEGMENT_HEADER_BYTES } from '../../placement.ts';
import { fromBptr, MemoryFlag, toBptr } from '../../structures.ts';
import type { System } from '../../system.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import type { Path } from '../../../formats/tree.ts';
import { DosError, DosFailure, fail, trying } from '../../files/errors.ts';
import { handOverOverlays } from '../../overlays.ts';
import { existingPath, findPath } from './assigns.ts';
import { setIoErr, type DosCall, type DosPart } from './context.ts';
import { factsAt } from './locks.ts';

const flagsFor = { chip: MemoryFlag.chip, fast: MemoryFlag.fast, any: 0 };

/** Returns a BPTR to the segment list. */
export function loadPath(system: System, path: Path): number {
  if (factsAt(system, path).size === undefined) fail(DosError.WrongType);
  const bytes = system.files.read(path);
  const program = isHunkFile(bytes) ? attempt(() => decodeHunk(bytes)) : undefined;
  if (!program || program instanceof Error) return fail(DosError.NotExecutable);
  const sizes = program.sections.map(({ size }) => SEGMENT_HEADER_BYTES + size);
  const blocks = program.sections.map(({ memory }, index) =>
    allocMem(system, sizes[index], flagsFor[memory] | MemoryFlag.clear),
  );
  if (blocks.includes(0)) {
    blocks.forEach((block, index) => freeMem(system, block, sizes[index]));
    return fail(DosError.NoFreeStore);
  }
  const baseOf = (_: unknown, index: number) => blocks[index] + SEGMENT_HEADER_BYTES;
  for (const [hunk, { address, bytes }] of relocate(program, baseOf).segments.entries())
    system.setBytes(address, bytes, { kind: 'hunk', path, hunk });
  const starts = blocks.map((block) => block + SEGMENT_HEADER_BYTES);
  if (program.overlays) handOverOverlays(system, starts, program.overlays, path);
  const list = blocks.reduceRight((next, block, index) => {
    system.setLongs(block, [0, sizes[index]], [4, next]);
    return toBptr(block + 4);
  }, 0);
  const hunks = program.sections.map(({ size }, index) => ({ address: starts[index], size }));
  system.loadListener?.add({ name: path[path.length - 1], hunks });
  return list;
}

/** Returns a BPTR to the segment list, or 0 with the cause in IoErr. A missing file is no refusal. */
export function loadSeg(system: System, name: string): number {
  const list = trying(() => loadPath(system, existingPath(system, name) ?? fail(DosError.NotFound)));
  if (!(list instanceof DosFailure)) return list;
  setIoErr(system, list.code);
  return 0;
}

export function unLoadSeg(system: System, list: number): void {
  for (let link = fromBptr(list); link !== 0;) {
    const next = fromBptr(system.long(link));
    freeMem(system, link - 4, system.long(link - 4));
    link = next;
  }
}

const load: DosCall = (system, { d1 }) => {
  if (d1 === 0) throw unsupported('for an overlay ');
  return loadPath(system, findPath(system, system.text(d1)));
};

export const segments: DosPart = {
  calls: {
    LoadSeg: load,
    NewLoadSeg: load,
    UnLoadSeg(system, { d1 }) {
      unLoadSeg(system, d1);
      return d1 !== 0;
    },
    /** No command is resident. */
    FindSegment: () => fail(DosError.NotFound),
  },
};
