/** What each of the 68000's instructions does to data. */
import { isStepped, signed } from '../../cpu/addressing.ts';
import type { Operation } from '../../cpu/instructions.ts';
import { Mode, reverseRegisterList, Size } from '../../cpu/operands.ts';
import type { Variant } from '../../cpu/variants.ts';
import { CpuRegister } from '../../cpu/written.ts';
import {
  ALL_FLAGS,
  allBits,
  copy,
  fixed,
  Flag,
  FLAGS,
  flow,
  inMemory,
  isFlags,
  signBit,
  Store,
  type Bits,
  type Flow,
  type Place,
  type Rule,
} from './flow.ts';
import * as rules from './rules.ts';
import type { Step, Value } from './step.ts';

type Family = (step: Step, variant: Variant) => Flow[];

const ALL_BUT_X = ALL_FLAGS & ~Flag.X;
const same: Rule = (bits) => [bits];

const isSame = (a: Place, b: Place) => a.store === Store.Register && a.store === b.store && a.at === b.at;

/** A result, and N and Z by it. */
const tested = (to: Place, from: readonly Place[], rule: Rule): Flow[] => [
  flow(to, from, rule),
  flow(FLAGS, from, rules.flagsOf(rule, to.size), ALL_BUT_X),
];

const move: Family = (step, { size, operands }) => {
  const from = step.operand(0, size);
  const to = step.destination(1, size);
  if (isFlags(to)) return [copy(to, from, ALL_FLAGS)];
  if (isFlags(from)) return [flow(to, [from], (bits) => [bits & ALL_FLAGS])];
  return operands.some(({ mode }) => mode === Mode.UserStackPointer)
    ? [copy(to, from)]
    : tested(to, [from], same);
};

const logic =
  (ruleOf: (source: number, target: number, isConstant: boolean) => Rule): Family =>
  (step, { size }) => {
    const from = [step.operand(0, size), step.operand(1, size)];
    const [source, target] = from;
    const rule = ruleOf(source.value, target.value, source.store === Store.Code);
    return isFlags(target) ? [flow(target, from, rule, ALL_FLAGS)] : tested(target, from, rule);
  };

const exclusiveOr: Family = (step, variant) => {
  const source = step.operand(0, variant.size);
  const target = step.operand(1, variant.size);
  return isSame(source, target)
    ? tested(target, [], () => [])
    : logic(() => rules.exclusiveOr)(step, variant);
};

function shifted(kind: rules.Shift, target: Place, count: number): Flow[] {
  const { rule, carry } = rules.shift(kind, target.size, count);
  const keepsX = count === 0 || kind === 'rol' || kind === 'ror';
  const from = [target, FLAGS];
  const ofFlags = rules.flagsOf(rule, target.size, carry);
  // Only these two can overflow. Every bit that passed the top then has a say.
  const withOverflow: Rule = (flags) =>
    flags & Flag.V && kind === 'asl' ? [allBits(target.size), 0] : ofFlags(flags & ~Flag.V);
  return [flow(target, from, rule), flow(FLAGS, from, withOverflow, keepsX ? ALL_BUT_X : ALL_FLAGS)];
}

const shift: Family = (step, { operation, size, operands }) => {
  const count = operands.length === 1 ? 1 : step.operand(0, Size.Byte).value & 63;
  return shifted(operation as rules.Shift, step.operand(operands.length - 1, size), count);
};

