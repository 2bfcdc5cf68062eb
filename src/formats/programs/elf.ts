/** Reads 68000 ELF executables. One linked with `--emit-relocs` can go anywhere; any other keeps its addresses. */
import { inflateSync } from 'node:zlib';
import { limits } from '../../asm/limits.ts';
import {
  emptyProgram,
  type Program,
  type ProgramSymbol,
  type Relocation,
  type Section,
} from '../../asm/program.ts';
import { hex } from '../../cpu/numbers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { beforeNul, Cursor } from './cursor.ts';
import { UserError } from '../errors.ts';
import { startsWith } from '../magic.ts';
import { tally } from './tally.ts';

export interface ElfProgram extends Program {
  /** By name, such as `.debug_line`, and unpacked. */
  readonly debugSections: ReadonlyMap<string, Uint8Array>;
  /** Finds an address as the linker gave it, which is how the debug sections have them. */
  readonly locate: (address: number) => { section: number; offset: number } | undefined;
}

enum PartType {
  Symbols = 2,
  Relocations = 4,
  Dynamic = 6,
  Note = 7,
  NoBits = 8,
}
const PartFlag = { Allocated: 2, Code: 4, Compressed: 0x800 };
const [OBJECT_FILE, MOTOROLA_68K, ABSOLUTE_SECTION] = [1, 4, 0xfff1];
const [R_68K_NONE, R_68K_32] = [0, 1];
/** R_68K_PC32, 16 and 8, and the same for the PLT, which a static link turns into plain calls. */
const PC_RELATIVE = [4, 5, 6, 13, 14, 15];
const [SECTION_SYMBOL, FILE_SYMBOL] = [3, 4];
const COMPRESSION_HEADER_BYTES = 12;

export const isElf = (bytes: Uint8Array) => startsWith(bytes, '\x7fELF');

const stringAt = (table: Buffer, offset: number) => beforeNul(table.subarray(offset)).toString();

function records<Item>(bytes: Uint8Array, size: number, read: (input: Cursor) => Item): Item[] {
  return Array.from({ length: bytes.length / size }, (_, index) => read(new Cursor(bytes, index * size)));
}

function readFile(bytes: Uint8Array) {
  const header = new Cursor(bytes).bytes(52);
  if (!startsWith(header, '\x7fELF\x01\x02') || header.readUInt16BE(18) !== MOTOROLA_68K) {
    throw new UserError('is an ELF file for another processor than the 68000');
  }
  if (header.readUInt16BE(16) === OBJECT_FILE) {
    throw new UserError('is an ELF object file, not an executable: link it first');
  }
  const table = new Cursor(bytes, header.readUInt32BE(32)).bytes(header.readUInt16BE(48) * 40);
  const parts = records(table, 40, (input) => {
    const [nameAt, type, flags, address, offset, size, link, info] = Array.from({ length: 8 }, () =>
      input.long(),
    );
    const data = type === PartType.NoBits ? Buffer.alloc(0) : new Cursor(bytes, offset).bytes(size);
    return { nameAt, type, flags, address, size, link, info, data };
  });
  if (parts.some(({ type }) => type === PartType.Dynamic)) {
    throw new UserError('needs shared libraries: link it with -static -nostdlib');
  }
  const dataOf = (index: number) => parts.at(index)?.data ?? Buffer.alloc(0);
  const names = dataOf(header.readUInt16BE(50));
  const symbolTable = parts.find(({ type }) => type === PartType.Symbols);
  return {
    entry: header.readUInt32BE(24),
    parts: parts.map((part, index) => ({ ...part, index, name: stringAt(names, part.nameAt) })),
    symbols: symbolTable ? readSymbols(symbolTable.data, dataOf(symbolTable.link)) : [],
  };
}

function readSymbols(table: Buffer, names: Buffer) {
  tally('symbols')(table.length / 16);
  return records(table, 16, (input) => {
    const entry = input.bytes(16);
    const name = stringAt(names, entry.readUInt32BE(0));
    return { name, value: entry.readUInt32BE(4), type: entry[12] & 15, part: entry.readUInt16BE(14) };
  });
}

type ElfFile = ReturnType<typeof readFile>;
type ElfPart = ElfFile['parts'][number];

