/** Turns an expression into a function. Names are looked up once, so a condition costs little in a hot loop. */
import { c } from '../../asm/dialects.ts';
import { unknownName } from '../../asm/errors.ts';
import { applyBinary, DISPLACED, parseWholeExpression, type Expression } from '../../asm/expression.ts';
import { UserError } from '../../base/errors.ts';
import type { Machine } from '../../machine/machine.ts';
import { cpuRegister, customRegister } from '../../machine/named-registers.ts';
import { CUSTOM_BASE } from '../../signals/registers.ts';
import { refusePaddedAddress } from './padded-numbers.ts';

export type Evaluator = () => number;

/** What the operands of an expression mean. */
export interface Meanings {
  name(name: string): Evaluator;
  memory(address: Expression, size: 1 | 2 | 4): Evaluator;
  /** Such as `health(a1)`. */
  field?(name: string, base: Expression): Evaluator;
  /** From $DFF000, if the name is that of a custom register. */
  customOffset?(name: string): number | undefined;
}

const isCustomBase = (value: number) => value >= CUSTOM_BASE && value < CUSTOM_BASE + 0x200;

/** Parts a sum into the first custom register that it adds, and all the rest. */
function splitSum(
  term: Expression,
  scope: Meanings,
): { register: Expression; offset: number; rest: Expression } | undefined {
  if (term.kind === 'name') {
    const offset = scope.customOffset?.(term.name);
    return offset === undefined ? undefined : { register: term, offset, rest: { kind: 'number', value: 0 } };
  }
  if (term.kind !== 'binary' || (term.operator !== '+' && term.operator !== '-')) return undefined;
  const left = splitSum(term.left, scope);
  if (left) return { ...left, rest: { ...term, left: left.rest } };
  const right = term.operator === '+' ? splitSum(term.right, scope) : undefined;
  return right && { ...right, rest: { ...term, right: right.rest } };
}

/** Added to the chips' base, as in `a6+COLOR00`, a custom register is the offset that it is in source. */
function compileCustomSum(expression: Expression, scope: Meanings): Evaluator | undefined {
  const sum = splitSum(expression, scope);
  if (!sum) return undefined;
  const register = compileWith(sum.register, scope);
  const rest = compileWith(sum.rest, scope);
  return () => {
    const base = rest();
    return base + (isCustomBase(base) ? sum.offset : register());
  };
}

export function compileWith(expression: Expression, scope: Meanings): Evaluator {
  switch (expression.kind) {
    case 'c':
      throw new UserError('a whole number is wanted here, with no variables of C');
    case 'number':
      return () => expression.value;
    case 'name':
      return scope.name(expression.name);
    case 'memory':
      return scope.memory(expression.address, expression.size);
    case 'unary': {
      const operand = compileWith(expression.operand, scope);
      return () => expression.apply(operand());
    }
    case 'binary': {
      if (expression.operator === DISPLACED && expression.left.kind === 'name') {
        if (!scope.field) throw new UserError('a field cannot be read here');
        return scope.field(expression.left.name, expression.right);
      }
      const sum = compileCustomSum(expression, scope);
      if (sum) return sum;
      const left = compileWith(expression.left, scope);
      const right = compileWith(expression.right, scope);
      if (expression.operator === '&&') return () => Number(left() !== 0 && right() !== 0);
      if (expression.operator === '||') return () => Number(left() !== 0 || right() !== 0);
      return () => applyBinary(expression, left(), right());
    }
  }
}

/** The value of an expression that has no part of the machine in it. */
export function constant(
  text: string,
  valueOf: (name: string) => number | undefined = () => undefined,
): number {
  refusePaddedAddress(text);
  return compileWith(parseWholeExpression(text, c), {
    name(name) {
      const value = valueOf(name);
      if (value === undefined) throw unknownName(name, 0);
      return () => value;
    },
    memory() {
      throw new UserError('memory cannot be read here');
    },
  })();
}

export const counters = new Map<string, (machine: Machine) => number>([
  ['frame', (machine) => machine.frame],
  ['cycle', (machine) => machine.cycle],
  ['vpos', (machine) => machine.beam.vpos],
  ['hpos', (machine) => machine.beam.hpos],
]);

/** A register or a counter. Where an address is wanted, a custom register stands for its address. */
export function machineName(machine: Machine, name: string, wantsAddress: boolean): Evaluator | undefined {
  const register = cpuRegister(machine, name);
  if (register) return register.read;
  const counter = counters.get(name);
  if (counter) return () => counter(machine);
  const custom = customRegister(machine, name);
  return custom && (wantsAddress ? () => custom.address : custom.read);
}

export function customOffset(machine: Machine, name: string): number | undefined {
  const custom = customRegister(machine, name);
  return custom && custom.address - CUSTOM_BASE;
}
