/** Turns an expression into a function. Names are looked up once, so a condition costs little in a hot loop. */
import { c } from '../../asm/dialects.ts';
import { unknownName } from '../../asm/errors.ts';
import { applyBinary, parseWholeExpression, type Expression } from '../../asm/expression.ts';
import { UserError } from '../../base/errors.ts';
import { didYouMean } from '../../base/spelling.ts';
import type { Machine } from '../../machine/machine.ts';
import { cpuRegister, customRegister } from '../../machine/named-registers.ts';
import { CUSTOM_BASE, customRegisters } from '../../signals/registers.ts';
import type { Target } from '../target.ts';
import { refusePaddedAddress } from './padded-numbers.ts';

type Evaluator = () => number;

/** What the operands of an expression mean. */
interface Meanings {
  name(name: string): Evaluator;
  memory(address: Expression, size: 1 | 2 | 4): Evaluator;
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
  const [register, rest] = [compileWith(sum.register, scope), compileWith(sum.rest, scope)];
  return () => {
    const base = rest();
    return base + (isCustomBase(base) ? sum.offset : register());
  };
}

function compileWith(expression: Expression, scope: Meanings): Evaluator {
  switch (expression.kind) {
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
      const sum = compileCustomSum(expression, scope);
      if (sum) return sum;
      const [left, right] = [compileWith(expression.left, scope), compileWith(expression.right, scope)];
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

const counters = new Map<string, (machine: Machine) => number>([
  ['frame', (machine) => machine.frame],
  ['cycle', (machine) => machine.cycle],
  ['vpos', (machine) => machine.beam.vpos],
  ['hpos', (machine) => machine.beam.hpos],
]);

/**
 * Where an address is wanted, a custom register stands for its address and a label may be called `frame`.
 * A program's constants come last, since many a source has `COLOR00 equ $180`.
 */
function targetScope(target: Target, wantsAddress: boolean): Meanings {
  const { machine, names } = target;
  return {
    name(name) {
      const register = cpuRegister(machine, name);
      if (register) return register.read;
      const [known, counter, custom] = [names.find(name), counters.get(name), customRegister(machine, name)];
      if (known?.isLabel && known.name === name && (wantsAddress || !counter)) return () => known.value;
      if (counter) return () => counter(machine);
      if (custom) return wantsAddress ? () => custom.address : custom.read;
      if (known) return () => known.value;
      const all = [...names.all, ...customRegisters].map((entry) => entry.name);
      throw unknownName(name, 0, didYouMean(name, [...all, ...counters.keys()]));
    },
    customOffset(name) {
      const [known, custom] = [names.find(name), customRegister(machine, name)];
      return custom && !(known?.isLabel && known.name === name) ? custom.address - CUSTOM_BASE : undefined;
    },
    memory(expression, size) {
      const address = compileAddress(expression, target);
      return () => machine.peek(address(), size);
    },
  };
}

export const compile = (expression: Expression, target: Target) =>
  compileWith(expression, targetScope(target, false));

export const compileAddress = (expression: Expression, target: Target) =>
  compileWith(expression, targetScope(target, true));
