/** What the observations say about memory as it is at one moment. */
import {
  CPU_USES,
  isPresent,
  Use,
  WIDTHS,
  type Observations,
  type RanInstruction,
  type WordReader,
} from './observations.ts';

export const chipUses = {
  'blitter source': Use.BlitterRead,
  'blitter destination': Use.BlitterWritten,
  copper: Use.Copper,
  bitplanes: Use.Bitplanes,
  sprites: Use.Sprites,
  audio: Use.Audio,
  disk: Use.Disk,
} as const;
export type ChipUse = keyof typeof chipUses;

export const chipsIn = (uses: number) =>
  (Object.keys(chipUses) as ChipUse[]).filter((chip) => uses & chipUses[chip]);

export type DataItem = {
  /** Of its first byte. */
  readonly address: number;
  /** As the CPU last used it. What only chips used is words. */
  readonly width: 1 | 2 | 4;
  /** By the CPU. */
  readonly read: boolean;
  readonly written: boolean;
  readonly chips: readonly ChipUse[];
};

export class Sightings {
  /** The instructions that ran and are in memory, by address. */
  readonly ran = new Map<number, RanInstruction>();
  /** How many ran that are not in memory. */
  readonly absent: number = 0;
  /** The instructions that have moved, unpacked or summed code. That they used a byte does not make it data. */
  private readonly loaders = new Set<number>();

  constructor(
    readonly observations: Observations,
    word: WordReader,
  ) {
    const { instructions, uses, users } = observations;
    for (const [address, all] of instructions) {
      const present = all.find((ran) => isPresent(ran, word));
      if (present) this.ran.set(address, present);
      this.absent += all.length - Number(present !== undefined);
      if (present && uses[address] & CPU_USES) this.loaders.add(users[address]);
    }
  }

  /** A byte's `Use` bits, without those that loading it left. */
  usesAt(address: number): number {
    const { uses, users } = this.observations;
    const all = uses[address];
    return all & CPU_USES && this.loaders.has(users[address]) ? all & ~CPU_USES : all;
  }

  /** The item that has this byte. */
  dataAt(address: number): DataItem | undefined {
    const uses = this.usesAt(address);
    if (uses === 0) return undefined;
    const flags = {
      read: (uses & Use.Read) !== 0,
      written: (uses & Use.Written) !== 0,
      chips: chipsIn(uses),
    };
    if (!(uses & CPU_USES)) return { address: address & ~1, width: 2, ...flags };
    for (let start = address; start > address - Use.Long; start--) {
      const width = (this.usesAt(start) & WIDTHS) as 0 | DataItem['width'];
      if (width !== 0 && start + width > address) return { address: start, width, ...flags };
    }
    return { address, width: 1, ...flags };
  }

  /** As the tracer's evidence has it. Chips do not count, since code is often loaded where a picture was. */
  widthAt(address: number): number | undefined {
    const uses = this.usesAt(address);
    return uses & Use.Read ? uses & WIDTHS : undefined;
  }
}
