/** Writes a program as a 68000 ELF executable. It keeps its relocations, as one that is linked with `--emit-relocs` does. */
import {
  ABSOLUTE_SECTION,
  MOTOROLA_68K,
  PartFlag,
  PartType,
  RELOCATION_BYTES,
  SymbolType,
} from './elf-file.ts';
import { encodeDwarf, type Debugging } from './dwarf-writer.ts';
import { relocate, type Program, type ProgramSymbol, type Section } from './program.ts';

export type ElfSymbol = ProgramSymbol & { readonly type?: SymbolType; readonly size?: number };

export interface ElfContents extends Pick<Program, 'sections' | 'entry'> {
  readonly symbols: readonly ElfSymbol[];
  readonly debugging?: Debugging;
}

const HEADER_BYTES = 52;
const SEGMENT_BYTES = 32;
const PART_BYTES = 40;
const SYMBOL_BYTES = 16;
const ALIGNMENT = 4;
const EXECUTABLE_FILE = 2;
const EF_M68K_M68000 = 0x01000000;
const PT_LOAD = 1;
const SegmentFlag = { Execute: 1, Write: 2, Read: 4 };
const GLOBAL = 0x10;
const R_68K_32 = 1;
const R_68K_PC32 = 4;
/** For sections with no address of their own. Tools take 0 for a null pointer. */
const FIRST_ADDRESS = 0x1000;

interface Part {
  readonly name: string;
  readonly type: PartType;
  readonly data: Uint8Array;
  readonly flags?: number;
  readonly address?: number;
  /** In memory, if that is not the data's. */
  readonly size?: number;
  readonly link?: number;
  readonly info?: number;
  readonly entrySize?: number;
}

const aligned = (value: number) => Math.ceil(value / ALIGNMENT) * ALIGNMENT;

function longs(values: readonly number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer).swap32();
}

const halves = (high: number, low: number) => high * 0x10000 + low;

/** With each name's offset. */
function stringTable(names: readonly string[]): { data: Buffer; offsets: number[] } {
  const texts = ['', ...names].map((name) => Buffer.from(`${name}\0`));
  let free = 1;
  return {
    data: Buffer.concat(texts),
    offsets: texts.slice(1).map(({ length }) => (free += length) - length),
  };
}

/** A reader knows chip RAM by the name. */
function partName({ name, memory }: Section): string {
  return memory === 'chip' && !/chip|_c$/i.test(name) ? `${name}_c` : name;
}

function loadedPart(section: Section, address: number, bytes: Uint8Array): Part {
  const isBss = section.kind === 'bss';
  return {
    name: partName(section),
    type: isBss ? PartType.NoBits : PartType.ProgramBits,
    flags: PartFlag.Allocated | PartFlag.Writable | (section.kind === 'code' ? PartFlag.Code : 0),
    address,
    data: isBss ? new Uint8Array() : bytes,
    size: section.size,
  };
}

/** Each section's own symbol comes first, and has the section's number. */
function symbolParts({ symbols }: ElfContents, bases: readonly number[]): Part[] {
  const names = stringTable(symbols.map(({ name }) => name));
  const entry = (nameAt: number, value: number, size: number, info: number, part: number) =>
    [nameAt, value, size, halves(info << 8, part)] as const;
  const entries = [
    entry(0, 0, 0, 0, 0),
    ...bases.map((base, index) => entry(0, base, 0, SymbolType.Section, index + 1)),
    ...symbols.map((symbol, index) => {
      const { value, size = 0, type = SymbolType.None } = symbol;
      const section = symbol.kind === 'relative' ? symbol.section : undefined;
      const address = section === undefined ? value : bases[section] + value;
      const part = section === undefined ? ABSOLUTE_SECTION : section + 1;
      return entry(names.offsets[index], address, size, GLOBAL | type, part);
    }),
  ];
  const table = { data: longs(entries.flat()), entrySize: SYMBOL_BYTES, info: bases.length + 1 };
  return [
    { name: '.symtab', type: PartType.Symbols, link: bases.length + 2, ...table },
    { name: '.strtab', type: PartType.Strings, data: names.data },
  ];
}

