/** The host's side of the core's marks: the breakpoints among them, and where each deed leaves its own. */
import { oncePer } from '../base/once.ts';
import { CpuRegister, loadsList, registersWrittenBy } from '../cpu/written.ts';
import { MARKED_WORDS, marksAt, WordPart, ZONE, zoneOf } from '../signals/mark-layout.ts';
import { CodeMark } from '../signals/marks.ts';
import { CUSTOM_BASE } from '../signals/registers.ts';
import type { MachineConfig } from './config.ts';
import type * as Core from './core.ts';
import { MarkSet, type MarkRange } from './mark-set.ts';
import { ADDRESS_MASK, EXTENDED_ROM_BASE, ROM_BASE, ROM_SIZE } from './regions.ts';
import { ramBanks } from './storage.ts';

/** What a search of the past looks for. */
export type Deed =
  | { readonly kind: 'reached'; readonly address: number }
  /** As a watch would see it. */
  | { readonly kind: 'written' | 'read'; readonly address: number; readonly length: number }
  /** Some of these bits of one byte of RAM. */
  | { readonly kind: 'changed'; readonly address: number; readonly mask: number };

/** Other memory, or none, has come to be at some address. */
export const REMAPPING: Deed = { kind: 'changed', address: ROM_BASE, mask: 0xff };

/** Addresses for which one kind of marks is kept. */
interface Part {
  readonly kind: Deed['kind'];
  readonly start: number;
  readonly end: number;
}

const ROMS = [EXTENDED_ROM_BASE, ROM_BASE].map((start) => ({ start, end: start + ROM_SIZE }));
const REGISTERS = [
  { start: 0xbfd000, end: 0xbff000 },
  { start: CUSTOM_BASE, end: CUSTOM_BASE + 0x200 },
];

/** The byte that has an address's marks. The changed words are in the host's order, with the low byte first. */
const byteOf = (kind: Deed['kind'], address: number) =>
  marksAt[kind] + (kind === 'changed' ? address ^ 1 : address >> 1);

function partsOf(config: MachineConfig): Part[] {
  const ram = ramBanks(config);
  const of = (kind: Part['kind'], spans: Omit<Part, 'kind'>[]) =>
    spans.map(({ start, end }) => ({ kind, start, end }));
  return [
    ...of('changed', [...ram, { start: ROM_BASE, end: ROM_BASE + 1 }]),
    ...of('written', [...ram, ...REGISTERS, ...ROMS]),
    ...of('read', [...ram, ...REGISTERS, ...ROMS]),
    ...of('reached', [...ram, ...ROMS]),
  ];
}

const zonesOf = oncePer((config: MachineConfig) =>
  partsOf(config).flatMap(({ kind, start, end }) => {
    const [first, last] = [start, end - 1].map((address) => zoneOf(byteOf(kind, address) >> 2));
    return Array.from({ length: last + 1 - first }, (_, index) => first + index);
  }),
);

const inByte = (byte: number, bits: number): MarkRange => ({
  first: byte >> 2,
  last: byte >> 2,
  mask: bits << (8 * (byte & 3)),
});

/** So many addresses have their marks of reads, or of writes, in one value. */
const GROUP = 8;

function accessRanges(kind: Deed['kind'], address: number, length: number): MarkRange[] {
  const ranges = [];
  for (let at = address, end = address + length; at < end;) {
    const byte = byteOf(kind, at);
    const groups = at % GROUP === 0 ? Math.floor((end - at) / GROUP) : 0;
    if (groups > 0) ranges.push({ first: byte >> 2, last: (byte >> 2) + groups - 1, mask: -1 });
    else ranges.push(inByte(byte, WordPart.Whole | (WordPart.HighByte << (at & 1))));
    at += groups * GROUP || 1;
  }
  return ranges;
}

function rangesOf(deed: Deed): MarkRange[] {
  if ('length' in deed) return accessRanges(deed.kind, deed.address, deed.length);
  return [inByte(byteOf(deed.kind, deed.address), 'mask' in deed ? deed.mask : CodeMark.Reached)];
}

const EVERY_REGISTER = -1;
const ALL_BUT_STACKS = (1 << CpuRegister.UserStack) - 1;

