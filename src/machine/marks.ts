/** The host's side of the core's marks: the breakpoints among them, and where the rest lie. */
import { CodeMark } from '../signals/marks.ts';
import { CUSTOM_BASE } from '../signals/registers.ts';
import type { MachineConfig } from './config.ts';
import type * as Core from './core.ts';
import { ADDRESS_MASK, EXTENDED_ROM_BASE, ROM_BASE, ROM_SIZE } from './regions.ts';
import { ramBanks } from './storage.ts';

/** What a search of the past looks for. */
export type Deed =
  | { readonly kind: 'reached'; readonly address: number }
  | { readonly kind: 'written'; readonly address: number; readonly length: number }
  /** Some of these bits of one byte of RAM. */
  | { readonly kind: 'changed'; readonly address: number; readonly mask: number };

/** Gives a byte of one of the `memories`, or of a copy of them. */
export type MarkReader = (memory: number, offset: number) => number;

type MarkTest = (read: MarkReader) => boolean;

interface Part {
  readonly kind: Deed['kind'];
  readonly start: number;
  readonly end: number;
}

const CUSTOM_BYTES = 0x200;

/** Where no marks are kept, anything may have been done. */
function testFor(deed: Deed, parts: readonly Part[]): MarkTest {
  const { kind, address } = deed;
  const last = kind === 'written' ? address + deed.length - 1 : address;
  const memory = parts.findIndex((part) => part.kind === kind && address >= part.start && last < part.end);
  if (memory < 0) return () => true;
  const offset = address - parts[memory].start;
  // The words are in the host's order, with the low byte first.
  if (kind === 'changed') return (read) => (read(memory, offset ^ 1) & deed.mask) !== 0;
  if (kind === 'reached') return (read) => (read(memory, offset >> 1) & CodeMark.Reached) !== 0;
  return (read) => {
    for (let word = offset >> 1; word <= (offset + deed.length - 1) >> 1; word++)
      if (read(memory, word)) return true;
    return false;
  };
}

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

  /** The marks of all that is worth keeping them for. */
  memories(): Uint8Array[] {
    const { changedBits, writtenWords, codeMarks } = this.core;
    return this.parts().map(({ kind, start, end }) =>
      kind === 'changed'
        ? new Uint8Array(changedBits.buffer, changedBits.byteOffset + start, end - start)
        : (kind === 'written' ? writtenWords : codeMarks).subarray(start >> 1, end >> 1),
    );
  }

  wipe(): void {
    for (const memory of this.memories()) memory.fill(0);
    for (const word of this.breakpoints) this.core.codeMarks[word] |= CodeMark.Breakpoint;
  }

  /** For each deed, a test of whether it may have been done. */
  testsFor(deeds: readonly Deed[]): MarkTest[] {
    const parts = this.parts();
    return deeds.map((deed) => testFor(deed, parts));
  }

  private parts(): Part[] {
    const ram = ramBanks(this.machine.config);
    const roms = [ROM_BASE, EXTENDED_ROM_BASE].map((start) => ({ start, end: start + ROM_SIZE }));
    const registers = { start: CUSTOM_BASE, end: CUSTOM_BASE + CUSTOM_BYTES };
    const of = (kind: Part['kind'], spans: Omit<Part, 'kind'>[]) =>
      spans.map(({ start, end }) => ({ kind, start, end }));
    return [
      ...of('changed', ram),
      ...of('written', [...ram, registers]),
      ...of('reached', [...ram, ...roms]),
    ];
  }
}
