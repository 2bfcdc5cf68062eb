/** What an expression compiles to, and the operators on that. */

/** Known at build time: a number, but also any object or function. */
export interface Constant {
  readonly constant: unknown;
}

/** WebAssembly text that leaves one i32 or vector, or nothing for a call without a result. */
export interface Code {
  readonly code: string;
  readonly empty?: boolean;
  readonly vector?: boolean;
  /** The direct result of `>>>`, which makes a comparison or division unsigned. */
  readonly unsigned?: boolean;
  /** The value is the address of a record with the same fields as this one. */
  readonly like?: object;
  /** The value is this local's, and so can be assigned to. */
  readonly local?: string;
  /** For a condition: code that goes to a label if it has this truth, without ever making the value. */
  readonly jump?: (truth: boolean, label: string) => string;
}

export type Term = Constant | Code;

export const isConstant = (value: Term): value is Constant => 'constant' in value;
export const isVector = (value?: Term) => value !== undefined && !isConstant(value) && value.vector === true;
export const typeOf = (value: Term) => (isVector(value) ? 'v128' : 'i32');
export const constant = (value: unknown): Constant => ({ constant: value });
export const apply = (instruction: string, ...operands: Term[]): Code => ({
  code: `(${[instruction, ...operands.map(textOf)].join(' ')})`,
});

export function textOf(value: Term): string {
  if (!isConstant(value)) return value.code;
  if (typeof value.constant !== 'boolean' && !Number.isInteger(value.constant)) {
    throw new Error(`${String(value.constant)} is not an integer`);
  }
  return `(i32.const ${Number(value.constant) | 0})`;
}

/** The code of a value that is wanted only for its effects. */
export function effectOf(value: Term): string {
  if (isConstant(value)) return '';
  return value.empty ? value.code : `(drop ${value.code})`;
}

/** A trailing underscore stands for the signed or the unsigned form. */
const operators: Record<string, [instruction: string, fold: (a: number, b: number) => number | boolean]> = {
  '+': ['add', (a, b) => a + b],
  '-': ['sub', (a, b) => a - b],
  '*': ['mul', (a, b) => a * b],
  '/': ['div_', (a, b) => Math.trunc(a / b)],
  '%': ['rem_', (a, b) => a % b],
  '&': ['and', (a, b) => a & b],
  '|': ['or', (a, b) => a | b],
  '^': ['xor', (a, b) => a ^ b],
  '<<': ['shl', (a, b) => a << b],
  '>>': ['shr_s', (a, b) => a >> b],
  '>>>': ['shr_u', (a, b) => a >>> b],
  '===': ['eq', (a, b) => a === b],
  '!==': ['ne', (a, b) => a !== b],
  '<': ['lt_', (a, b) => a < b],
  '<=': ['le_', (a, b) => a <= b],
  '>': ['gt_', (a, b) => a > b],
  '>=': ['ge_', (a, b) => a >= b],
};
const unchangedByZero = ['+', '-', '|', '^', '<<', '>>', '>>>'];

export function binary(operator: string, left: Term, right: Term): Term {
  if (!(operator in operators)) throw new Error(`The operator ${operator} cannot be compiled`);
  const [instruction, fold] = operators[operator];
  if (isConstant(left) && isConstant(right))
    return constant(fold(left.constant as number, right.constant as number));
  const sign = [left, right].some((operand) => !isConstant(operand) && operand.unsigned) ? 'u' : 's';
  const code =
    isConstant(right) && right.constant === 0 && unchangedByZero.includes(operator)
      ? textOf(left)
      : apply(`i32.${instruction.replace(/_$/, `_${sign}`)}`, left, right).code;
  return { code, unsigned: operator === '>>>' };
}

export function unary(operator: string, operand: Term): Term {
  if (operator === '!') {
    if (isConstant(operand)) return constant(!operand.constant);
    return { ...apply('i32.eqz', operand), jump: (truth, label) => jumpIf(operand, !truth, label) };
  }
  if (operator === 'void') return constant(undefined);
  if (operator === '-') return binary('-', constant(0), operand);
  if (operator === '~') return binary('^', operand, constant(-1));
  throw new Error(`The operator ${operator} cannot be compiled`);
}

/** Both sides are computed, and there is no branch. */
export const select = (test: Term, ifTrue: Term, ifFalse: Term) => apply('select', ifTrue, ifFalse, test);

/** An integer that needs some statements to run first. */
export const after = (statements: string, value: Term): Code => ({
  code: `(block (result i32) ${statements} ${textOf(value)})`,
});

/** Only the side that is needed is compiled, so the other may make no sense for these constants. */
export function choose(test: Term, ifTrue: () => Term, ifFalse: () => Term): Term {
  if (isConstant(test)) return test.constant ? ifTrue() : ifFalse();
  const [yes, no] = [ifTrue(), ifFalse()];
  if ([yes, no].every((side) => isConstant(side) || (side.local && !side.vector)))
    return select(test, yes, no);
  const empty = !isConstant(yes) && yes.empty;
  return {
    code: `(if ${empty ? '' : `(result ${typeOf(yes)})`} ${test.code} (then ${textOf(yes)}) (else ${textOf(no)}))`,
    empty,
    vector: isVector(yes),
  };
}

export function jumpIf(condition: Term, truth: boolean, label: string): string {
  if (isConstant(condition)) return Boolean(condition.constant) === truth ? `(br ${label})` : '';
  return (
    condition.jump?.(truth, label) ??
    `(br_if ${label} ${truth ? condition.code : `(i32.eqz ${condition.code})`})`
  );
}

/** `decisive` is the truth of the left side that settles the matter: true for `||`, false for `&&`. */
export function logical(
  decisive: boolean,
  left: Term,
  compileRight: () => Term,
  hold: (value: Term) => [code: string, held: Code],
): Term {
  if (isConstant(left)) return Boolean(left.constant) === decisive ? left : compileRight();
  const right = compileRight();
  const [set, held] = hold(left);
  const sides = [() => held, () => right];
  const { code } = after(set, choose(held, sides[decisive ? 0 : 1], sides[decisive ? 1 : 0]));
  const jump = (truth: boolean, label: string) =>
    truth === decisive
      ? jumpIf(left, truth, label) + jumpIf(right, truth, label)
      : `(block ${label}.not ${jumpIf(left, decisive, `${label}.not`)} ${jumpIf(right, truth, label)})`;
  return { code, jump };
}
