/** A map's file: gzipped JSON of what has been observed. Tracing is done afresh from that. */
import { gzipSync } from 'node:zlib';
import * as v from 'valibot';
import { UserError } from '../../base/errors.ts';
import { disassemble, type Namer } from '../../cpu/disassembler.ts';
import { Mode } from '../../cpu/operands.ts';
import { gunzipped, MAX_UNPACKED_BYTES } from '../../formats/gzip.ts';
import { programLimits } from '../../formats/programs/program.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { ProgramLayout } from '../../target/names/layout.ts';
import { CPU_USES, extend, type Observations, type RanInstruction, type Reach } from './observations.ts';
import type { Sightings } from './sightings.ts';

const KIND = 'halfbrite map';
/** Every later release must read it, so the numbers of `Use` stay too. Adding an optional field needs no new number. */
const FORMAT = 1;

const upTo = (most: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));
const address = upTo(ADDRESS_MASK);
const count = upTo(Number.MAX_SAFE_INTEGER);
const reach = v.optional(v.object({ first: address, last: address, stride: address }));

const instructionShape = v.object({
  address: v.pipe(address, v.multipleOf(2)),
  words: v.pipe(v.array(upTo(0xffff)), v.minLength(1), v.maxLength(5)),
  hits: count,
  isModified: v.optional(v.boolean()),
  read: reach,
  written: reach,
  targets: v.optional(v.array(v.tuple([address, count]))),
  vectors: v.optional(v.array(upTo(0xff))),
});
type StoredInstruction = v.InferOutput<typeof instructionShape>;

const storedShape = v.object({
  kind: v.literal(KIND),
  format: v.literal(FORMAT),
  frames: count,
  /** Where the program's sections were. */
  sections: v.pipe(v.array(v.object({ base: address, size: count })), v.maxLength(programLimits.sections)),
  instructions: v.array(instructionShape),
  /** Each run is an address, a number of bytes, and the `Use` bits of up to four bytes, which repeat. */
  uses: v.array(v.tuple([address, address, v.pipe(v.array(upTo(0xffff)), v.minLength(1))])),
});
export type StoredMap = v.InferOutput<typeof storedShape>;

export function decodeMap(bytes: Uint8Array): StoredMap {
  const text = Buffer.from(gunzipped(bytes)).toString();
  const format = new RegExp(`^\\{\\s*"kind":\\s*"${KIND}",\\s*"format":\\s*(\\d+)`).exec(text)?.[1];
  if (format === undefined) throw new UserError('is no map that "map save" has written');
  if (Number(format) > FORMAT)
    throw new UserError(`is a map of format ${format}, and this halfbrite reads up to ${FORMAT}: update it`);
  let stored: StoredMap;
  try {
    stored = v.parse(storedShape, JSON.parse(text), { abortEarly: true });
  } catch {
    throw new UserError('is a damaged map');
  }
  let free = 0;
  for (const [start, length] of stored.uses) {
    if (start < free) throw new UserError('is a damaged map');
    free = start + length;
  }
  return stored;
}

const PATTERN_BYTES = 4;

function runsOf(sightings: Sightings): StoredMap['uses'] {
  const runs: StoredMap['uses'] = [];
  for (const { start, end } of sightings.usedSpans()) {
    for (let first = start; first < end;) {
      const length = Math.min(PATTERN_BYTES, end - first);
      const pattern = Array.from({ length }, (_, index) => sightings.usesAt(first + index));
      let next = first + length;
      while (next < end && sightings.usesAt(next) === pattern[(next - first) % length]) next++;
      runs.push([first, next - first, pattern]);
      first = next;
    }
  }
  return runs;
}

const storedForm = ({ isModified, targets, vectors, ...ran }: RanInstruction): StoredInstruction => ({
  ...ran,
  words: [...ran.words],
  isModified: isModified || undefined,
  targets: targets && [...targets],
  vectors: vectors && [...vectors],
});

export function storeMap(sightings: Sightings, { bases, sections }: ProgramLayout): StoredMap {
  const { frames, instructions } = sightings.observations;
  return {
    kind: KIND,
    format: FORMAT,
    frames,
    sections: bases.map((base, index) => ({ base, size: sections[index].size })),
    instructions: [...instructions.values()].flat().map(storedForm),
    uses: runsOf(sightings),
  };
}

