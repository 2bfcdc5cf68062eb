/** AmigaDOS executables, in the form that every Kickstart can load unless they hold distances between hunks. */
import { UserError } from '../../base/errors.ts';
import { NOP } from '../../cpu/variants.ts';
import { HunkBlock, memoryFlags } from './hunk-blocks.ts';
import type { Program, Relocation, Section } from './program.ts';

const hunkOfKind = { code: HunkBlock.Code, data: HunkBlock.Data, bss: HunkBlock.Bss };
/** The loader counts a group of relocations in a word. */
const MAX_RELOCATIONS = 0xffff;

const longCount = (bytes: number) => Math.ceil(bytes / 4);
const padded = (bytes: Uint8Array) => Buffer.concat([bytes], longCount(bytes.length) * 4);

function longs(values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  values.forEach((value, index) => bytes.writeInt32BE(value | 0, index * 4));
  return bytes;
}

/** Led by its length in longs. */
const counted = (bytes: Uint8Array) => Buffer.concat([longs([longCount(bytes.length)]), padded(bytes)]);

/** A block whose entries run up to a zero; nothing if it has none. */
const list = (type: number, entries: readonly Uint8Array[]) =>
  entries.length === 0 ? [] : [longs([type]), ...entries, longs([0])];

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

function contents({ kind, bytes, size, relocations }: Section): Uint8Array {
  if (kind === 'bss') return longs([longCount(size)]);
  const block = counted(bytes);
  // In a file, a relative relocation counts from its own place.
  for (const { offset } of relocations.filter(({ isRelative }) => isRelative))
    block.writeInt32BE((block.readInt32BE(4 + offset) + offset) | 0, 4 + offset);
  if (kind === 'code' && bytes.length === size && size % 4 === 2) block.writeUint16BE(NOP, block.length - 2);
  return block;
}

/** Each is a count, the number of a hunk, and the offsets that refer to it. */
function relocationGroups(
  relocations: readonly Relocation[],
  hunkOf: (section: number) => number,
): number[][] {
  const groups = [];
  for (const [target, all] of groupBy(relocations, ({ target }) => target)) {
    for (let first = 0; first < all.length; first += MAX_RELOCATIONS) {
      const offsets = all.slice(first, first + MAX_RELOCATIONS).map(({ offset }) => offset);
      groups.push([offsets.length, hunkOf(target), ...offsets]);
    }
  }
  return groups;
}

function relocationBlocks({ name, relocations }: Section, hunkOf: (section: number) => number): Uint8Array[] {
  const absolute = relocations.filter(({ isRelative }) => !isRelative);
  const relative = relocations.filter(({ isRelative }) => isRelative);
  const blocks = list(HunkBlock.Reloc32, relocationGroups(absolute, hunkOf).map(longs));
  if (relative.length === 0) return blocks;
  if (relative.some(({ offset }) => offset > 0xffff))
    throw new UserError(
      `an executable can hold a distance to another section only in the first 64 KiB of ${name}`,
    );
  const words = Uint16Array.from([...relocationGroups(relative, hunkOf).flat(), 0]);
  return [...blocks, longs([HunkBlock.RelReloc32]), padded(Buffer.from(words.buffer).swap16())];
}

/** One block for each source file: a base offset, `LINE`, the file's name, then pairs of line and offset. */
function lineBlocks(lines: Program['lines']): Uint8Array[] {
  return [...groupBy(lines, ({ file }) => file)].flatMap(([file, records]) => {
    const pairs = longs(records.flatMap(({ line, offset }) => [line, offset]));
    const body = [longs([0]), Buffer.from('LINE'), counted(Buffer.from(file)), pairs];
    return [longs([HunkBlock.Debug]), counted(Buffer.concat(body))];
  });
}

/** Each section becomes a hunk, with its labels and source lines, unless it is empty and nothing refers to it. */
export function encodeHunk({
  sections,
  symbols,
  lines,
}: Pick<Program, 'sections' | 'symbols' | 'lines'>): Uint8Array {
  if (sections.some(({ origin, size }) => origin !== undefined && size > 0)) {
    throw new UserError('an executable cannot hold the fixed addresses that org gives; use --format bin');
  }
  const relative = symbols.filter((symbol) => symbol.kind === 'relative');
  const labels = groupBy(relative, ({ section }) => section);
  const linesOf = groupBy(lines, ({ section }) => section);
  const targets = new Set(sections.flatMap(({ relocations }) => relocations.map(({ target }) => target)));
  const kept = [...sections.keys()].filter(
    (index) => sections[index].size || labels.has(index) || targets.has(index),
  );

  const sizes = kept.map((index) => longCount(sections[index].size) | memoryFlags[sections[index].memory]);
  const hunks = kept.flatMap((index) => {
    const section = sections[index];
    const names = (labels.get(index) ?? []).flatMap(({ name, value }) => [
      counted(Buffer.from(name)),
      longs([value]),
    ]);
    return [
      longs([hunkOfKind[section.kind]]),
      contents(section),
      ...relocationBlocks(section, (target) => kept.indexOf(target)),
      ...list(HunkBlock.Symbol, names),
      ...lineBlocks(linesOf.get(index) ?? []),
      longs([HunkBlock.End]),
    ];
  });
  return Buffer.concat([longs([HunkBlock.Header, 0, kept.length, 0, kept.length - 1, ...sizes]), ...hunks]);
}
