/** Turns an expression into a function. Names are looked up once, so a condition costs little in a hot loop. */
import { c } from '../asm/dialects.ts';
import { unknownName } from '../asm/errors.ts';
import { applyBinary, parseWholeExpression, type Expression } from '../asm/expression.ts';
import { UserError } from '../formats/errors.ts';
import type { Machine } from '../machine/machine.ts';
import { cpuRegister, customRegister } from './registers.ts';
import type { Session } from './session.ts';

type Value = () => number;

/** What the operands of an expression mean. */
interface Scope {
  name(name: string): Value;
  memory(address: Expression, size: 1 | 2 | 4): Value;
}

function compileWith(expression: Expression, scope: Scope): Value {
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
function sessionScope(session: Session, wantsAddress: boolean): Scope {
  const { machine, names } = session;
  return {
    name(name) {
      const register = cpuRegister(machine, name);
      if (register) return register.read;
      const [known, counter, custom] = [names.find(name), counters.get(name), customRegister(machine, name)];
      if (known?.isLabel && known.name === name && (wantsAddress || !counter)) return () => known.value;
      if (counter) return () => counter(machine);
      if (custom) return wantsAddress ? () => custom.address : custom.read;
      if (known) return () => known.value;
      throw unknownName(name, 0);
    },
    memory(expression, size) {
      const address = compileAddress(expression, session);
      return () => machine.peek(address(), size);
    },
  };
}

export const compile = (expression: Expression, session: Session) =>
  compileWith(expression, sessionScope(session, false));

export const compileAddress = (expression: Expression, session: Session) =>
  compileWith(expression, sessionScope(session, true));
