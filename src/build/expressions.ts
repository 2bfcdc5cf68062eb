import type { AnyNode, CallExpression, MemberExpression } from 'acorn';
import { callBuiltin } from './library.ts';
import { load, member, store, type MemoryPlace } from './places.ts';
import type { Scope } from './scope.ts';
import { binary, choose, constant, isConstant, logical, textOf, unary, type Term } from './terms.ts';

export function expression(node: AnyNode, scope: Scope): Term {
  const compile = (child: AnyNode) => expression(child, scope);
  switch (node.type) {
    case 'Literal':
      return constant(node.value);
    case 'Identifier':
      return scope.valueOf(node.name);
    case 'UnaryExpression':
      return unary(node.operator, compile(node.argument));
    case 'BinaryExpression':
      return operation(node.operator, compile(node.left), compile(node.right));
    case 'LogicalExpression':
      return logical(
        node.operator === '||',
        compile(node.left),
        () => compile(node.right),
        (value) => scope.hold(value),
      );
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
      throw new Error(`A ${node.type} cannot be compiled`);
  }
}

function operation(operator: string, left: Term, right: Term): Term {
  if (operator !== '/') return binary(operator, left, right);
  if (isConstant(left) && isConstant(right)) return constant(Number(left.constant) / Number(right.constant));
  throw new Error('Write an integer division as Math.trunc(a / b)');
}

const read = (found: MemoryPlace | Term): Term => ('cell' in found ? load(found) : found);

function keyOf({ computed, property }: MemberExpression, scope: Scope): Term {
  return !computed && property.type === 'Identifier' ? constant(property.name) : expression(property, scope);
}

function locate(node: MemberExpression, scope: Scope): MemoryPlace | Term {
  return member(scope.frame.linker.heap, expression(node.object, scope), keyOf(node, scope));
}

/** An assignment has no value. */
function assign(node: AnyNode, operator: string, value: Term, scope: Scope): Term {
  const target = node.type === 'MemberExpression' ? locate(node, scope) : expression(node, scope);
  if ('code' in target && target.local) {
    const result = operator ? binary(operator, target, value) : value;
    return { code: `(local.set ${target.local} ${textOf(result)})`, empty: true };
  }
  if (!('cell' in target))
    throw new Error('Only a local, a typed array or a declared record can be assigned to');
  if (!operator) return store(target, value);
  const [setOffset, offset] = isConstant(target.offset) ? ['', target.offset] : scope.hold(target.offset);
  const place = { ...target, offset };
  return { code: setOffset + store(place, binary(operator, load(place), value)).code, empty: true };
}

function call({ callee, arguments: nodes }: CallExpression, scope: Scope): Term {
  const { linker } = scope.frame;
  const owner = callee.type === 'MemberExpression' ? expression(callee.object, scope) : undefined;
  const receiver = owner && isConstant(owner) ? owner.constant : undefined;
  const [first] = nodes;
  if (callee.type === 'MemberExpression') {
    const key = keyOf(callee, scope);
    if (Array.isArray(receiver) && !isConstant(key)) {
      return linker.callOneOf(
        receiver,
        key,
        nodes.map((node) => expression(node, scope)),
      );
    }
  }
  const target = expression(callee, scope);
  if (!isConstant(target) || typeof target.constant !== 'function')
    throw new Error('This is not a known function');
  if (target.constant === Math.trunc && first.type === 'BinaryExpression' && first.operator === '/') {
    return binary('/', expression(first.left, scope), expression(first.right, scope));
  }
  const args = nodes.map((node) => expression(node, scope));
  return callBuiltin(scope, target.constant, args) ?? linker.call(target.constant, args, scope.frame);
}
