/** How data moves, bit by bit. A flow can be read backwards, to find sources, or forwards, to spread a mark. */

export enum Store {
  Register,
  /** The chips' registers too. */
  Memory,
  /** A constant that is part of the instruction. It counts as a whole, whichever of its bits are needed. */
  Code,
}

/** 0 to 7 are d0 to d7, and 8 to 14 are a0 to a6. Each stack pointer has its own number, whichever is a7. */
export enum CpuRegister {
  A0 = 8,
  UserStack = 15,
  SupervisorStack,
  Flags,
  Count,
}

export enum Flag {
  C = 1,
  V = 2,
  Z = 4,
  N = 8,
  X = 16,
}
export const ALL_FLAGS = Flag.X | Flag.N | Flag.Z | Flag.V | Flag.C;

export interface Place {
  readonly store: Store;
  /** An address, or a `CpuRegister`. */
  readonly at: number;
  /** In bytes. Of a register, the lowest. */
  readonly size: number;
}

export interface Bits {
  readonly place: Place;
  readonly bits: number;
}

/** For some bits of a result, the bits of each operand that made them what they are. */
export type Rule = (bits: number) => number[];

/** One result of an instruction. All its flows read their operands before any of them writes. */
export interface Flow {
  readonly to: Place;
  /** The bits that it writes. */
  readonly bits: number;
  /** None, if the result is always the same. */
  readonly from: readonly Place[];
  readonly needs: Rule;
}

export const allBits = (size: number) => (size === 4 ? -1 : (1 << (8 * size)) - 1);
export const signBit = (size: number) => 1 << (8 * size - 1);

export const FLAGS: Place = { store: Store.Register, at: CpuRegister.Flags, size: 1 };

export const isFlags = ({ store, at }: Place) => store === Store.Register && at === CpuRegister.Flags;

export const inMemory = (at: number, size: number): Place => ({ store: Store.Memory, at, size });

/** An operand that is shorter than the result gives its sign to the rest. */
export function flow(to: Place, from: readonly Place[], rule: Rule, bits = allBits(to.size)): Flow {
  const signExtended = (needed: number, index: number) => {
    const { size } = from[index];
    return needed & ~allBits(size) ? (needed & allBits(size)) | signBit(size) : needed;
  };
  return { to, bits, from, needs: (wanted) => rule(wanted).map(signExtended) };
}

export const copy = (to: Place, from: Place, bits?: number) => flow(to, [from], (wanted) => [wanted], bits);

export const fixed = (to: Place, bits?: number) => flow(to, [], () => [], bits);
