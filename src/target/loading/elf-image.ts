/** An assembled program as an ELF file for gdb. */
import { attempt } from '../../base/errors.ts';
import { SymbolType } from '../../formats/programs/elf-file.ts';
import { encodeElf, type ElfSymbol } from '../../formats/programs/elf-writer.ts';
import { entryOf, type Program } from '../../formats/programs/program.ts';
import { placeProgram } from '../../os/placement.ts';
import { stackDepths } from './stack-depths.ts';

/** A global label on an instruction begins a function, which goes on to the next such label. */
function symbolsOf({ symbols, sections, instructionLines = [] }: Program): ElfSymbol[] {
  const instructions = new Set(instructionLines.map(({ section, offset }) => `${section} ${offset}`));
  const placed = symbols.map((symbol): ElfSymbol => {
    const holds = ({ origin = Infinity, size }: { origin?: number; size: number }) =>
      symbol.value >= origin && symbol.value < origin + size;
    const section = symbol.kind === 'absolute' ? sections.findIndex(holds) : -1;
    const value = symbol.value - (sections[section]?.origin ?? 0);
    return section < 0 ? symbol : { kind: 'relative', name: symbol.name, section, value };
  });
  const ends = sections.map(({ size }) => size);
  const starts = sections.map(({ size }) => size);
  return placed
    .toSorted((a, b) => b.value - a.value)
    .map((symbol) => {
      if (symbol.kind !== 'relative' || symbol.name.includes('.')) return symbol;
      const { section, value } = symbol;
      if (value < starts[section]) ends[section] = starts[section];
      starts[section] = value;
      const isCode = instructions.has(`${section} ${value}`);
      return isCode ? { ...symbol, type: SymbolType.Function, size: ends[section] - value } : symbol;
    })
    .toReversed();
}

/**
 * It is linked where a machine with no ROM loads it. gdb then has nothing to move, which it could not do for chip
 * sections, and can take the file's names for the source or its hunk executable too.
 */
export function elfImageOf(program: Program): Uint8Array {
  const placed = attempt(() => placeProgram(program, {}));
  const withCode = new Set(program.instructionLines?.map(({ section }) => section));
  const isFixed = program.sections.some(({ origin }) => origin !== undefined);
  const sections = program.sections.map((section, index) => {
    const address = placed instanceof Error ? undefined : placed.segments[index].address;
    return {
      ...section,
      kind: withCode.has(index) ? 'code' : section.kind,
      ...(isFixed ? { origin: section.origin ?? address } : { linkAddress: address }),
    } as const;
  });
  const lines = program.lines.filter(({ section }) => withCode.has(section));
  const starts = sections.map(() => new Set<number>());
  for (const { section, offset } of program.instructionLines ?? []) starts[section].add(offset);
  const depths = sections.map(({ bytes }, index) =>
    stackDepths(
      bytes,
      [...starts[index]].sort((a, b) => a - b),
    ),
  );
  const debugging = { lines, depths, folder: process.cwd() };
  return encodeElf({ sections, symbols: symbolsOf(program), entry: entryOf(program), debugging });
}
