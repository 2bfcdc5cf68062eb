/** Decides how much RAM a program gets when there is no ROM, and where in it each section goes. */
import { link, type LinkedProgram, type Program, type Section } from '../asm/program.ts';
import { UserError } from '../formats/errors.ts';
import { fastSizes, chipSizes, slowSizes, defaultSizes, type RamSizes } from './ram.ts';

export interface PlacedProgram extends LinkedProgram {
  readonly sizes: RamSizes;
  readonly userStack: number;
  readonly supervisorStack: number;
}

type Placeable = Pick<Program, 'sections' | 'symbols' | 'entry'>;
type Bank = 'chip' | 'slow' | 'fast';

interface Range {
  readonly bank: Bank;
  start: number;
  end: number;
}

const STACK_BYTES = 0x2000;
const ALIGNMENT = 8;
/** Sources often use fixed low addresses as scratch space, so sections keep above them unless they need the room. */
const CHIP_FLOORS = [0xc000, 0x400];

const alignUp = (value: number) => Math.ceil(value / ALIGNMENT) * ALIGNMENT;

class FreeMemory {
  private ranges: Range[];

  constructor({ chipKb, slowKb, fastKb }: RamSizes) {
    const range = (bank: Bank, start: number, kb: number) => ({ bank, start, end: start + kb * 1024 });
    this.ranges = [
      range('chip', 0, chipKb),
      range('slow', 0xc00000, slowKb),
      range('fast', 0x200000, fastKb),
    ];
  }

  holds(start: number, size: number): boolean {
    return this.ranges.some((range) => start >= range.start && start + size <= range.end);
  }

  reserve(start: number, size: number): void {
    this.ranges = this.ranges
      .flatMap((range) => [
        { ...range, end: Math.min(range.end, start - (start % ALIGNMENT)) },
        { ...range, start: Math.max(range.start, alignUp(start + size)) },
      ])
      .filter((range) => range.start < range.end);
  }

  /** The lowest or highest place in the first of `banks` that has room. */
  take(size: number, banks: readonly Bank[], side: 'low' | 'high'): number | undefined {
    const room = alignUp(size);
    const ordered = side === 'low' ? this.ranges : this.ranges.toReversed();
    const range = banks
      .flatMap((bank) => ordered.filter((candidate) => candidate.bank === bank))
      .find(({ start, end }) => end - start >= room);
    if (!range) return undefined;
    return side === 'low' ? (range.start += room) - room : (range.end -= room);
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
function tryPlacing(program: Placeable, sizes: RamSizes, chipFloor: number): PlacedProgram | string {
  const free = new FreeMemory(sizes);
  const fixed = program.sections.flatMap(({ origin, size }) =>
    origin === undefined || size === 0 ? [] : [{ origin, size }],
  );
  const outside = fixed.find(({ origin, size }) => !free.holds(origin, size));
  if (outside) return `there is no RAM for the ${outside.size} bytes at $${outside.origin.toString(16)}`;
  for (const { origin, size } of [{ origin: 0, size: chipFloor }, ...fixed]) free.reserve(origin, size);

  const bases = new Map<Section, number>();
  const chipFirst = (a: Section, b: Section) => Number(b.memory === 'chip') - Number(a.memory === 'chip');
  for (const section of program.sections.filter(({ origin }) => origin === undefined).sort(chipFirst)) {
    const base = free.take(section.size, banksFor(section, program), 'low');
    if (base === undefined)
      return `there is no room for the ${section.size} bytes of section ${section.name}`;
    bases.set(section, base);
  }
  const stacks = free.take(2 * STACK_BYTES, ['fast', 'slow', 'chip'], 'high');
  if (stacks === undefined) return 'there is no room for a stack';
  const linked = link(program, (section) => bases.get(section) ?? 0);
  return { ...linked, sizes, supervisorStack: stacks + STACK_BYTES, userStack: stacks + 2 * STACK_BYTES };
}

/** Every machine that has the sizes given and at least the default of the others, smallest first. */
function machinesWith(given: Partial<RamSizes>): RamSizes[] {
  const choices = (key: keyof RamSizes, all: number[]) =>
    all.filter((kb) => (given[key] === undefined ? kb >= defaultSizes[key] : kb === given[key]));
  const total = ({ chipKb, slowKb, fastKb }: RamSizes) => chipKb + slowKb + fastKb;
  return choices('chipKb', chipSizes)
    .flatMap((chipKb) => choices('slowKb', slowSizes).map((slowKb) => ({ chipKb, slowKb })))
    .flatMap((sizes) => choices('fastKb', fastSizes).map((fastKb) => ({ ...sizes, fastKb })))
    .sort((a, b) => total(a) - total(b));
}

export function placeProgram(program: Placeable, given: Partial<RamSizes>): PlacedProgram {
  let trouble = '';
  for (const sizes of machinesWith(given)) {
    for (const floor of CHIP_FLOORS) {
      const result = tryPlacing(program, sizes, floor);
      if (typeof result !== 'string') return result;
      trouble = result;
    }
  }
  throw new UserError(trouble);
}
