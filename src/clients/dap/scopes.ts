/** What an editor shows as variables. Another kind of them is one more entry of `scopes`. */
import { c } from '../../asm/dialects.ts';
import { parseWholeExpression } from '../../asm/expression.ts';
import { attempt } from '../../base/errors.ts';
import { nameOfType } from '../../formats/programs/debug-info/types.ts';
import { hex } from '../../base/numbers.ts';
import { countKeysUpTo } from '../../base/sorted.ts';
import { describeValue } from '../../base/text.ts';
import { cpuRegisters, describeStatus } from '../../machine/named-registers.ts';
import { CUSTOM_BASE, customRegisters } from '../../signals/registers.ts';
import { units } from '../../target/changes.ts';
import { operandsOf } from '../../target/names/expressions.ts';
import type { Target } from '../../target/target.ts';
import { assign } from '../../target/variables/assign.ts';
import { frameAt, globalsOf, localsOf, type Frame, type NamedDatum } from '../../target/variables/frames.ts';
import { describeDatum, hasInsides, insidesOf } from '../../target/variables/wording.ts';

export interface Variable {
  readonly name: string;
  readonly value: string;
  readonly type?: string;
  /** An expression for the same value. */
  readonly expression?: string;
  /** Where it lies, for watching it. */
  readonly place?: { readonly address: number; readonly size: number };
  /** Where it points, for looking at memory. */
  readonly pointsTo?: number;
  /** The command that changes it, up to the new value, or else the function that does. */
  readonly setter?: string | ((value: string) => void);
  /** Of an array. */
  readonly length?: number;
  readonly members?: Listing;
}

/** An editor may ask for a long array a page at a time. */
export type Listing = (first?: number, count?: number) => Variable[];

interface Scope {
  readonly name: string;
  readonly presentationHint?: 'locals' | 'registers';
  readonly isIn?: (frame: Frame) => boolean;
  /** `depth` is the frame's number in `bt`. */
  variables(target: Target, depth: number): Variable[];
}

const MOST_SHOWN_BYTES = 16;
const MOST_SHOWN_PARTS = 40;

export function variableOfC(
  target: Target,
  depth: number,
  { name, datum }: NamedDatum,
  expression = name,
): Variable {
  const { type, place } = datum;
  const pointsTo = type.kind === 'pointer' ? attempt(() => datum.number) : place?.address;
  const holder = /^[\w.[\]>-]+$/.test(expression) ? expression : `(${expression})`;
  const pathTo = (part: string) =>
    holder + (part.startsWith('[') ? '' : type.kind === 'pointer' ? '->' : '.') + part;
  const members: Listing = (first, count) =>
    insidesOf(datum, count, first).map((part) => variableOfC(target, depth, part, pathTo(part.name)));
  const valueOf = (text: string) => operandsOf(target, depth).compile(parseWholeExpression(text, c), true)();
  return {
    name,
    value: describeDatum(target.names, datum, MOST_SHOWN_PARTS),
    type: nameOfType(type),
    expression,
    place,
    pointsTo: pointsTo instanceof Error ? undefined : pointsTo,
    setter: (text) => assign(target, datum, valueOf(text)),
    length: type.kind === 'array' ? type.count() : undefined,
    members: hasInsides(datum) ? members : undefined,
  };
}

/** An editor tells variables apart by their names, so one that an inner block hides gets a number. */
const variablesOfC = (list: (frame: Frame) => NamedDatum[]) => (target: Target, depth: number) =>
  list(frameAt(target, depth)).map((each, index, all) => {
    const hiding = all.slice(0, index).filter(({ name }) => name === each.name).length;
    const variable = variableOfC(target, depth, each);
    return hiding === 0
      ? variable
      : { ...variable, name: `${each.name} #${hiding + 1}`, expression: undefined };
  });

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
  {
    name: 'Locals',
    presentationHint: 'locals',
    isIn: ({ scope }) => scope !== undefined,
    variables: variablesOfC(localsOf),
  },
  { name: 'Globals', isIn: (frame) => globalsOf(frame).length > 0, variables: variablesOfC(globalsOf) },
  { name: 'Registers', presentationHint: 'registers', variables: registers },
  { name: 'Data', isIn: ({ scope }) => !scope, variables: data },
  { name: 'Time', variables: time },
  { name: 'Custom chips', variables: chips },
];
