/** The few parts of the standard library that compiled code may call. */
import { load, store } from './places.ts';
import type { Scope } from './scope.ts';
import { apply, binary, constant, isConstant, unary, type Value } from './values.ts';

type Builtin = (scope: Scope, args: Value[], receiver: ArrayBufferView) => Value;

function select(operator: string, scope: Scope, a: Value, b: Value): Value {
  const [[setA, heldA], [setB, heldB]] = [scope.hold(a), scope.hold(b)];
  const selection = apply('select', heldA, heldB, binary(operator, heldA, heldB));
  return { code: `(block (result i32) ${setA} ${setB} ${selection.code})` };
}

function addressIn(scope: Scope, bytes: ArrayBufferView, index: Value): Value {
  if (!(bytes instanceof Uint8Array)) throw new Error('Only a Uint8Array can be filled');
  return binary('+', index, constant(scope.frame.linker.heap.addressOfArray(bytes)));
}

const fill: Builtin = (scope, [value, from, to], bytes) => {
  const [setStart, start] = scope.hold(from ?? constant(0));
  const length = binary('-', to ?? constant(bytes.byteLength), start);
  return {
    code: setStart + apply('memory.fill', addressIn(scope, bytes, start), value, length).code,
    empty: true,
  };
};

/** A DataView is for unaligned access, and must ask for little-endian. */
function unaligned(scope: Scope, view: ArrayBufferView, offset: Value, littleEndian?: Value) {
  if (!littleEndian || !isConstant(littleEndian) || !littleEndian.constant)
    throw new Error('Not little-endian');
  return { cell: 'Int32', base: scope.frame.linker.heap.addressOfArray(view), offset };
}

const pure = new Map<unknown, Builtin>([
  [Number, (_, [flag]) => flag],
  [Math.imul, (_, [a, b]) => binary('*', a, b)],
  [Math.clz32, (_, [a]) => apply('i32.clz', a)],
  [Math.min, (scope, [a, b]) => select('<', scope, a, b)],
  [Math.max, (scope, [a, b]) => select('>', scope, a, b)],
  [
    Math.abs,
    (scope, [a]) => {
      const [set, held] = scope.hold(a);
      return {
        code: `(block (result i32) ${set} ${apply('select', unary('-', held), held, binary('<', held, constant(0))).code})`,
      };
    },
  ],
]);

const methods = new Map<unknown, Builtin>([
  [Uint8Array.prototype.fill, fill],
  [DataView.prototype.getInt32, (scope, [at, order], view) => load(unaligned(scope, view, at, order))],
  [
    DataView.prototype.setInt32,
    (scope, [at, value, order], view) => store(unaligned(scope, view, at, order), value),
  ],
]);

export function callBuiltin(
  scope: Scope,
  callee: CallableFunction,
  args: Value[],
  receiver: unknown,
): Value | undefined {
  if (pure.has(callee) && args.every(isConstant)) return constant(callee(...args.map((arg) => arg.constant)));
  return (pure.get(callee) ?? methods.get(callee))?.(scope, args, receiver as ArrayBufferView);
}
