/** Decides how much RAM a program gets when there is no ROM, and where in it each section goes. */
import { attempt, UserError } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import { BOOT_BLOCK_BYTES } from '../formats/disks/boot-block.ts';
import { relocate, type Program, type RelocatedProgram, type Section } from '../formats/programs/program.ts';
import { chipsOf, MOST_OCS_CHIP_KB } from '../machine/models.ts';
import {
  chipSizes,
  fastSizes,
  slowSizes,
  usualSizes,
  type RamKind,
  type RamSizes,
} from '../machine/ram-sizes.ts';
import { SYSTEM_BYTES, SYSTEM_CHIP_BYTES, VECTORS_END } from './layout.ts';
import { covering, type Extent } from './libraries/exec/memory.ts';

type Placeable = Pick<Program, 'sections' | 'symbols' | 'entry'>;
type Bank = 'chip' | 'slow' | 'fast';

interface BankRange extends Extent {
  readonly bank: Bank;
}

export interface PlacedProgram extends RelocatedProgram {
  readonly sizes: RamSizes;
  /** The sections with no address of their own. Each has room in front for its link in a segment list. */
  readonly hunks: readonly Extent[];
  readonly systemBlock: number;
  readonly systemChipBlock: number;
  readonly userStack: Extent;
  readonly supervisorStack: Extent;
  /** What is left for AllocMem. */
  readonly free: readonly BankRange[];
}

/** Where in the lower reaches of chip RAM sections begin, in order of preference, and where the user stack goes. */
interface Habits {
  readonly chipFloors: readonly number[];
  readonly stackBytes: number;
  readonly stackSide: 'low' | 'high';
  /** What is to stay free. */
  readonly avoided?: readonly Extent[];
}

/**
 * Sources often use fixed low addresses as scratch space, and many go wrong if their data crosses a multiple of 64 KiB.
 * So sections begin at the first such multiple, unless they need the room.
 */
const PROGRAM: Habits = { chipFloors: [0x10000, VECTORS_END], stackBytes: 0x4000, stackSide: 'high' };
/** A boot block loads to any address above the few that Kickstart has used by then. */
const BOOT_BLOCK: Habits = { chipFloors: [VECTORS_END], stackBytes: 0x1000, stackSide: 'low' };
const SUPERVISOR_STACK_BYTES = 0x1800;
const SPARE_CHIP_BYTES = 0x10000;
export const SEGMENT_HEADER_BYTES = 8;

export function ramRanges({ chipKb, slowKb, fastKb }: RamSizes): BankRange[] {
  const range = (bank: Bank, start: number, kb: number) => ({ bank, start, end: start + kb * 1024 });
  const all = [range('chip', 0, chipKb), range('fast', 0x200000, fastKb), range('slow', 0xc00000, slowKb)];
  return all.filter(({ start, end }) => end > start);
}

class FreeMemory {
  constructor(public ranges: BankRange[]) {}

  holds(start: number, size: number): boolean {
    return this.ranges.some((range) => start >= range.start && start + size <= range.end);
  }

  reserve(start: number, size: number): void {
    const taken = covering(start, size);
    this.ranges = this.ranges
      .flatMap((range) => [
        { ...range, end: Math.min(range.end, taken.start) },
        { ...range, start: Math.max(range.start, taken.end) },
      ])
      .filter((range) => range.start < range.end);
  }

  /** Reserves a span, and returns the parts of it that were free. */
  setAside({ start, end }: Extent): BankRange[] {
    const parts = this.ranges
      .map((range) => ({ ...range, start: Math.max(range.start, start), end: Math.min(range.end, end) }))
      .filter((range) => range.start < range.end);
    this.reserve(start, end - start);
    return parts;
  }

  /** The lowest or highest place in the first of `banks` that has room. */
  take(size: number, banks: readonly Bank[], side: 'low' | 'high' = 'low'): Extent | undefined {
    const room = covering(0, size).end;
    const ordered = side === 'low' ? this.ranges : this.ranges.toReversed();
    const range = banks
      .flatMap((bank) => ordered.filter((candidate) => candidate.bank === bank))
      .find(({ start, end }) => end - start >= room);
    if (!range) return undefined;
    const start = side === 'low' ? range.start : range.end - room;
    this.reserve(start, room);
    return { start, end: start + room };
  }
}

