/** How data moves, bit by bit. A flow can be read backwards, to find sources, or forwards, to spread a mark. */
import { CpuRegister } from '../../cpu/written.ts';

export enum Store {
  Register,
  /** The chips' registers too. */
  Memory,
  /** A constant that is part of the instruction. It counts as a whole, whichever of its bits are needed. */
  Code,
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

/** The host moves a7 too, but that is no more a step than a push is. */
export function registerNamed(name: string): Place | undefined {
  const numbered = /^(d[0-7]|a[0-6])$/.test(name)
    ? Number(name[1]) + (name[0] === 'a' ? CpuRegister.A0 : 0)
    : undefined;
  const others: Partial<Record<string, CpuRegister>> = {
    usp: CpuRegister.UserStack,
    ssp: CpuRegister.SupervisorStack,
    sr: CpuRegister.Flags,
  };
  const at = numbered ?? others[name];
  return at === undefined ? undefined : { store: Store.Register, at, size: at === CpuRegister.Flags ? 1 : 4 };
}
