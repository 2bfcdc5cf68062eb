/** The numbers on the stack of a location expression. They have 32 bits, unless it has given them a type. */
import { At, Encoding, Op } from './codes.ts';
import type { Entry } from './entries.ts';
import { REGISTER_BITS } from './pieces.ts';

export interface Kind {
  readonly width: number;
  readonly isSigned: boolean;
  /** It can be moved, but not calculated with. */
  readonly isFloat?: boolean;
}

export interface Term {
  readonly value: bigint;
  readonly kind: Kind;
}

const WIDEST = 128;
export const PLAIN: Kind = { width: REGISTER_BITS, isSigned: true };

export function kindOf(type?: Entry): Kind {
  if (!type) return PLAIN;
  const encoding: Encoding | undefined = type.number(At.Encoding);
  return {
    width: Math.max(0, Math.min(8 * (type.number(At.ByteSize) ?? 0), WIDEST)),
    isSigned: encoding === Encoding.Signed || encoding === Encoding.SignedChar,
    isFloat: encoding === Encoding.Float,
  };
}

export const termOf = (value: number | bigint, kind = PLAIN): Term => ({
  value: kind.isSigned ? BigInt.asIntN(kind.width, BigInt(value)) : BigInt.asUintN(kind.width, BigInt(value)),
  kind,
});

export const unsigned = ({ value, kind }: Term) => BigInt.asUintN(kind.width, value);

const shiftCount = (count: Term) => BigInt(Math.min(Number(unsigned(count)), WIDEST));

export const unary: Partial<Record<Op, (value: bigint) => bigint>> = {
  [Op.Abs]: (value) => (value < 0n ? -value : value),
  [Op.Neg]: (value) => -value,
  [Op.Not]: (value) => ~value,
};

/** A truth is always a plain number. Division by zero gives nothing. */
export const binary: Partial<Record<Op, (a: Term, b: Term) => bigint | boolean | undefined>> = {
  [Op.And]: (a, b) => a.value & b.value,
  [Op.Div]: (a, b) => (b.value ? a.value / b.value : undefined),
  [Op.Minus]: (a, b) => a.value - b.value,
  [Op.Mod]: (a, b) =>
    b.value ? (a.kind === PLAIN ? unsigned(a) % unsigned(b) : a.value % b.value) : undefined,
  [Op.Mul]: (a, b) => a.value * b.value,
  [Op.Or]: (a, b) => a.value | b.value,
  [Op.Plus]: (a, b) => a.value + b.value,
  [Op.Shl]: (a, b) => a.value << shiftCount(b),
  [Op.Shr]: (a, b) => unsigned(a) >> shiftCount(b),
  [Op.Shra]: (a, b) => BigInt.asIntN(a.kind.width, a.value) >> shiftCount(b),
  [Op.Xor]: (a, b) => a.value ^ b.value,
  [Op.Eq]: (a, b) => a.value === b.value,
  [Op.Ge]: (a, b) => a.value >= b.value,
  [Op.Gt]: (a, b) => a.value > b.value,
  [Op.Le]: (a, b) => a.value <= b.value,
  [Op.Lt]: (a, b) => a.value < b.value,
  [Op.Ne]: (a, b) => a.value !== b.value,
};
