/** The values of source expressions: numbers, addresses in sections not yet placed, and values still to come. */
import { SourceError } from './errors.ts';
import { applyBinary, type BinaryExpression, type Expression } from './expression.ts';
import { count, LimitError, limits } from './limits.ts';

export interface Address {
  readonly section: number;
  readonly offset: number;
  /** Whether its section is known to load at 0, so that the offset can serve as a number. */
  readonly isAtZero: boolean;
  /** Of a distance between two sections: the one whose address is taken off. */
  readonly from?: number;
}

export type Known = number | Address;
export type Value = Known | Pending;

/** Depends on a symbol that is defined further down. */
export class Pending {
  private static depth = 0;
  private value?: Known;
  private resolving = false;

  constructor(private readonly compute: () => Known) {}

  resolve(): Known {
    if (this.value !== undefined) return this.value;
    if (this.resolving) throw new SourceError('this value is defined in terms of itself');
    if (Pending.depth >= limits.forwardDepth) {
      throw new LimitError(
        `a value depends on a chain of over ${count(limits.forwardDepth)} forward references`,
      );
    }
    this.resolving = true;
    Pending.depth++;
    try {
      return (this.value = this.compute());
    } finally {
      this.resolving = false;
      Pending.depth--;
    }
  }
}

export const resolve = (value: Value): Known => (value instanceof Pending ? value.resolve() : value);

export function sameValue(a: Known | undefined, b: Known | undefined): boolean {
  return typeof a === 'object' && typeof b === 'object'
    ? a.section === b.section && a.offset === b.offset && a.from === b.from
    : a === b;
}

const APART = 'these addresses are in different sections, so their distance is unknown';

export function asNumber(value: Known, at: number): number {
  if (typeof value === 'number') return value;
  if (value.from !== undefined) throw new SourceError(APART, at);
  if (value.isAtZero) return value.offset;
  throw new SourceError(
    'this needs a number, but the address of a label is unknown until the program is loaded',
    at,
  );
}

/** An address can move by a number, and be subtracted from another, or compared with one in its section. */
export function combine(node: BinaryExpression, left: Known, right: Known): Known {
  const { operator, at } = node;
  if (typeof right === 'number') {
    if (typeof left === 'number') return applyBinary(node, left, right);
    if (operator === '+' || operator === '-') return { ...left, offset: node.apply(left.offset, right) };
  } else if (typeof left === 'number') {
    if (operator === '+') return combine(node, right, left);
  } else if (/^(-|[<>=!]?=|<|>|<>)$/.test(operator) && (left.from ?? right.from) === undefined) {
    if (left.section === right.section) return node.apply(left.offset, right.offset);
    if (operator !== '-') throw new SourceError(APART, at);
    return {
      section: left.section,
      offset: left.offset - right.offset,
      isAtZero: false,
      from: right.section,
    };
  }
  return applyBinary(node, asNumber(left, at), asNumber(right, at));
}

export interface SymbolLookup {
  lookUp(name: string, at: number): Value;
  defer(compute: () => Known): Pending;
}

/** Variables, local labels and `*` mean what they mean now, even if the result has to wait. */
export function valueOf(node: Expression, names: SymbolLookup): Value {
  switch (node.kind) {
    case 'number':
      return node.value | 0;
    case 'name':
      return names.lookUp(node.name, node.at);
    case 'unary': {
      const operand = valueOf(node.operand, names);
      if (node.operator === '+') return operand;
      if (operand instanceof Pending)
        return names.defer(() => node.apply(asNumber(operand.resolve(), node.at)));
      return node.apply(asNumber(operand, node.at));
    }
    case 'binary': {
      const left = valueOf(node.left, names);
      const right = valueOf(node.right, names);
      if (!(left instanceof Pending || right instanceof Pending)) return combine(node, left, right);
      return names.defer(() => combine(node, resolve(left), resolve(right)));
    }
    case 'c':
    case 'memory':
      throw new SourceError('source cannot read memory');
  }
}
