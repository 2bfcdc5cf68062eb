import type { AnyNode, CallExpression, LogicalExpression, MemberExpression } from 'acorn';
import { choose, logical, not } from './conditions.ts';
import { callBuiltin } from './library.ts';
import { binary, negative } from './operators.ts';
import { load, member, store, type MemoryPlace } from './places.ts';
import { at, refuse } from './refusal.ts';
import type { Scope } from './scope.ts';
import {
  after,
  constant,
  EFFECT,
  effectOf,
  isConstant,
  NOTHING,
  requireAssignable,
  textOf,
  type Term,
} from './terms.ts';

export const expression = (node: AnyNode, scope: Scope): Term => at(node, () => translate(node, scope));

function translate(node: AnyNode, scope: Scope): Term {
  const compile = (child: AnyNode) => expression(child, scope);
  switch (node.type) {
    case 'Literal':
      return constant(node.regex ? refuse('A regular expression cannot be compiled') : node.value);
    case 'Identifier':
      return scope.valueOf(node.name);
    case 'UnaryExpression':
      return unary(node.operator, compile(node.argument));
    case 'BinaryExpression':
      return binary(node.operator, compile(node.left), compile(node.right));
    case 'LogicalExpression':
      return shortCircuit(node, scope);
    case 'ConditionalExpression':
      return choose(
        compile(node.test),
        () => compile(node.consequent),
        () => compile(node.alternate),
      );
    case 'MemberExpression':
      return read(locate(node, scope));
    case 'AssignmentExpression':
      return assign(node.left, node.operator.slice(0, -1), compile(node.right), scope);
    case 'UpdateExpression':
      return assign(node.argument, node.operator[0], constant(1), scope);
    case 'CallExpression':
      return call(node, scope);
    default:
      return refuse(`This syntax (${node.type}) cannot be compiled`);
  }
}

function unary(operator: string, operand: Term): Term {
  switch (operator) {
    case '!':
      return not(operand);
    case '-':
      return negative(operand);
    case '~':
      return binary('^', operand, constant(-1));
    case 'void':
      return isConstant(operand) ? constant(undefined) : { type: NOTHING, code: effectOf(operand) };
    default:
      return refuse(`The operator ${operator} cannot be compiled`);
  }
}

function shortCircuit(node: LogicalExpression, scope: Scope): Term {
  const left = expression(node.left, scope);
  const right = () => expression(node.right, scope);
  if (node.operator !== '??')
    return logical(node.operator === '||', left, right, (value) => scope.hold(value));
  if (!isConstant(left)) return refuse('Only a constant can stand before ??');
  return left.constant === undefined || left.constant === null ? right() : left;
}

const read = (found: MemoryPlace | Term): Term => ('cell' in found ? load(found) : found);

function keyOf({ computed, property }: MemberExpression, scope: Scope): Term {
  return !computed && property.type === 'Identifier' ? constant(property.name) : expression(property, scope);
}

function locate(node: MemberExpression, scope: Scope): MemoryPlace | Term {
  return member(scope.frame.linker.heap, expression(node.object, scope), keyOf(node, scope));
}

/** Its value cannot be used, so no local changes in the middle of a calculation. */
function assign(node: AnyNode, operator: string, value: Term, scope: Scope): Term {
  const target = node.type === 'MemberExpression' ? locate(node, scope) : expression(node, scope);
  if ('code' in target && target.isVariable) {
    const result = operator ? binary(operator, target, value) : value;
    requireAssignable(target.type, result);
    return { type: EFFECT, code: `(local.set ${target.local} ${textOf(result)})` };
  }
  if (!('cell' in target))
    return refuse(
      'Only a local let, a parameter that is not given a constant, or declared data can be assigned to',
    );
  if (!operator) return store(target, value);
  const [filling, offset] = isConstant(target.offset) ? [() => '', target.offset] : scope.hold(target.offset);
  const place = { ...target, offset };
  return { type: EFFECT, code: filling() + store(place, binary(operator, load(place), value)).code };
}

/** JavaScript computes the index before the arguments, but WebAssembly takes it after them. */
function callByIndex(callees: unknown[], index: Term, args: Term[], scope: Scope): Term {
  const { linker } = scope.frame;
  if (args.length === 0) return linker.callOneOf(callees, index, args);
  const [filling, held] = scope.hold(index);
  return linker.callOneOf(callees, held, args.with(0, after([filling], args[0])));
}

function call({ callee, arguments: nodes }: CallExpression, scope: Scope): Term {
  const compileArguments = () => nodes.map((node) => expression(node, scope));
  if (callee.type === 'MemberExpression') {
    const owner = expression(callee.object, scope);
    const key = keyOf(callee, scope);
    if (isConstant(owner) && Array.isArray(owner.constant) && !isConstant(key))
      return callByIndex(owner.constant, key, compileArguments(), scope);
  }
  const target = expression(callee, scope);
  if (!isConstant(target) || typeof target.constant !== 'function')
    return refuse('This is not a known function');
  const [only] = nodes.length === 1 ? nodes : [];
  if (target.constant === Math.trunc && only?.type === 'BinaryExpression' && only.operator === '/')
    return binary('truncated /', expression(only.left, scope), expression(only.right, scope));
  const args = compileArguments();
  return (
    callBuiltin(scope, target.constant, args) ?? scope.frame.linker.call(target.constant, args, scope.frame)
  );
}