/** For whole groups of addresses. */
const reachedIn = (start: number, end: number): MarkRange => ({
  first: byteOf('reached', start) >> 2,
  last: (byteOf('reached', end) >> 2) - 1,
  mask: CodeMark.Reached * 0x01010101,
});

const codeOf = oncePer((config: MachineConfig) =>
  partsOf(config)
    .filter(({ kind }) => kind === 'reached')
    .sort((a, b) => a.start - b.start),
);

export class Marks {
  private readonly breakpoints = new Set<number>();

  constructor(
    private readonly core: typeof Core,
    private readonly machine: { readonly config: MachineConfig },
  ) {}

  setBreakpoint(address: number, on: boolean): void {
    const word = (address & ADDRESS_MASK) >> 1;
    const { codeMarks } = this.core;
    this.breakpoints[on ? 'add' : 'delete'](word);
    codeMarks[word] = (codeMarks[word] & ~CodeMark.Breakpoint) | (on ? CodeMark.Breakpoint : 0);
  }

  /** Those in which marks are kept. */
  get zones(): readonly number[] {
    return zonesOf(this.machine.config);
  }

  /** For each zone that has any. Leaves the machine with none. */
  take(): Map<number, MarkSet> {
    const { takeMarks, steps, codeMarks } = this.core;
    const taken = new Map<number, MarkSet>();
    for (const zone of this.zones) {
      const length = takeMarks(zone * ZONE);
      if (length > 0) taken.set(zone, new MarkSet(steps.slice(0, length)));
    }
    for (const word of this.breakpoints) codeMarks[word] |= CodeMark.Breakpoint;
    return taken;
  }

  /** Among those that have yet to be taken. */
  hasAny({ first, last, mask }: MarkRange): boolean {
    return this.core.firstMarked(first, last, mask) <= last;
  }

  wipe(ranges: readonly MarkRange[]): void {
    const { allMarks } = this.core;
    for (const { first, last, mask } of ranges) for (let at = first; at <= last; at++) allMarks[at] &= ~mask;
  }

  /**
   * A bit for each `CpuRegister` that may have been written by the instructions that have been reached since the marks
   * were last taken. The machine must stand in that time.
   */
  get registersWritten(): number {
    const { changedBits, codeMarks, firstMarked, peekWord } = this.core;
    const isChanged = (address: number) => changedBits[(address & ADDRESS_MASK) >> 1] !== 0;
    if (isChanged(REMAPPING.address)) return EVERY_REGISTER;
    let registers = 0;
    for (const { start, end } of codeOf(this.machine.config)) {
      const { first, last, mask } = reachedIn(start, end);
      for (let value = first; (value = firstMarked(value, last, mask)) <= last; value++) {
        const group = start + (value - first) * GROUP;
        for (let at = group; at < group + GROUP; at += 2) {
          if (!(codeMarks[at >> 1] & CodeMark.Reached)) continue;
          const opcode = peekWord(at);
          if (isChanged(at) || (loadsList(opcode) && isChanged(at + 2))) return EVERY_REGISTER;
          registers |= registersWrittenBy(opcode, peekWord((at + 2) & ADDRESS_MASK));
        }
        if ((registers & ALL_BUT_STACKS) === ALL_BUT_STACKS) return EVERY_REGISTER;
      }
    }
    return registers;
  }

  /** Whether an instruction has ever been reached where marks are not taken, such as in a mirror. */
  get hasStrayed(): boolean {
    const code = codeOf(this.machine.config);
    return code.some(({ end }, index) =>
      this.hasAny(reachedIn(end, code.at(index + 1)?.start ?? 2 * MARKED_WORDS)),
    );
  }

  /** Each of the deeds leaves a mark in one of these. There are none if any is done where no marks are kept. */
  rangesOf(deeds: readonly Deed[]): MarkRange[] | undefined {
    const parts = partsOf(this.machine.config);
    const isMarked = (deed: Deed) => {
      const last = 'length' in deed ? deed.address + deed.length - 1 : deed.address;
      return parts.some(({ kind, start, end }) => kind === deed.kind && deed.address >= start && last < end);
    };
    return deeds.every(isMarked) ? deeds.flatMap(rangesOf) : undefined;
  }
}