/** `target` plus or minus `source`, and X if it is `extended`. Without a `target`, that is zero. */
function summed(step: Step, sign: 1 | -1, source: Value, target?: Value, isExtended = false): Flow[] {
  const to = target ?? source;
  const x = isExtended && step.trace.status(step.record) & Flag.X ? 1 : 0;
  const a = signed(source.size, source.value);
  const b = target?.value ?? 0;
  const whole = rules.sum(a, b, b + sign * (a + x));
  const rule: Rule = (bits) => whole(bits).map((needed, index) => (index < 2 || isExtended ? needed : 0));
  const from = [source, to, FLAGS];
  // A borrow is a comparison, in which every bit has a say.
  const ofFlags = rules.flagsOf(rule, to.size, rule(sign > 0 ? signBit(to.size) : allBits(to.size)));
  const withOldZero: Rule = (flags) => {
    const [ofSource, ofTarget, ofX] = ofFlags(flags);
    return [ofSource, ofTarget, ofX | (isExtended ? flags & Flag.Z : 0)];
  };
  return [flow(to, from, rule), flow(FLAGS, from, withOldZero, ALL_FLAGS)];
}

/** A register that is taken from itself keeps nothing of what it held. */
function cancelled(target: Value, isExtended: boolean): Flow[] {
  if (!isExtended) return [fixed(target), fixed(FLAGS, ALL_FLAGS)];
  return [
    flow(target, [FLAGS], () => [Flag.X]),
    flow(FLAGS, [FLAGS], (flags) => [Flag.X | (flags & Flag.Z)], ALL_FLAGS),
  ];
}

const arithmetic =
  (sign: 1 | -1, isExtended = false): Family =>
  (step, { size, operands }) => {
    const isAddress = operands[1].mode === Mode.AddressRegister;
    const source = step.operand(0, size);
    const target = step.operand(1, isAddress ? Size.Long : size);
    let flows = summed(step, sign, source, target, isExtended);
    if (isSame(source, target) && source.size === target.size)
      flows = sign > 0 ? doubled(flows[1], target, isExtended) : cancelled(target, isExtended);
    return isAddress ? flows.slice(0, 1) : flows;
  };

/** A register that is added to itself is shifted. Only C and X are simpler than those of any sum. */
function doubled(ofSum: Flow, target: Value, isExtended: boolean): Flow[] {
  const [result] = shifted(isExtended ? 'roxl' : 'lsl', target, 1);
  const carries = Flag.C | Flag.X;
  return [
    result,
    { ...ofSum, bits: ALL_FLAGS & ~carries },
    flow(FLAGS, [target], () => [signBit(target.size)], carries),
  ];
}

const negate =
  (isExtended: boolean): Family =>
  (step, { size }) =>
    summed(step, -1, step.operand(0, size), undefined, isExtended);

const compare: Family = (step, { operation, size }) => {
  const target = step.operand(1, operation === 'cmpa' ? Size.Long : size);
  const [, flags] = summed(step, -1, step.operand(0, size), target);
  return [{ ...flags, bits: ALL_BUT_X }];
};

const decimal: Family = (step, { operands }) => {
  const values = operands.map((_, index) => step.operand(index, Size.Byte));
  const from = [...values, FLAGS];
  const needing = (flags: number) => rules.mixture(...values.map(() => 0xff), flags);
  return [
    flow(values[values.length - 1], from, needing(Flag.X)),
    flow(FLAGS, from, needing(Flag.X | Flag.Z), ALL_FLAGS),
  ];
};

const product =
  (targetSize: Size): Family =>
  (step) => {
    const from = [step.operand(0, Size.Word), step.operand(1, targetSize)];
    const rule = rules.mixture(allBits(Size.Word), allBits(targetSize));
    return [flow(step.operand(1, Size.Long), from, rule), flow(FLAGS, from, rule, ALL_BUT_X)];
  };

const bitOperation: Family = (step, { operation, operands }) => {
  const size = operands[1].mode === Mode.DataRegister ? Size.Long : Size.Byte;
  const target = step.operand(1, size);
  const bit = 1 << (step.operand(0, Size.Byte).value & (8 * size - 1));
  const zero = flow(FLAGS, [target], () => [bit], Flag.Z);
  if (operation === 'btst') return [zero];
  return [operation === 'bchg' ? copy(target, target, bit) : fixed(target, bit), zero];
};

