/** What a program has been seen to do: the instructions that ran, and how each byte was used. */
import { disassemble } from '../../cpu/disassembler.ts';
import type { Machine } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';

/** How a byte was used. The first five say what the CPU did, and of those the widths mark where an item begins. */
export enum Use {
  Byte = 1,
  Word = 2,
  Long = 4,
  Read = 8,
  Written = 0x10,
  BlitterRead = 0x20,
  BlitterWritten = 0x40,
  Copper = 0x80,
  Bitplanes = 0x100,
  Sprites = 0x200,
  Audio = 0x400,
  Disk = 0x800,
  /** Only in what `Sightings` gives: an instruction that loads code has also loaded this. */
  Loaded = 0x1000,
  /** An instruction has begun here since the byte was last written. */
  Ran = 0x2000,
}
export const WIDTHS = Use.Byte | Use.Word | Use.Long;
export const CPU_USES = WIDTHS | Use.Read | Use.Written;

/** The addresses that one instruction has read, or written, are all among `first`, `first + stride` and so on to `last`. */
export interface Reach {
  first: number;
  last: number;
  /** 0 if there is one address. */
  stride: number;
}

/** An instruction is known by its place and its words, so code that is loaded over other code is kept apart from it. */
export class RanInstruction {
  hits = 0;
  /** The program writes to its operands, so only its opcode tells it from others. */
  isModified = false;
  read?: Reach = undefined;
  written?: Reach = undefined;
  /** How often it went where, if its words do not tell. */
  targets?: Map<number, number> = undefined;
  /** Those of the exceptions that began here. */
  vectors?: Set<number> = undefined;

  constructor(
    readonly address: number,
    readonly words: readonly number[],
  ) {}
}

/** A program that generates code would otherwise fill the map. */
const MOST_AT_ONE_ADDRESS = 8;
/** Likewise one that has crashed, and runs through all of its RAM. */
export const MOST_ADDRESSES = 200_000;

export type WordReader = (address: number) => number;

export const wordsOf =
  (machine: Machine): WordReader =>
  (address) =>
    machine.peek(address, 2);

export const isPresent = ({ address, words, isModified }: RanInstruction, word: WordReader) =>
  isModified ? words[0] === word(address) : words.every((each, index) => each === word(address + 2 * index));

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

export function extend(reach: Reach, address: number): void {
  const distance = Math.abs(address - reach.first);
  if (distance !== 0 && distance % reach.stride !== 0) reach.stride = greatestDivisor(reach.stride, distance);
  if (address < reach.first) reach.first = address;
  if (address > reach.last) reach.last = address;
}

export const reaches = ({ first, last, stride }: Reach, address: number) =>
  address >= first && address <= last && (address - first) % (stride || 1) === 0;

export class Observations {
  /** By address. */
  readonly instructions = new Map<number, RanInstruction[]>();
  /** For each byte. The host commits only the pages of these lists that are written. */
  readonly uses = new Uint16Array(ADDRESS_MASK + 1);
  /** For each byte, the instruction that used it last. */
  readonly users = new Int32Array(ADDRESS_MASK + 1);
  /** The uses from stored maps. They are kept apart, or loading the program again would wipe them. */
  readonly storedUses = new Uint16Array(ADDRESS_MASK + 1);
  /** How many frames all this comes from. */
  frames = 0;
  /** Goes up with each change. */
  revision = 0;

  get isFull(): boolean {
    return this.instructions.size >= MOST_ADDRESSES;
  }

  private presentAt(address: number, word: WordReader): RanInstruction | undefined {
    return this.instructions.get(address)?.find((ran) => isPresent(ran, word));
  }

  /** The one that `word` has at that address. It is added if it is new. */
  meet(address: number, word: WordReader): RanInstruction {
    const known = this.presentAt(address, word);
    if (known) return known;
    const { length } = disassemble(address, word);
    const words = Array.from({ length: length / 2 }, (_, index) => word(address + 2 * index));
    return this.add(new RanInstruction(address, words));
  }

  private add(ran: RanInstruction): RanInstruction {
    if (this.isFull && !this.instructions.has(ran.address)) return ran;
    const others = (this.instructions.get(ran.address) ?? []).sort((a, b) => b.hits - a.hits);
    this.instructions.set(ran.address, [ran, ...others.slice(0, MOST_AT_ONE_ADDRESS - 1)]);
    return ran;
  }
}