/** Those of each loaded part, or nothing if the parts cannot be moved apart. */
function readRelocations(
  { parts, symbols }: ElfFile,
  loaded: readonly ElfPart[],
): Relocation[][] | undefined {
  const tables = parts.filter(({ type }) => type === PartType.Relocations);
  if (tables.length === 0) return undefined;
  tally('relocations')(tables.reduce((sum, { data }) => sum + data.length / 12, 0));
  const all = loaded.map((part) =>
    tables
      .filter(({ info }) => info === part.index)
      .flatMap(({ data }) => records(data, 12, (input) => [input.long() - part.address, input.long()]))
      .map(([offset, info]) => {
        const target = loaded.findIndex(({ index }) => index === symbols.at(info >>> 8)?.part);
        return { offset, target, type: info & 0xff };
      })
      .filter(({ type, target }) => (PC_RELATIVE.includes(type) ? loaded[target] !== part : target >= 0))
      .filter(({ type }) => type !== R_68K_NONE),
  );
  const canMove = all.every((list, index) =>
    list.every(
      ({ type, offset }) => type === R_68K_32 && offset >= 0 && offset + 4 <= loaded[index].data.length,
    ),
  );
  return canMove ? all : undefined;
}

function toSection(part: ElfPart, loaded: readonly ElfPart[], relocations?: Relocation[]): Section {
  const { name, size } = part;
  const bytes = Buffer.from(part.data);
  for (const { offset, target } of relocations ?? []) {
    bytes.writeInt32BE((bytes.readInt32BE(offset) - loaded[target].address) | 0, offset);
  }
  const kind = part.type === PartType.NoBits ? 'bss' : part.flags & PartFlag.Code ? 'code' : 'data';
  const memory = /chip|_c$/i.test(name) ? 'chip' : 'any';
  // The 68000 has 24 address lines, so Linux's usual $80000000 is address 0.
  const origin = relocations ? undefined : part.address & ADDRESS_MASK;
  return {
    name,
    kind,
    memory,
    origin,
    linkAddress: part.address,
    bytes,
    size,
    relocations: relocations ?? [],
  };
}

function toSymbols({ symbols }: ElfFile, loaded: readonly ElfPart[]): ProgramSymbol[] {
  return symbols.flatMap(({ name, value, part, type }): ProgramSymbol[] => {
    if (!name || type === SECTION_SYMBOL || type === FILE_SYMBOL) return [];
    if (part === ABSOLUTE_SECTION) return [{ kind: 'constant', name, value }];
    const section = loaded.findIndex(({ index }) => index === part);
    return section < 0 ? [] : [{ kind: 'relative', name, section, value: value - loaded[section].address }];
  });
}

function unpacked({ name, flags, data }: ElfPart): Uint8Array {
  if (!(flags & PartFlag.Compressed)) return data;
  try {
    return inflateSync(data.subarray(COMPRESSION_HEADER_BYTES), { maxOutputLength: 4 * limits.programBytes });
  } catch (error) {
    throw new UserError(`cannot unpack ${name} (${(error as Error).message})`);
  }
}

/** The names of the sections that take memory, in order. Notes are among them, though they are not loaded. */
export const allocatedSections = (bytes: Uint8Array) =>
  readFile(bytes)
    .parts.filter(({ flags }) => flags & PartFlag.Allocated)
    .map(({ name }) => name);

/** Its `lines` are empty: they are in the debug sections. */
export function decodeElf(bytes: Uint8Array): ElfProgram {
  const file = readFile(bytes);
  const loaded = file.parts.filter(({ flags, type }) => flags & PartFlag.Allocated && type !== PartType.Note);
  if (
    loaded.length > limits.sections ||
    loaded.reduce((sum, { size }) => sum + size, 0) > limits.programBytes
  ) {
    throw new UserError(`has more than ${limits.sections} sections or ${limits.programBytes >> 20} MiB`);
  }
  const locate = (place: number) => {
    const section = loaded.findIndex(({ address, size }) => place >= address && place < address + size);
    return section < 0 ? undefined : { section, offset: place - loaded[section].address };
  };
  const entry = locate(file.entry);
  if (!entry) throw new UserError(`starts at ${hex(file.entry, 1)}, which is in none of its sections`);
  const relocations = readRelocations(file, loaded);
  const debug = file.parts.filter(({ name }) => name.startsWith('.debug_'));
  return {
    ...emptyProgram,
    sections: loaded.map((part, index) => toSection(part, loaded, relocations?.[index])),
    symbols: toSymbols(file, loaded),
    entry,
    debugSections: new Map(debug.map((part) => [part.name, unpacked(part)])),
    locate,
  };
}
