/** The conditions of breakpoints. */
import { c } from '../../asm/dialects.ts';
import { DISPLACED, parseWholeExpression, type Expression } from '../../asm/expression.ts';
import { attempt } from '../../base/errors.ts';
import type { BreakCondition } from '../stops/breakpoints.ts';
import type { Target } from '../target.ts';
import { machineName, type Evaluator } from './evaluation.ts';
import { compile, operandsOf } from './expressions.ts';
import type { Formula } from './formula.ts';

/**
 * Adds what each of the program's names stands for. Says whether those and the machine are all that it needs, which
 * they are not for C's variables, a record's fields, or a label that has the name of a register.
 */
function gatherNames(expression: Expression, target: Target, found: Map<string, Evaluator>): boolean {
  const gather = (part: Expression) => gatherNames(part, target, found);
  switch (expression.kind) {
    case 'c':
      return false;
    case 'number':
      return true;
    case 'memory':
      return gather(expression.address);
    case 'unary':
      return gather(expression.operand);
    case 'binary':
      return expression.operator !== DISPLACED && gather(expression.left) && gather(expression.right);
    case 'name': {
      const { name } = expression;
      if (operandsOf(target).needsTypes(expression)) return false;
      if (machineName(target.machine, name, false)) return !target.names.findAnywhere(name)?.isLabel;
      found.set(name, compile(expression, target));
      return true;
    }
  }
}

export function conditionOf(text: string, target: Target): BreakCondition {
  const expression = parseWholeExpression(text, c);
  const value = compile(expression, target);
  const named = new Map<string, Evaluator>();
  const isPlain = gatherNames(expression, target, named);
  const formula = (): Formula | undefined => {
    const values = attempt(() => new Map(Array.from(named, ([name, valueOf]) => [name, valueOf()])));
    return isPlain && !(values instanceof Error) ? { text, values } : undefined;
  };
  return { text, value, formula };
}