function relocationParts(sections: readonly Section[], bases: readonly number[]): Part[] {
  return sections.flatMap((section, index) => {
    // Even an empty table tells a reader that the program can move.
    if (section.origin !== undefined || section.kind === 'bss') return [];
    const bytes = Buffer.concat([section.bytes], section.size);
    const entries = section.relocations.flatMap(({ offset, target, isRelative }) => [
      bases[index] + offset,
      ((target + 1) << 8) | (isRelative ? R_68K_PC32 : R_68K_32),
      bytes.readInt32BE(offset) + (isRelative ? offset : 0),
    ]);
    const links = { link: sections.length + 1, info: index + 1, entrySize: RELOCATION_BYTES };
    return { name: `.rela${partName(section)}`, type: PartType.Relocations, data: longs(entries), ...links };
  });
}

function segmentHeader({ flags = 0, address = 0, data, size = 0 }: Part, offset: number): number[] {
  const access = SegmentFlag.Read | SegmentFlag.Write | (flags & PartFlag.Code ? SegmentFlag.Execute : 0);
  return [PT_LOAD, offset, address, address, data.length, size, access, 1];
}

function partHeader(part: Part, nameAt: number, offset: number): number[] {
  const { type, flags = 0, address = 0, data, size = data.length, link = 0, info = 0, entrySize = 0 } = part;
  return [nameAt, type, flags, address, offset, size, link, info, entrySize ? ALIGNMENT : 1, entrySize];
}

export function encodeElf(contents: ElfContents): Uint8Array {
  const { sections } = contents;
  let free = Math.max(
    FIRST_ADDRESS,
    ...sections.map(({ origin, size }) => (origin === undefined ? 0 : origin + size)),
  );
  const { segments, entry } = relocate(
    contents,
    ({ size, linkAddress }) => linkAddress ?? (free = aligned(free) + size) - size,
  );
  const bases = segments.map(({ address }) => address);
  const loaded = sections.map((section, index) => loadedPart(section, bases[index], segments[index].bytes));
  const debug = contents.debugging ? [...encodeDwarf(contents.debugging, bases)] : [];
  const named = [
    ...loaded,
    ...symbolParts(contents, bases),
    ...relocationParts(sections, bases),
    ...debug.map(([name, data]) => ({ name, type: PartType.ProgramBits, data })),
  ];
  const names = stringTable([...named.map(({ name }) => name), '.shstrtab']);
  const parts = [...named, { name: '.shstrtab', type: PartType.Strings, data: names.data }];

  let end = HEADER_BYTES + loaded.length * SEGMENT_BYTES;
  const offsets = parts.map(({ data }) => (end += aligned(data.length)) - aligned(data.length));
  // The standard wants segments in order of address.
  const inOrder = [...loaded.keys()].sort((a, b) => bases[a] - bases[b]);
  return Buffer.concat([
    Buffer.concat([Buffer.from('\x7fELF\x01\x02\x01', 'latin1')], 16),
    longs([halves(EXECUTABLE_FILE, MOTOROLA_68K), 1, entry, HEADER_BYTES, end, EF_M68K_M68000]),
    longs([
      halves(HEADER_BYTES, SEGMENT_BYTES),
      halves(loaded.length, PART_BYTES),
      halves(parts.length + 1, parts.length),
    ]),
    longs(inOrder.flatMap((index) => segmentHeader(loaded[index], offsets[index]))),
    ...parts.map(({ data }) => Buffer.concat([data], aligned(data.length))),
    Buffer.alloc(PART_BYTES),
    longs(parts.flatMap((part, index) => partHeader(part, names.offsets[index], offsets[index]))),
  ]);
}
