/** What an editor shows as variables. Another kind of them is one more entry of `scopes`. */
import { hex } from '../../base/numbers.ts';
import { countKeysUpTo } from '../../base/sorted.ts';
import { describeValue } from '../../base/text.ts';
import { cpuRegisters, describeStatus } from '../../machine/named-registers.ts';
import { CUSTOM_BASE, customRegisters } from '../../signals/registers.ts';
import { units } from '../../target/changes.ts';
import type { Target } from '../../target/target.ts';

export interface Variable {
  readonly name: string;
  readonly value: string;
  /** An expression for the same value. */
  readonly expression?: string;
  /** Where it lies, for watching it. */
  readonly place?: { readonly address: number; readonly size: number };
  /** Where it points, for looking at memory. */
  readonly pointsTo?: number;
  /** The command that changes it, up to the new value. */
  readonly setter?: string;
  readonly members?: () => Variable[];
}

interface Scope {
  readonly name: string;
  readonly presentationHint?: 'locals' | 'registers';
  /** `depth` counts the calls from the innermost outwards. */
  variables(target: Target, depth: number): Variable[];
}

const MOST_SHOWN_BYTES = 16;

function registers({ machine, names }: Target): Variable[] {
  return cpuRegisters.map((name) => {
    const value = machine.register(name);
    const shared = { name, expression: name, setter: `set ${name}=` };
    if (name === 'sr') return { ...shared, value: `${hex(value, 4)} ${describeStatus(value)}` };
    if (name.startsWith('d')) return { ...shared, value: `${hex(value, 8)} = ${value | 0}` };
    const symbol = names.symbol(value);
    return { ...shared, value: hex(value, 8) + (symbol ? ` <${symbol}>` : ''), pointsTo: value };
  });
}

function dataAt({ machine }: Target, name: string, address: number, size: number): Variable {
  const shared = { name, place: { address, size }, pointsTo: address };
  const unit = Object.entries(units).find(
    ([, each]) => each.size === size && (size === 1 || address % 2 === 0),
  );
  if (unit) {
    const value = describeValue(machine.peek(address, unit[1].size));
    return {
      ...shared,
      value,
      expression: `[${name}].${unit[0]}`,
      setter: `poke.${unit[0]} ${hex(address)}, `,
    };
  }
  const bytes = Buffer.from(machine.peekBytes(address, Math.min(size, MOST_SHOWN_BYTES)));
  return { ...shared, value: `${size} bytes: ${bytes.toString('hex').replace(/..\B/g, '$& ')}` };
}

/** The labels that are not of code. Each is taken to reach as far as its source line does, or else to the next label. */
export function data(target: Target): Variable[] {
  const { names, lines } = target;
  const labels = names.labels.filter(({ isOwn }) => isOwn);
  return labels.flatMap(({ name, value, isFunction }) => {
    if (isFunction || lines.codeAt(value).length > 0) return [];
    const end =
      lines.lineAt(value)?.end ??
      labels.at(countKeysUpTo(labels.length, (at) => labels[at].value, value))?.value ??
      value + units.w.size;
    return dataAt(target, name, value, end - value);
  });
}

function chips({ machine }: Target): Variable[] {
  return customRegisters.map(({ name, offset }) => ({
    name,
    value: hex(machine.chips.customRegister(offset), 4),
    place: { address: CUSTOM_BASE + offset, size: units.w.size },
    setter: `set ${name}=`,
  }));
}

function time({ machine: { frame, beam, cycle } }: Target): Variable[] {
  return Object.entries({ frame, ...beam, cycle }).map(([name, value]) => ({
    name,
    value: String(value),
    expression: name,
  }));
}

export const scopes: readonly Scope[] = [
  { name: 'Registers', presentationHint: 'registers', variables: registers },
  { name: 'Data', variables: data },
  { name: 'Time', variables: time },
  { name: 'Custom chips', variables: chips },
];
