/** Evaluates the debugger's expressions, in which every name is a plain number. */
import { unknownName } from './errors.ts';
import { applyBinary, sizeOfLetter, type Expression } from './expression.ts';

export interface Scope {
  /** Undefined for a name that means nothing. */
  name(name: string): number | undefined;
  memory(address: number, size: 1 | 2 | 4): number;
}

/** A size after a name, as in `d0.w`, takes the low part of its value. */
function valueOfName(name: string, at: number, scope: Scope): number {
  const whole = scope.name(name);
  if (whole !== undefined) return whole;
  const size = name.at(-2) === '.' ? sizeOfLetter[name.slice(-1).toLowerCase()] : undefined;
  const value = size && scope.name(name.slice(0, -2));
  if (!size || value === undefined) throw unknownName(name, at);
  return (value >>> 0) % 256 ** size;
}

export function evaluate(expression: Expression, scope: Scope): number {
  switch (expression.kind) {
    case 'number':
      return expression.value;
    case 'name':
      return valueOfName(expression.name, expression.at, scope);
    case 'memory':
      return scope.memory(evaluate(expression.address, scope), expression.size);
    case 'unary':
      return expression.apply(evaluate(expression.operand, scope));
    case 'binary': {
      const left = evaluate(expression.left, scope);
      if (expression.operator === '&&' && left === 0) return 0;
      if (expression.operator === '||' && left !== 0) return 1;
      return applyBinary(expression, left, evaluate(expression.right, scope));
    }
  }
}
