/** Works out which parts of an ELF executable can move, and which must move together. */
import { UserError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { PartFlag, PartType, relocationsOf, type ElfFile, type ElfPart } from './elf-file.ts';
import { programLimits, type Relocation, type Section } from './program.ts';

const R_68K_32 = 1;
/** R_68K_PC32, and the same for the PLT, which a static link turns into plain calls. */
const LONG_DISTANCES = [4, 13];
/** Likewise, of 16 and 8 bits. */
const SHORT_DISTANCES = [5, 6, 14, 15];

/** Parts that become one section, at the distances that the linker gave them. */
export interface Span {
  readonly parts: readonly ElfPart[];
  readonly address: number;
  readonly size: number;
}

interface Reference {
  readonly type: number;
  readonly address: number;
  readonly part: ElfPart;
  /** An absolute or undefined symbol is in none. */
  readonly target?: ElfPart;
}

const isDistance = ({ type }: Reference) => LONG_DISTANCES.includes(type) || SHORT_DISTANCES.includes(type);

/** Those whose value depends on where the parts go. */
function referencesIn(file: ElfFile, loaded: readonly ElfPart[]): Reference[] {
  const byIndex = new Map<number | undefined, ElfPart>(loaded.map((part) => [part.index, part]));
  return loaded.flatMap((part) =>
    relocationsOf(file, part)
      .map(({ type, address, targetPart }) => ({ type, address, part, target: byIndex.get(targetPart) }))
      .filter((reference) => reference.target !== (isDistance(reference) ? part : undefined)),
  );
}

function canMove({ type, address, part, target }: Reference): boolean {
  if (!target) return false;
  const isInside = address >= part.address && address + 4 <= part.address + part.data.length;
  return SHORT_DISTANCES.includes(type) || (isInside && (type === R_68K_32 || LONG_DISTANCES.includes(type)));
}

function spanOf(parts: readonly ElfPart[]): Span {
  const address = Math.min(...parts.map((part) => part.address));
  return { parts, address, size: Math.max(...parts.map((part) => part.address + part.size)) - address };
}

/** A distance of 8 or 16 bits may not reach once its ends move apart, so they are joined with all that lies between. */
function joinedSpans(loaded: readonly ElfPart[], references: readonly Reference[]): Span[] {
  let spans = loaded.map((part) => spanOf([part]));
  const spanOfPart = new Map(spans.map((span) => [span.parts[0], span]));
  for (const { type, part, target = part } of references) {
    const ends = [spanOfPart.get(part), spanOfPart.get(target)];
    if (!SHORT_DISTANCES.includes(type) || ends[0] === ends[1]) continue;
    const { address, size } = spanOf([part, target]);
    const members = spans.filter(
      (span) => ends.includes(span) || (span.address >= address && span.address < address + size),
    );
    const joined = spanOf(members.flatMap(({ parts }) => parts));
    spans = spans.flatMap((span) => (span === members[0] ? joined : members.includes(span) ? [] : span));
    for (const member of joined.parts) spanOfPart.set(member, joined);
  }
  return spans;
}

/** With its bytes as they were linked. */
function sectionOf({ parts, address, size }: Span) {
  const filled = parts.filter(({ type }) => type !== PartType.NoBits);
  const bytes = Buffer.alloc(Math.max(0, ...filled.map((part) => part.address + part.size - address)));
  for (const part of filled) bytes.set(part.data, part.address - address);
  const hasCode = parts.some(({ flags }) => flags & PartFlag.Code);
  const kind = filled.length === 0 ? 'bss' : hasCode ? 'code' : 'data';
  const memory = parts.some(({ name }) => /chip|_c$/i.test(name)) ? 'chip' : 'any';
  return { name: parts[0].name, kind, memory, linkAddress: address, bytes, size } as const;
}

function movableSections(spans: readonly Span[], references: readonly Reference[]): Section[] {
  const sections = spans.map((span) => ({ ...sectionOf(span), relocations: [] as Relocation[] }));
  const numbers = new Map(spans.flatMap(({ parts }, number) => parts.map((part) => [part, number] as const)));
  for (const reference of references) {
    const own = numbers.get(reference.part) ?? 0;
    const target = numbers.get(reference.target ?? reference.part) ?? 0;
    const isRelative = isDistance(reference);
    if (isRelative && target === own) continue;
    const { bytes, linkAddress, relocations } = sections[own];
    const offset = reference.address - linkAddress;
    const linkersShare = sections[target].linkAddress - (isRelative ? linkAddress : 0);
    bytes.writeInt32BE((bytes.readInt32BE(offset) - linkersShare) | 0, offset);
    relocations.push({ offset, target, isRelative });
  }
  return sections;
}

function checkSize(spans: readonly { size: number }[]): void {
  if (
    spans.length > programLimits.sections ||
    spans.reduce((sum, { size }) => sum + size, 0) > programLimits.programBytes
  )
    throw new UserError(
      `has more than ${programLimits.sections} sections or ${programLimits.programBytes >> 20} MiB`,
    );
}

/** There is a section for each span. */
export function layOut(file: ElfFile): { spans: Span[]; sections: Section[]; messages: string[] } {
  const loaded = file.parts.filter(({ flags, type }) => flags & PartFlag.Allocated && type !== PartType.Note);
  checkSize(loaded);
  const references = referencesIn(file, loaded);
  const obstacle = references.find((reference) => !canMove(reference));
  if (!obstacle && file.parts.some(({ type }) => type === PartType.Relocations)) {
    const spans = joinedSpans(loaded, references);
    checkSize(spans);
    return { spans, sections: movableSections(spans, references), messages: [] };
  }
  const spans = loaded.map((part) => spanOf([part]));
  // The 68000 has 24 address lines, so Linux's usual $80000000 is address 0.
  const sections = spans.map((span) => ({
    ...sectionOf(span),
    origin: span.address & ADDRESS_MASK,
    relocations: [],
  }));
  const why = ({ type, address }: Reference) =>
    `the program stays at its link addresses, since its relocation of type ${type} at ${hex(address, 1)} cannot move`;
  return { spans, sections, messages: obstacle ? [why(obstacle)] : [] };
}
