/** The map in broad strokes: which stretches of memory are the program's, and what they hold. */
import { isRam } from '../../machine/ram.ts';
import { EXTENDED_ROM_BASE } from '../../machine/regions.ts';
import { SYSTEM_BYTES } from '../../os/layout.ts';
import type { Target } from '../../target/target.ts';
import type { MappedInstruction } from './code.ts';
import { CPU_USES, Use } from './observations.ts';
import type { ProgramMap } from './program-map.ts';
import type { Routine } from './routines.ts';
import { chipUses, type ChipUse, type Span } from './sightings.ts';

export type MapRegion = Span & {
  /** `data` is what the CPU read or wrote. */
  readonly use: 'code' | 'data' | ChipUse;
  /** How many of its bytes were used so. */
  readonly bytes: number;
};

/** Less than this between two stretches of one use, as between the rows of a bitmap, does not part them. */
const NARROW_GAP = 256;

/** The system's ROM and RAM are not, unless a ROM is all that was opened. */
export function isProgramMemory({ machine, origin, os }: Target, address: number): boolean {
  if (machine.regionAt(address) === 'rom') return origin.program === origin.rom;
  const block = os?.standIn.launch.program.systemBlock;
  const isInBlock = block !== undefined && address >= block && address < block + SYSTEM_BYTES;
  return isRam(machine, address) && address < EXTENDED_ROM_BASE && !isInBlock;
}

/** A library's table of jumps is in RAM, but is no part of the program either. */
function isProgramCode(target: Target, { address, mnemonic, goesTo }: MappedInstruction): boolean {
  const isVector = mnemonic === 'jmp' && goesTo !== undefined && !isProgramMemory(target, goesTo);
  return isProgramMemory(target, address) && (!isVector || target.layout.locate(address) !== undefined);
}

export const programCode = (target: Target, { instructions }: ProgramMap) =>
  instructions.filter((instruction) => isProgramCode(target, instruction));

export function programRoutines(target: Target, map: ProgramMap): Routine[] {
  const starts = new Set(programCode(target, map).map(({ address }) => address));
  return map.routines.filter(({ entry }) => starts.has(entry));
}

/** Joins those that lie less than `gap` apart. */
export function joinSpans(spans: readonly Span[], gap: number): (Span & { readonly bytes: number })[] {
  const joined: { start: number; end: number; bytes: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start - last.end < gap) {
      last.bytes += Math.max(0, end - Math.max(start, last.end));
      last.end = Math.max(last.end, end);
    } else joined.push({ start, end, bytes: end - start });
  }
  return joined;
}

export const spanOf = ({ address, length }: { address: number; length: number }): Span => ({
  start: address,
  end: address + length,
});

/** In order of address. Those of different uses may overlap. */
export function regionsOf(target: Target, map: ProgramMap): MapRegion[] {
  const regions = (use: MapRegion['use'], spans: readonly Span[]) =>
    joinSpans(
      spans.filter(({ start }) => isProgramMemory(target, start)),
      NARROW_GAP,
    ).map((span) => ({ ...span, use }));
  const uses = Object.entries({ data: CPU_USES, ...chipUses }) as [MapRegion['use'], Use][];
  return [
    ...regions('code', programCode(target, map).map(spanOf)),
    ...uses.flatMap(([use, bits]) => regions(use, map.sightings.usedSpans(bits))),
  ].sort((a, b) => a.start - b.start);
}