/** A program with no chip section was written for a machine with only chip RAM: its code may hold a copper list. */
function banksFor({ memory }: Section, { sections }: Placeable): Bank[] {
  if (memory === 'chip') return ['chip'];
  if (memory === 'fast') return ['fast', 'slow'];
  const hasChipSection = sections.some((section) => section.memory === 'chip');
  return hasChipSection ? ['fast', 'slow', 'chip'] : ['chip', 'fast', 'slow'];
}

/** Returns what found no room, if something did not. */
function tryPlacing(
  program: Placeable,
  sizes: RamSizes,
  chipFloor: number,
  habits: Habits,
): PlacedProgram | string {
  const free = new FreeMemory(ramRanges(sizes));
  const fixed = program.sections.flatMap(({ origin, size }) =>
    origin === undefined || size === 0 ? [] : [{ origin, size }],
  );
  const outside = fixed.find(({ origin, size }) => !free.holds(origin, size));
  if (outside) return `there is no RAM for the ${outside.size} bytes at ${hex(outside.origin, 1)}`;
  for (const { origin, size } of [{ origin: 0, size: VECTORS_END }, ...fixed]) free.reserve(origin, size);

  const system = free.take(SYSTEM_BYTES, ['slow', 'fast', 'chip']);
  const systemChip = free.take(SYSTEM_CHIP_BYTES, ['chip']);
  const keptFree = [{ start: 0, end: chipFloor }, ...(habits.avoided ?? [])].flatMap((span) =>
    free.setAside(span),
  );
  const movable = program.sections.filter(({ origin }) => origin === undefined);
  const spans = new Map<Section, Extent>();
  const chipFirst = (a: Section, b: Section) => Number(b.memory === 'chip') - Number(a.memory === 'chip');
  for (const section of movable.toSorted(chipFirst)) {
    const span = free.take(SEGMENT_HEADER_BYTES + section.size, banksFor(section, program));
    if (!span) return `there is no room for the ${section.size} bytes of section ${section.name}`;
    const start = span.start + SEGMENT_HEADER_BYTES;
    // Crunchers find the end of their data from a hunk's size, so that is in long words, as the file gives it.
    spans.set(section, { start, end: start + 4 * Math.ceil(section.size / 4) });
  }
  const supervisorStack = free.take(SUPERVISOR_STACK_BYTES, ['fast', 'slow', 'chip'], 'high');
  const userStack = free.take(habits.stackBytes, ['fast', 'slow', 'chip'], habits.stackSide);
  if (!system || !systemChip || !supervisorStack || !userStack)
    return 'there is no room for the stacks and the OS';
  return {
    ...relocate(program, (section) => spans.get(section)?.start ?? 0),
    sizes,
    hunks: movable.flatMap((section) => spans.get(section) ?? []),
    systemBlock: system.start,
    systemChipBlock: systemChip.start,
    userStack,
    supervisorStack,
    free: [...keptFree, ...free.ranges],
  };
}

/** Every machine that has the sizes given and at least the default of the others, smallest first. */
function machinesWith(given: Partial<RamSizes>): RamSizes[] {
  const usual = usualSizes(given.model);
  const choices = (key: RamKind, all: number[]) =>
    all.filter((kb) => (given[key] === undefined ? kb >= usual[key] : kb === given[key]));
  const changesAgnus = (sizes: RamSizes) => Number(chipsOf(sizes).hasEcsAgnus !== chipsOf(usual).hasEcsAgnus);
  const total = ({ chipKb, slowKb, fastKb }: RamSizes) => chipKb + slowKb + fastKb;
  return choices('chipKb', chipSizes)
    .flatMap((chipKb) => choices('slowKb', slowSizes).map((slowKb) => ({ ...usual, chipKb, slowKb })))
    .flatMap((sizes) => choices('fastKb', fastSizes).map((fastKb) => ({ ...sizes, fastKb })))
    .sort((a, b) => changesAgnus(a) - changesAgnus(b) || total(a) - total(b));
}

export interface Need {
  readonly bytes: number;
  readonly isChip: boolean;
}

/** Each step cuts the history short, so none is small. */
const LEAST_ADDED_FAST_KB = 2048;

/** Those that the user has not chosen. */
export const growableKinds = (given: Partial<RamSizes> = {}) =>
  (['chipKb', 'fastKb'] as const).filter((kind) => given[kind] === undefined);

