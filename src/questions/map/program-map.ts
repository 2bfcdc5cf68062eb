/** The map of memory at one moment: its code, routines and data, and what refers to what. */
import { lastUpTo } from '../../base/sorted.ts';
import type { MappedInstruction } from './code.ts';
import { isCall, isFlow, referencesOf, type Reference } from './links.ts';
import { reaches, Use } from './observations.ts';
import { findRoutines, type Routine } from './routines.ts';
import type { DataItem, Sightings } from './sightings.ts';

export class ProgramMap {
  /** In order of address. */
  readonly routines: readonly Routine[];
  private readonly from = new Map<number, Reference[]>();
  private readonly to = new Map<number, Reference[]>();
  /** Those that read or wrote several places. */
  private readonly sweeps: Reference[] = [];

  constructor(
    readonly sightings: Sightings,
    /** In order of address. */
    readonly instructions: readonly MappedInstruction[],
    /** Of a part of memory: the routines that code elsewhere may have called. */
    entries: ReadonlyMap<number, unknown> = new Map(),
  ) {
    const afterCalls = new Set(instructions.filter(isCall).map(({ address, length }) => address + length));
    for (const instruction of instructions) {
      const isReturn = (to: number) => /^rt/.test(instruction.mnemonic) && afterCalls.has(to);
      const references = referencesOf(instruction, (to) => sightings.hasRunAt(to) && !isReturn(to));
      this.from.set(instruction.address, references);
      for (const reference of references) this.file(reference);
    }
    this.routines = findRoutines(
      instructions,
      ({ address }) => this.referencesFrom(address),
      (address) => this.to.get(address)?.filter(isFlow) ?? [],
      (address) => entries.has(address),
    );
  }

  /** The one that has this byte. */
  instructionAt(address: number): MappedInstruction | undefined {
    const found = lastUpTo(this.instructions, address, (instruction) => instruction.address);
    return found && address < found.address + found.length ? found : undefined;
  }

  /** The item that has this byte, unless that is code or nothing has used it. */
  dataAt(address: number): DataItem | undefined {
    return this.instructionAt(address) ? undefined : this.sightings.dataAt(address);
  }

  /** The one that has this byte. */
  routineAt(address: number): Routine | undefined {
    const found = lastUpTo(this.routines, address, ({ entry }) => entry);
    return found && address < found.end ? found : undefined;
  }

  isCalled(address: number): boolean {
    return this.to.get(address)?.some(({ kind }) => kind === 'call') ?? false;
  }

  /** The calls of a routine, and the jumps to it from others. */
  callersOf({ entry, end }: Routine): Reference[] {
    return (this.to.get(entry) ?? []).filter(
      (reference) =>
        reference.kind === 'call' || (isFlow(reference) && (reference.from < entry || reference.from >= end)),
    );
  }

  /** Of the instruction that begins there. */
  referencesFrom(address: number): readonly Reference[] {
    return this.from.get(address) ?? [];
  }

  /**
   * In order of address. Of an instruction that used many places the map keeps only the first, the last and the stride.
   * It is listed if those fit, and the place was used in that way.
   */
  referencesTo(address: number): Reference[] {
    const uses = this.sightings.observations.uses[address] | this.sightings.usesAt(address);
    const passing = this.sweeps.filter(
      ({ to: first, last = first, stride = 0, kind }) =>
        uses & (kind === 'read' ? Use.Read : Use.Written) && reaches({ first, last, stride }, address),
    );
    return [...(this.to.get(address) ?? []), ...passing].sort((a, b) => a.from - b.from);
  }

  private file(reference: Reference): void {
    if (reference.stride !== undefined) return void this.sweeps.push(reference);
    const others = this.to.get(reference.to) ?? [];
    this.to.set(reference.to, others);
    others.push(reference);
  }
}
