/** gdb can move an ELF file's code and its data, but not each section by itself, and it may attach at any time. */
import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../base/errors.ts';
import type { Program, Section } from '../formats/programs/program.ts';
import type { RamSizes } from '../machine/ram-sizes.ts';
import { placeProgram } from './placement.ts';

/** Sections that were linked further apart than this would waste too much RAM between them. */
const MOST_WASTE = 0x10000;

/** Gives the sections that may go anywhere addresses at the distances from each other that the linker chose. */
export function asLinked(program: Program, sizes: Partial<RamSizes>): Program {
  const joins = ({ origin, linkAddress, memory, size }: Section) =>
    origin === undefined && linkAddress !== undefined && memory === 'any' && size > 0;
  const joined = program.sections.filter(joins);
  if (joined.length === 0) return program;
  const first = Math.min(...joined.map(({ linkAddress = 0 }) => linkAddress));
  const start = first - (first % 4);
  const size = Math.max(...joined.map(({ linkAddress = 0, size }) => linkAddress + size)) - start;
  if (size > joined.reduce((sum, section) => sum + section.size, MOST_WASTE)) return program;

  const rooms = [{ ...joined[0], size }, ...program.sections.filter((section) => !joins(section))];
  const trial = { sections: rooms.map((room) => ({ ...room, relocations: [] })), symbols: [] };
  const placed = attempt(() => placeProgram(trial, sizes));
  // One piece may need a larger machine than the sections do.
  if (placed instanceof Error || !isDeepStrictEqual(placed.sizes, placeProgram(program, sizes).sizes))
    return program;
  const base = placed.segments[0].address;
  const sections = program.sections.map((section) =>
    joins(section) ? { ...section, origin: base + (section.linkAddress ?? 0) - start } : section,
  );
  return { ...program, sections };
}
