/** The bus carries a word at most. This puts an instruction's accesses together again as its bytes, words and longs. */
import { Mode, Size } from '../../cpu/operands.ts';
import { decode, type Variant } from '../../cpu/variants.ts';
import type { Machine } from '../../machine/machine.ts';
import { addressRegisters, dataRegisters } from '../../machine/named-registers.ts';
import type { Access, Master } from '../../machine/probes.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { frameBytes } from './vectors.ts';

export type WholeAccess = {
  readonly master: Master;
  readonly write: boolean;
  readonly pc: number | null;
  readonly address: number;
  readonly size: number;
  readonly value: number;
  readonly old: number;
};

/** Whatever their size says, what these move to or from the stack is an address. */
const STACKING = ['bsr', 'jsr', 'pea', 'link', 'unlk', 'rts'];
const generalRegisters = [...dataRegisters, ...addressRegisters];

/** An address at which one of MOVEM's longs starts, unless it has loaded the registers that would tell. */
function movemAnchor(machine: Machine, pc: number, { operands }: Variant): number | undefined {
  const word = (index: number) => machine.peek(pc + 2 * index, 2);
  const loads = operands[1].mode === Mode.RegisterList;
  const register = (index: number) =>
    loads && (word(1) >> index) & 1 ? NaN : machine.register(generalRegisters[index]);
  const base = dataRegisters.length + (word(0) % addressRegisters.length);
  const extension = word(2);
  const indexRegister = register(extension >> 12);
  // Only the remainder by 4 matters, so signs and high words do not.
  const anchors: Partial<Record<Mode, number>> = {
    [Mode.Indirect]: register(base),
    [Mode.PostIncrement]: machine.register(generalRegisters[base]),
    [Mode.PreDecrement]: register(base),
    [Mode.Displacement]: register(base) + extension,
    [Mode.Indexed]: register(base) + indexRegister + extension,
    [Mode.AbsoluteShort]: extension,
    [Mode.AbsoluteLong]: word(3),
    [Mode.PcDisplacement]: pc + extension,
    [Mode.PcIndexed]: pc + indexRegister + extension,
  };
  const anchor = anchors[operands[loads ? 0 : 1].mode];
  return Number.isNaN(anchor) ? undefined : anchor;
}

/** Whether a long starts at `start`, given that the CPU accessed the word there and the next. */
function startsLong(machine: Machine, { pc, write }: Access, start: number): boolean {
  const above = (stack: 'ssp' | 'a7') =>
    start - machine.probes.mainAddress(machine.register(stack) & ADDRESS_MASK);
  const call = machine.probes.calls.at(0);
  if (call?.vector && call.entry === (machine.register('pc') & ADDRESS_MASK)) {
    if (!write && start === 4 * call.vector) return true;
    // An exception's frame ends in the PC. That of an address error also has the address, after its first word.
    const length = frameBytes(call.vector);
    const offset = above('ssp');
    if (write && offset >= 0 && offset < length) return offset === 2 || offset === length - 4;
  }
  const variant = decode(machine.peek(pc, 2));
  if (!variant) return false;
  const { operation, size } = variant;
  if (operation === 'rte' || operation === 'rtr') return above(operation === 'rte' ? 'ssp' : 'a7') === -4;
  if (operation !== 'movem') return size === Size.Long || STACKING.includes(operation);
  const anchor = size === Size.Long ? movemAnchor(machine, pc, variant) : undefined;
  return anchor !== undefined && (start - anchor) % 4 === 0;
}

/** The access, or the long of which it is half if the other half is among `seen`. The instruction has just ended. */
export function wholeAccess(machine: Machine, access: Access, seen: readonly Access[]): WholeAccess {
  const { master, write, pc, address, size, value, old } = access;
  const hasInstruction = master === 'cpu' || (master === 'copper' && write);
  const alone = { master, write, pc: hasInstruction ? pc : null, address, size, value, old };
  const isWordOfCpu = (other: Access) => other.master === 'cpu' && other.size === 2 && other.write === write;
  const isOtherHalf = (other: Access) =>
    isWordOfCpu(other) &&
    Math.abs(other.address - address) === 2 &&
    startsLong(machine, access, Math.min(address, other.address));
  const half = isWordOfCpu(access) ? seen.find(isOtherHalf) : undefined;
  if (!half) return alone;
  const [high, low] = half.address < address ? [half, access] : [access, half];
  const joined = (part: 'value' | 'old') => high[part] * 0x10000 + low[part];
  return { ...alone, address: high.address, size: 4, value: joined('value'), old: joined('old') };
}
