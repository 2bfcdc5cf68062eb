/** Which bits of its operands each calculation needs. They go by the values, so a mask hides what it clears. */
import { lowestBit } from '../../core/integers.ts';
import { allBits, Flag, signBit, type Rule } from './flow.ts';

/** A bit of `source` that settles the result hides that of `target`, and the other way round. */
function settledBy(source: number, target: number, isSourceConstant: boolean): Rule {
  return (bits) => [bits & (isSourceConstant ? source : source | ~target), bits & ~source];
}

/** A constant is needed only where it clears a bit. */
export const and = (source: number, target: number, isConstant: boolean) =>
  settledBy(~source, ~target, isConstant);

/** A constant is needed only where it sets a bit. */
export const or = settledBy;

export const exclusiveOr: Rule = (bits) => [bits, bits];

/** Of two operands and X. A bit needs those below it only as far as a carry or a borrow really came from there. */
export function sum(source: number, target: number, result: number): Rule {
  const carries = source ^ target ^ result;
  return (bits) => {
    let needed = bits;
    for (let more = bits; more !== 0; needed |= more) more = ((more & carries) >>> 1) & ~needed;
    return [needed, needed, needed & 1 ? Flag.X : 0];
  };
}

/** Each bit of the result needs all of every operand. */
export const mixture =
  (...masks: number[]): Rule =>
  () => [...masks];

export type Shift = 'asl' | 'asr' | 'lsl' | 'lsr' | 'rol' | 'ror' | 'roxl' | 'roxr';

const modulo = (value: number, divisor: number) => ((value % divisor) + divisor) % divisor;

/** Of the operand and X. `carry` is what goes to C. */
export function shift(kind: Shift, size: number, count: number): { rule: Rule; carry: number[] } {
  const width = 8 * size;
  const isLeft = kind.endsWith('l');
  const isThroughX = kind.startsWith('rox');
  const needsOfBit = (bit: number): [number, number] => {
    let from = isLeft ? bit - count : bit + count;
    if (kind.startsWith('ro')) from = modulo(from, isThroughX ? width + 1 : width);
    if (kind === 'asr') from = Math.min(from, width - 1);
    if (isThroughX && from === width) return [0, Flag.X];
    return [from >= 0 && from < width ? 1 << from : 0, 0];
  };
  const rule: Rule = (bits) => {
    const needed = [0, 0];
    for (let left = bits & allBits(size); left !== 0; left &= left - 1) {
      const [ofOperand, ofFlags] = needsOfBit(lowestBit(left));
      needed[0] |= ofOperand;
      needed[1] |= ofFlags;
    }
    return needed;
  };
  // The carry is the bit that has just gone past the end.
  return { rule, carry: count > 0 || isThroughX ? needsOfBit(isLeft ? width : -1) : [0, 0] };
}

/** The flags that go with a result. Without `carry`, C and V are cleared. */
export function flagsOf(rule: Rule, size: number, carry?: readonly number[]): Rule {
  const ofWhole = carry ? Flag.Z | Flag.V : Flag.Z;
  return (flags) => {
    const bits = flags & ofWhole ? allBits(size) : flags & Flag.N ? signBit(size) : 0;
    const needed = rule(bits);
    return carry && flags & (Flag.C | Flag.X) ? needed.map((mask, index) => mask | carry[index]) : needed;
  };
}

/** The flags that each pair of opposite conditions tests. */
const testedFlags = [
  0,
  Flag.C | Flag.Z,
  Flag.C,
  Flag.Z,
  Flag.V,
  Flag.N,
  Flag.N | Flag.V,
  Flag.N | Flag.V | Flag.Z,
];

export const flagsOfCondition = (condition: number) => testedFlags[condition >> 1];

/** Of A, B and C. Where no one of them decides a bit alone, all that the function uses count. */
export function minterm(truths: number, words: readonly number[]): { result: number; needs: Rule } {
  const resultOf = ([a, b, c]: readonly number[]) => {
    let result = 0;
    for (let row = 0; row < 8; row++)
      if ((truths >> row) & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
  };
  const deciding = (inputs: readonly number[]) =>
    inputs.map((input, index) => resultOf(inputs) ^ resultOf(inputs.with(index, ~input)));
  const isUsed = deciding([0xf0, 0xcc, 0xaa]).map((rows) => (rows & 0xff) !== 0);
  const [a, b, c] = deciding(words);
  const needs: Rule = (bits) =>
    [a, b, c].map((alone, index) => (isUsed[index] ? bits & (alone | ~(a | b | c)) : 0));
  return { result: resultOf(words), needs };
}
