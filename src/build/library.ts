/** The few parts of the standard library that compiled code may call, and the functions on vectors. */
import type { Native } from '../core/lanes.ts';
import { member, type MemoryPlace } from './places.ts';
import type { Scope } from './scope.ts';
import { after, apply, binary, constant, isConstant, select, unary, type Term } from './terms.ts';

type Builtin = (scope: Scope, args: Term[]) => Term;

/** `a` if it stands to `b` as the operator says, or else `b`. */
function extreme(operator: string, scope: Scope, a: Term, b: Term): Term {
  const [[setA, heldA], [setB, heldB]] = [scope.hold(a), scope.hold(b)];
  return after(setA + setB, select(binary(operator, heldA, heldB), heldA, heldB));
}

const pure = new Map<unknown, Builtin>([
  [Number, (_, [flag]) => flag],
  [Math.imul, (_, [a, b]) => binary('*', a, b)],
  [Math.clz32, (_, [a]) => apply('i32.clz', a)],
  [Math.min, (scope, args) => args.reduce((a, b) => extreme('<', scope, a, b))],
  [Math.max, (scope, args) => args.reduce((a, b) => extreme('>', scope, a, b))],
  [
    Math.abs,
    (scope, [a]) => {
      const [set, held] = scope.hold(a);
      return after(set, select(binary('<', held, constant(0)), unary('-', held), held));
    },
  ],
]);

/** Those of src/core/lanes.ts. One that reaches memory takes an array and an index first. */
function callNative({ instruction }: Native, scope: Scope, args: Term[]): Term {
  const result = instruction.includes('store')
    ? { empty: true }
    : { vector: !/extract|true/.test(instruction) };
  if (!/load|store/.test(instruction)) return { ...apply(instruction, ...args), ...result };
  const [array, index, ...rest] = args;
  const { base, offset } = member(scope.frame.linker.heap, array, index) as MemoryPlace;
  return { ...apply(`${instruction} offset=${base}`, offset, ...rest), ...result };
}

export function callBuiltin(scope: Scope, callee: CallableFunction, args: Term[]): Term | undefined {
  if ('instruction' in callee) return callNative(callee as Native, scope, args);
  if (pure.has(callee) && args.every(isConstant)) return constant(callee(...args.map((arg) => arg.constant)));
  return pure.get(callee)?.(scope, args);
}