const moveMany: Family = (step, { size, operands }) => {
  const isSaving = operands[0].mode === Mode.RegisterList;
  const isBackwards = operands[1].mode === Mode.PreDecrement;
  const given = step.trace.word(step.record, 1);
  const mask = isBackwards ? reverseRegisterList(given) : given;
  const indexes = [...Array(16).keys()].filter((index) => (mask >> index) & 1);
  const accesses = isSaving ? step.writes : step.reads;
  if (isBackwards) indexes.reverse();
  return indexes.map((index, number) => {
    const memory = step.accessed(accesses.slice((number * size) / 2, ((number + 1) * size) / 2));
    return isSaving ? copy(memory, step.register(index, size)) : copy(step.register(index), memory);
  });
};

const movePeripheral: Family = (step, { size, operands }) => {
  const isSaving = operands[0].mode === Mode.DataRegister;
  const register = step.operand(isSaving ? 0 : 1, size);
  return (isSaving ? step.writes : step.reads).map((access, index) => {
    const byte = step.accessed([access]);
    const distance = 8 * (size - 1 - index);
    return isSaving
      ? flow(byte, [register], (bits) => [bits << distance])
      : flow(register, [byte], (bits) => [bits >>> distance], 0xff << distance);
  });
};

function addressInto(to: Place, step: Step): Flow[] {
  const from = step.addressParts(0);
  const withLower = (bits: number) => (bits === 0 ? 0 : -1 >>> Math.clz32(bits)) | 0;
  const rule: Rule = (bits) => from.map(() => (from.length > 1 ? withLower(bits) : bits));
  return [flow(to, from, rule)];
}

const pushed = (step: Step) => step.accessed(step.writes);
const call: Family = (step) => [fixed(pushed(step))];
const restoreFlags: Family = (step) => [copy(FLAGS, step.accessed(step.reads.slice(0, 1)), ALL_FLAGS)];
const nothing: Family = () => [];

const families: Record<Operation, Family> = {
  move,
  movea: (step, { size }) => [copy(step.operand(1, Size.Long), step.operand(0, size))],
  moveq: (step) => tested(step.operand(1, Size.Long), [step.operand(0, Size.Byte)], same),
  movem: moveMany,
  movep: movePeripheral,
  lea: (step) => addressInto(step.operand(1, Size.Long), step),
  pea: (step) => addressInto(pushed(step), step),
  exg(step) {
    const first = step.operand(0, Size.Long);
    const second = step.operand(1, Size.Long);
    return [copy(first, second), copy(second, first)];
  },
  swap(step) {
    const target = step.operand(0, Size.Long);
    return tested(target, [target], (bits) => [(bits << 16) | (bits >>> 16)]);
  },
  ext: (step, { size }) => tested(step.operand(0, size), [step.operand(0, size / 2)], same),
  clr: (step, { size }) => tested(step.destination(0, size), [], () => []),
  not: (step, { size }) => tested(step.operand(0, size), [step.operand(0, size)], same),
  tst: (step, { size }) => tested(step.operand(0, size), [step.operand(0, size)], same).slice(1),
  tas(step) {
    const target = step.operand(0, Size.Byte);
    return [fixed(target, signBit(Size.Byte)), ...tested(target, [target], same).slice(1)];
  },
  scc(step, { condition }) {
    const target = step.destination(0, Size.Byte);
    const flags = rules.flagsOfCondition(condition);
    return [flags === 0 ? fixed(target) : flow(target, [FLAGS], () => [flags])];
  },
  dbcc(step) {
    const counter = step.operand(0, Size.Word);
    const rule = rules.sum(1, counter.value, counter.value - 1);
    return [flow(counter, [counter], (bits) => rule(bits).slice(0, 1))];
  },
  link(step) {
    const frame = step.operand(0, Size.Long);
    return [copy(pushed(step), frame), copy(frame, step.stackPointer)];
  },
  unlk(step) {
    const frame = step.operand(0, Size.Long);
    return [copy(step.stackPointer, frame), copy(frame, step.accessed(step.reads))];
  },
  and: logic(rules.and),
  andi: logic(rules.and),
  or: logic(rules.or),
  ori: logic(rules.or),
  eor: exclusiveOr,
  eori: exclusiveOr,
  add: arithmetic(1),
  adda: arithmetic(1),
  addi: arithmetic(1),
  addq: arithmetic(1),
  addx: arithmetic(1, true),
  sub: arithmetic(-1),
  suba: arithmetic(-1),
  subi: arithmetic(-1),
  subq: arithmetic(-1),
  subx: arithmetic(-1, true),
  neg: negate(false),
  negx: negate(true),
  cmp: compare,
  cmpa: compare,
  cmpi: compare,
  cmpm: compare,
  abcd: decimal,
  sbcd: decimal,
  nbcd: decimal,
  mulu: product(Size.Word),
  muls: product(Size.Word),
  divu: product(Size.Long),
  divs: product(Size.Long),
  btst: bitOperation,
  bchg: bitOperation,
  bclr: bitOperation,
  bset: bitOperation,
  asl: shift,
  asr: shift,
  lsl: shift,
  lsr: shift,
  rol: shift,
  ror: shift,
  roxl: shift,
  roxr: shift,
  chk: (step) => [flow(FLAGS, [step.operand(1, Size.Word)], () => [allBits(Size.Word)], ALL_BUT_X)],
  stop: (step) => [copy(FLAGS, step.operand(0, Size.Word), ALL_FLAGS)],
  bsr: call,
  jsr: call,
  rte: restoreFlags,
  rtr: restoreFlags,
  rts: nothing,
  bra: nothing,
  bcc: nothing,
  jmp: nothing,
  nop: nothing,
  reset: nothing,
  trap: nothing,
  trapv: nothing,
  illegal: nothing,
};

