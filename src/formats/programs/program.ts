/** A program as the assembler makes it or an executable holds it, and how it is placed in memory. */

export const programLimits = {
  /** All that a 68000 can address. */
  programBytes: 16 * 1024 * 1024,
  sections: 1000,
};

export type SectionKind = 'code' | 'data' | 'bss';
export type SectionMemory = 'any' | 'chip' | 'fast';

/** The long word at `offset` needs the address of section number `target` added to it. */
export interface Relocation {
  readonly offset: number;
  readonly target: number;
  /** It holds a distance, so the address of its own section is taken off as well. */
  readonly isRelative?: boolean;
}

export interface Section {
  readonly name: string;
  readonly kind: SectionKind;
  readonly memory: SectionMemory;
  /** The fixed address of a section that `org` began. */
  readonly origin?: number;
  /** Where an ELF linker put it, which is what other tools' lists go by. */
  readonly linkAddress?: number;
  /** Empty for a bss section. */
  readonly bytes: Uint8Array;
  readonly size: number;
  readonly relocations: readonly Relocation[];
}

/** A local label is named after the label above it, as in `fill.loop`. */
export type ProgramSymbol =
  | { readonly kind: 'relative'; readonly name: string; readonly section: number; readonly value: number }
  | { readonly kind: 'absolute' | 'constant'; readonly name: string; readonly value: number };

/** The bytes that one source line made, with those of the macro that it calls. */
export interface LineRecord {
  readonly section: number;
  readonly offset: number;
  readonly size: number;
  readonly file: string;
  readonly line: number;
  /** How many macro calls lead to the line. */
  readonly depth?: number;
}

/** One line as it was assembled, after macro expansion. */
export interface AssembledLine {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  readonly inMacro: boolean;
  made?: { readonly section: number; readonly offset: number; size: number };
}

export interface SourceText {
  readonly file: string;
  readonly number: number;
  /** One character for each byte, so that strings reach the program unchanged in any encoding. */
  readonly text: string;
}

/** DWARF as an ELF file has it, with what it takes to find its addresses once the program is loaded. */
export interface DebugTables {
  /** By name, such as `.debug_info`. */
  readonly sections: ReadonlyMap<string, Uint8Array>;
  readonly ehFrameAddress: number;
  /** A linker leaves what it discards at address 0. These are really there. */
  readonly namesAtZero: readonly string[];
  /** With no section, the offset is an address. */
  readonly spans: readonly {
    readonly linkAddress: number;
    readonly size: number;
    readonly section?: number;
    readonly offset: number;
  }[];
}

export interface Program {
  readonly sections: readonly Section[];
  readonly symbols: readonly ProgramSymbol[];
  readonly lines: readonly LineRecord[];
  /** Of a source: only the lines that made instructions, and those inside macros too. */
  readonly instructionLines?: readonly LineRecord[];
  /** Of a source: its files as they were when it was assembled. */
  readonly sources?: ReadonlyMap<string, readonly SourceText[]>;
  readonly debugTables?: DebugTables;
  /** Where an executable starts. A source starts with the first section that holds code. */
  readonly entry?: { readonly section: number; readonly offset: number };
  /** Warnings, notes and what the source printed, one line each. */
  readonly messages: readonly string[];
  /** Empty unless it was asked for. */
  readonly listing: readonly AssembledLine[];
}

export interface Segment {
  readonly address: number;
  /** Relocated, and as long as the section: a bss section's are zeros. */
  readonly bytes: Uint8Array;
}

export interface RelocatedProgram {
  /** One for each section, in their order. */
  readonly segments: readonly Segment[];
  readonly entry: number;
  /** Every symbol that is not a constant. */
  readonly labels: ReadonlyMap<string, number>;
}

export function entryOf({
  sections,
  entry,
}: Pick<Program, 'sections' | 'entry'>): NonNullable<Program['entry']> {
  const firstCode = sections.findIndex(({ kind, size }) => kind === 'code' && size > 0);
  return entry ?? { section: Math.max(firstCode, 0), offset: 0 };
}

/** Places a program. `baseOfSection` is asked, in order, for each section that has no origin of its own. */
export function relocate(
  { sections, symbols, entry }: Pick<Program, 'sections' | 'symbols' | 'entry'>,
  baseOfSection: (section: Section, index: number) => number,
): RelocatedProgram {
  const bases = sections.map((section, index) => section.origin ?? baseOfSection(section, index));
  const segments = sections.map((section, index) => {
    const bytes = new Uint8Array(section.size);
    bytes.set(section.bytes);
    const view = new DataView(bytes.buffer);
    for (const { offset, target, isRelative } of section.relocations) {
      view.setUint32(offset, view.getUint32(offset) + bases[target] - (isRelative ? bases[index] : 0));
    }
    return { address: bases[index], bytes };
  });
  const labels = new Map<string, number>();
  for (const symbol of symbols) {
    if (symbol.kind === 'constant') continue;
    labels.set(symbol.name, symbol.value + (symbol.kind === 'relative' ? bases[symbol.section] : 0));
  }
  const { section, offset } = entryOf({ sections, entry });
  return { segments, entry: bases[section] + offset, labels };
}

export const emptyProgram: Program = { sections: [], symbols: [], lines: [], messages: [], listing: [] };

export function rawProgram(bytes: Uint8Array, origin?: number): Program {
  const section = { name: 'raw', kind: 'code', memory: 'any', origin, bytes, size: bytes.length } as const;
  return { ...emptyProgram, sections: [{ ...section, relocations: [] }] };
}