export function encodeMap(stored: StoredMap): Uint8Array {
  const text = JSON.stringify(stored);
  if (text.length > MAX_UNPACKED_BYTES)
    throw new UserError(`the map takes over ${MAX_UNPACKED_BYTES >> 20} MiB, so it could not be read again`);
  return gzipSync(text);
}

/** Where what was at an address is now. */
class Move {
  private readonly isSameProgram: boolean;
  private readonly isSamePlace: boolean;

  constructor(
    private readonly before: StoredMap['sections'],
    private readonly layout: ProgramLayout,
  ) {
    const { bases, sections } = layout;
    this.isSameProgram =
      before.length === bases.length && before.every(({ size }, index) => size === sections[index].size);
    // A ROM has yet to load the program, or had not when the map was saved.
    const isUnknown = before.length === 0 || bases.length === 0;
    this.isSamePlace =
      isUnknown || (this.isSameProgram && before.every(({ base }, index) => base === bases[index]));
  }

  /** An instruction's words show whether it is really there, so its address may be a guess. */
  code(address: number): number {
    return (this.inSection(address) ?? address) & ADDRESS_MASK;
  }

  /** What the system handed out is elsewhere once the program is, and another build has other data. */
  data(address: number): number | undefined {
    if (this.isSamePlace) return address;
    return this.isSameProgram ? this.inSection(address) : undefined;
  }

  /** As a loader would relocate them. */
  words({ address, words }: StoredInstruction): number[] {
    const moved = [...words];
    const relocate: Namer = (value, { mode, at }) => {
      const isLong = mode === Mode.AbsoluteLong || mode === Mode.Immediate;
      const now = isLong ? this.inSection(value) : undefined;
      if (now !== undefined) moved.splice((at - address) / 2, 2, now >>> 16, now & 0xffff);
      return undefined;
    };
    if (!this.isSamePlace) disassemble(address, (at) => words[(at - address) / 2] ?? 0, relocate, relocate);
    return moved;
  }

  private inSection(address: number): number | undefined {
    const index = this.before.findIndex(({ base, size }) => address >= base && address < base + size);
    return index < 0 ? undefined : this.layout.address(index, address - this.before[index].base);
  }
}

function joined(known: Reach | undefined, stored: Reach | undefined, move: Move): Reach | undefined {
  const [first, last] = stored ? [move.data(stored.first), move.data(stored.last)] : [];
  if (!stored || first === undefined || last === undefined) return known;
  const reach = known ?? { first, last: first, stride: 0 };
  for (const address of [first, Math.min(first + stored.stride, last), last]) extend(reach, address);
  return reach;
}

/** `combine` makes one count of the one that is known and the one that is stored. */
export function absorbMap(
  observations: Observations,
  stored: StoredMap,
  layout: ProgramLayout,
  combine: (known: number, stored: number) => number,
): void {
  const move = new Move(stored.sections, layout);
  for (const each of stored.instructions) {
    const address = move.code(each.address);
    const words = move.words(each);
    const ran = observations.meet(address, (at) => words[(at - address) / 2] ?? 0);
    ran.hits = combine(ran.hits, each.hits);
    ran.isModified ||= each.isModified ?? false;
    ran.read = joined(ran.read, each.read, move);
    ran.written = joined(ran.written, each.written, move);
    for (const vector of each.vectors ?? []) (ran.vectors ??= new Set()).add(vector);
    for (const [before, times] of each.targets ?? []) {
      const target = move.code(before);
      ran.targets ??= new Map();
      ran.targets.set(target, combine(ran.targets.get(target) ?? 0, times));
    }
  }
  const { storedUses } = observations;
  for (const [start, length, pattern] of stored.uses) {
    for (let index = 0; index < length; index++) {
      const at = move.data(start + index);
      const uses = pattern[index % pattern.length];
      if (at !== undefined)
        storedUses[at] = uses | (uses & CPU_USES ? storedUses[at] & ~CPU_USES : storedUses[at]);
    }
  }
  observations.frames = combine(observations.frames, stored.frames);
  observations.revision++;
}
