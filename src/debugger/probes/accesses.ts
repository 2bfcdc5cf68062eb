/** How accesses and call stacks are told. */
import { hex } from '../../cpu/numbers.ts';
import type { Access, Call } from '../../machine/probes.ts';
import type { Names } from '../names/names.ts';
import { customRegisterAt } from '../registers.ts';
import { describeVector } from './vectors.ts';

export function describeAddress(names: Names, address: number): string {
  const register = customRegisterAt(address & ~1);
  return register ? `${hex(address)} <${register}>` : names.describe(address);
}

const hasInstruction = ({ master, write }: Access) => master === 'cpu' || (master === 'copper' && write);

/** The first access, or the long of which it is half. */
export function firstWholeAccess([first, ...others]: readonly Access[]) {
  const { master, write, pc, address, size, value, detail: old } = first;
  const isOtherHalf = (other: Access) =>
    other.master === 'cpu' &&
    other.write === write &&
    other.size === 2 &&
    Math.abs(other.address - address) === 2;
  const half = master === 'cpu' && size === 2 ? others.find(isOtherHalf) : undefined;
  const whole = {
    master,
    write,
    pc: hasInstruction(first) ? pc : null,
    address,
    size: size as number,
    value,
    old,
  };
  if (!half) return whole;
  const [high, low] = half.address < address ? [half, first] : [first, half];
  const joined = (part: 'value' | 'detail') => high[part] * 0x10000 + low[part];
  return { ...whole, address: high.address, size: 4, value: joined('value'), old: joined('detail') };
}

export type WholeAccess = ReturnType<typeof firstWholeAccess>;

/** Such as `cpu at $001004 <store> wrote $0001 over $0000 in $001100 <total>`. */
export function describeAccess(
  names: Names,
  { master, write, pc, address, size, value, old }: WholeAccess,
): string {
  const [who, place] = [
    pc === null ? master : `${master} at ${names.describe(pc)}`,
    describeAddress(names, address),
  ];
  const data = hex(value, 2 * size);
  return write
    ? `${who} wrote ${data} over ${hex(old, 2 * size)} in ${place}`
    : `${who} read ${data} from ${place}`;
}

/** A row for each routine, innermost first: where it has got to, and where it begins. */
export function backtrace(names: Names, pc: number, calls: readonly Call[]): string[] {
  return [pc, ...calls.map(({ site }) => site)].map((place, depth) => {
    const call = calls.at(depth);
    const routine = call ? ` in ${names.describe(call.entry)}` : '';
    return `#${depth} ${names.describe(place)}${routine}${call?.vector ? `, ${describeVector(call.vector)}` : ''}`;
  });
}
