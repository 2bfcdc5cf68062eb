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

export type Span = {
  readonly start: number;
  /** The address after its last byte. */
  readonly end: number;
};

const PAGE = 0x1000;
const EMPTY_PAGE = Buffer.alloc(PAGE * Uint16Array.BYTES_PER_ELEMENT);
const isEmpty = ({ buffer, BYTES_PER_ELEMENT }: Uint16Array, page: number) =>
  EMPTY_PAGE.equals(new Uint8Array(buffer, page * BYTES_PER_ELEMENT, EMPTY_PAGE.length));

function* instructionsIn(
  { instructions }: Observations,
  { start, end }: Span,
): Generator<[number, RanInstruction[]]> {
  for (let address = start; address < end; address += 2) {
    const all = instructions.get(address);
    if (all) yield [address, all];
  }
}

export class Sightings {
  /** The instructions that ran and are in memory, by address. */
  readonly ran = new Map<number, RanInstruction>();
  /** How many ran that are not in memory. */
  readonly absent: number = 0;
  /** The instructions that have moved, unpacked, relocated or summed code. That they used a byte does not make it data. */
  private readonly loaders: Set<number>;

  constructor(
    readonly observations: Observations,
    word: WordReader,
    /** Only the instructions of a stretch are wanted. What loads code is then taken from the whole. */
    private readonly part?: { readonly span: Span; readonly whole: Sightings },
  ) {
    const { uses, users } = observations;
    const instructions = part ? instructionsIn(observations, part.span) : observations.instructions;
    this.loaders = new Set(part?.whole.loaders);
    for (const [address, all] of instructions) {
      const present = all.find((ran) => isPresent(ran, word));
      if (present) this.ran.set(address, present);
      this.absent += all.length - Number(present !== undefined);
      for (let at = address; at < address + 2 * (present?.words.length ?? 0); at += 2)
        if (uses[at] & CPU_USES) this.loaders.add(users[at]);
    }
  }

  hasRunAt(address: number): boolean {
    return this.ran.has(address) || (this.part?.whole.hasRunAt(address) ?? false);
  }

  /** A byte's `Use` bits. What the CPU has done in this session counts for more than what was stored. */
  usesAt(address: number): number {
    const { uses, users, storedUses } = this.observations;
    const seen = uses[address] & ~Use.Ran;
    const own = seen & CPU_USES && this.loaders.has(users[address]) ? (seen & ~CPU_USES) | Use.Loaded : seen;
    return own | (own & CPU_USES ? storedUses[address] & ~CPU_USES : storedUses[address]);
  }

  /** The stretches of bytes that have any of these uses, in order. */
  usedSpans(wanted = ~0): Span[] {
    const { uses, storedUses } = this.observations;
    const spans: { start: number; end: number }[] = [];
    for (let page = 0; page < uses.length; page += PAGE) {
      if (isEmpty(uses, page) && isEmpty(storedUses, page)) continue;
      for (let at = page; at < page + PAGE; at++) {
        if (!(this.usesAt(at) & wanted)) continue;
        const last = spans.at(-1);
        if (last?.end === at) last.end++;
        else spans.push({ start: at, end: at + 1 });
      }
    }
    return spans;
  }

  /** The item that has this byte. */
  dataAt(address: number): DataItem | undefined {
    const uses = this.usesAt(address);
    if ((uses & ~Use.Loaded) === 0) return undefined;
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