/** What a running machine can grow to with the same chips, smallest first. With a `need`, those that may meet it. */
export function largerMachines(now: RamSizes, growable: readonly RamKind[] = [], need?: Need): RamSizes[] {
  const { slowKb } = now;
  const hasSameAgnus = (chipKb: number) =>
    chipsOf({ ...now, chipKb }).hasEcsAgnus === chipsOf(now).hasEcsAgnus;
  const chipKb = growable.includes('chipKb') ? Math.max(...chipSizes.filter(hasSameAgnus)) : now.chipKb;
  const leastFastKb = Math.max(LEAST_ADDED_FAST_KB, now.fastKb + (need ? need.bytes / 1024 : 1));
  const fast = growable.includes('fastKb') ? fastSizes.filter((kb) => kb >= leastFastKb) : [];
  const withChip = chipKb > now.chipKb ? [{ chipKb, slowKb, fastKb: now.fastKb }] : [];
  if (!need) return [...withChip, ...fast.slice(-1).map((fastKb) => ({ chipKb, slowKb, fastKb }))];
  const withFast = need.isChip ? [] : fast.map((fastKb) => ({ chipKb: now.chipKb, slowKb, fastKb }));
  return [...withFast, ...(need.bytes < chipKb * 1024 ? withChip : [])];
}

/** What a program can be started again with, smallest first. The last may have the later Agnus. */
export function machinesToRestartOn(now: RamSizes, growable: readonly RamKind[] = []): RamSizes[] {
  const larger = largerMachines(now, growable);
  const { chipKb, slowKb, fastKb } = larger.at(-1) ?? now;
  const mostChipKb = growable.includes('chipKb') ? Math.max(...chipSizes) : chipKb;
  return mostChipKb > chipKb ? [...larger, { chipKb: mostChipKb, slowKb, fastKb }] : larger;
}

export function placeProgram(program: Placeable, given: Partial<RamSizes>, habits = PROGRAM): PlacedProgram {
  let trouble = '';
  for (const sizes of machinesWith(given)) {
    for (const floor of habits.chipFloors) {
      const result = tryPlacing(program, sizes, floor, habits);
      if (typeof result !== 'string') return result;
      trouble = result;
    }
  }
  throw new UserError(trouble);
}

/** LoadSeg would have kept such sections out of chip RAM, so a large program may count on having that to allocate. */
function sizesForDisk(program: Placeable, given: Partial<RamSizes>): RamSizes {
  const { sizes } = placeProgram(program, given);
  const bytes = program.sections.reduce((sum, { size }) => sum + size, 0);
  const crowds = bytes > SPARE_CHIP_BYTES && program.sections.every(({ memory }) => memory === 'any');
  return crowds ? { ...sizes, chipKb: given.chipKb ?? Math.max(sizes.chipKb, MOST_OCS_CHIP_KB) } : sizes;
}

/**
 * For programs that run one after the other on one machine. If the last has names, the others keep clear of it where
 * they can, so that its names and breakpoints mean nothing in them.
 */
export function placeInTurn(programs: readonly Placeable[], given: Partial<RamSizes>): PlacedProgram[] {
  const needs = programs.map((program) => sizesForDisk(program, given));
  const most = (key: RamKind) => Math.max(...needs.map((sizes) => sizes[key]));
  const sizes = { ...needs[0], chipKb: most('chipKb'), slowKb: most('slowKb'), fastKb: most('fastKb') };
  const last = placeProgram(programs[programs.length - 1], sizes);
  const named = last.labels.size > 0 ? last.hunks : [];
  const avoided = named.map(({ start, end }) => ({ start: start - SEGMENT_HEADER_BYTES, end }));
  const earlier = programs.slice(0, -1).map((program) => {
    const apart = attempt(() => placeProgram(program, sizes, { ...PROGRAM, avoided }));
    return apart instanceof Error ? placeProgram(program, sizes) : apart;
  });
  return [...earlier, last];
}

/** Only the room for it: it is read from the drive at each start. */
export function placeBootBlock(given: Partial<RamSizes>): PlacedProgram {
  const room = { name: 'boot', kind: 'bss', memory: 'chip', size: BOOT_BLOCK_BYTES } as const;
  const sections = [{ ...room, bytes: new Uint8Array(), relocations: [] }];
  return placeProgram({ sections, symbols: [] }, given, BOOT_BLOCK);
}