/** An exception's frame keeps the flags, in the first of the three words that every frame ends with. */
function stacked(step: Step): Flow[] {
  const words = step.writes.map((write) => step.accessed([write])).sort((a, b) => a.at - b.at);
  const status = words.at(-3);
  return words.map((word) =>
    word === status ? flow(inMemory(word.at, word.size), [FLAGS], (bits) => [bits & ALL_FLAGS]) : fixed(word),
  );
}

/** A stack pointer's steps are left out, which changes nothing that it depends on. */
export function flowsOf(step: Step): Flow[] {
  const { variant } = step;
  if (!variant || step.raises) return stacked(step);
  const flows = families[variant.operation](step, variant);
  variant.operands.forEach(({ mode }, index) => {
    if (!isStepped(mode)) return;
    const [pointer] = step.addressParts(index);
    if (pointer.at < CpuRegister.UserStack && !flows.some(({ to }) => isSame(to, pointer)))
      flows.push(copy(pointer, pointer));
  });
  return flows;
}

/** What decides where it goes on, and where it reads and writes. None of that flows into a result. */
export function steeringOf(step: Step): Bits[] {
  const { variant } = step;
  if (!variant || step.raises) return [];
  const { operation, operands, condition } = variant;
  const whole = (place: Place) => ({ place, bits: allBits(place.size) });
  const places = ['lea', 'pea'].includes(operation)
    ? []
    : operands.flatMap((_, index) => step.addressParts(index));
  if (operation === 'dbcc') places.push(step.operand(0, Size.Word));
  if (['rts', 'rte', 'rtr'].includes(operation)) places.push(step.accessed(step.reads.slice(-2)));
  const flags = operation === 'bcc' || operation === 'dbcc' ? rules.flagsOfCondition(condition) : 0;
  const steering = places.filter(({ store }) => store !== Store.Code).map(whole);
  return flags === 0 ? steering : [...steering, { place: FLAGS, bits: flags }];
}
