/** Reads 68000 ELF executables. One linked with `--emit-relocs` can go anywhere; any other keeps its addresses. */
import { inflateSync } from 'node:zlib';
import { UserError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { withoutDiscarded } from './discarded-lines.ts';
import type { LineSequence } from './dwarf.ts';
import {
  ABSOLUTE_SECTION,
  PartFlag,
  readElfFile,
  SymbolType,
  type ElfFile,
  type ElfPart,
} from './elf-file.ts';
import { layOut, type Span } from './elf-layout.ts';
import { emptyProgram, programLimits, type Program, type ProgramSymbol } from './program.ts';

export interface ElfProgram extends Program {
  /** By name, such as `.debug_line`, and unpacked. */
  readonly debugSections: ReadonlyMap<string, Uint8Array>;
  /** Finds an address as the linker gave it, which is how the debug sections have them. */
  readonly locate: (address: number) => { section: number; offset: number } | undefined;
  /** Leaves out the lines of the functions that the linker discarded. */
  readonly withoutDiscarded: (sequences: LineSequence[]) => LineSequence[];
}

const COMPRESSION_HEADER_BYTES = 12;

function toSymbols({ symbols }: ElfFile, spans: readonly Span[]): ProgramSymbol[] {
  const sections = new Map(
    spans.flatMap(({ parts }, section) => parts.map(({ index }) => [index, section] as const)),
  );
  return symbols.flatMap(({ name, value, part, type }): ProgramSymbol[] => {
    if (!name || type === SymbolType.Section || type === SymbolType.File) return [];
    if (part === ABSOLUTE_SECTION) return [{ kind: 'constant', name, value }];
    const section = sections.get(part);
    return section === undefined
      ? []
      : [{ kind: 'relative', name, section, value: value - spans[section].address }];
  });
}

function unpacked({ name, flags, data }: ElfPart): Uint8Array {
  if (!(flags & PartFlag.Compressed)) return data;
  try {
    return inflateSync(data.subarray(COMPRESSION_HEADER_BYTES), {
      maxOutputLength: 4 * programLimits.programBytes,
    });
  } catch (error) {
    throw new UserError(`cannot unpack ${name} (${(error as Error).message})`);
  }
}

/**
 * For each of the file's sections that take memory, in order, the name of the program's section that holds it. Notes are
 * among them, though they are not loaded.
 */
export function allocatedSections(bytes: Uint8Array): string[] {
  const file = readElfFile(bytes);
  const { spans } = layOut(file);
  return file.parts
    .filter(({ flags }) => flags & PartFlag.Allocated)
    .map((part) => (spans.find(({ parts }) => parts.includes(part))?.parts[0] ?? part).name);
}

/** Its `lines` are empty: they are in the debug sections. */
export function decodeElf(bytes: Uint8Array): ElfProgram {
  const file = readElfFile(bytes);
  const { spans, sections, messages } = layOut(file);
  const locate = (place: number) => {
    const section = spans.findIndex(({ address, size }) => place >= address && place < address + size);
    return section < 0 ? undefined : { section, offset: place - spans[section].address };
  };
  const entry = locate(file.entry);
  if (!entry) throw new UserError(`starts at ${hex(file.entry, 1)}, which is in none of its sections`);
  const debug = file.parts.filter(({ name }) => name.startsWith('.debug_') || name === '.eh_frame');
  const debugSections = new Map(debug.map((part) => [part.name, unpacked(part)]));
  const debugTables = {
    sections: debugSections,
    ehFrameAddress: debug.find(({ name }) => name === '.eh_frame')?.address ?? 0,
    namesAtZero: file.symbols
      .filter(({ value, type }) => value === 0 && type === SymbolType.Function)
      .map(({ name }) => name),
    spans: spans.map(({ address, size }, section) => ({ linkAddress: address, size, section, offset: 0 })),
  };
  return {
    ...emptyProgram,
    sections,
    messages,
    symbols: toSymbols(file, spans),
    entry,
    debugSections,
    debugTables: debugSections.has('.debug_info') ? debugTables : undefined,
    locate,
    withoutDiscarded: (sequences) => withoutDiscarded(file, sequences),
  };
}
