/** Gives every variant of the instruction table its family, and every opcode its specialised function. */
import { specialise } from '../core/declare.ts';
import type { Calculation } from './addressing.ts';
import * as alu from './alu.ts';
import { prefetch } from './cycles.ts';
import { refuse, Vector } from './exceptions.ts';
import * as arithmetic from './families/arithmetic.ts';
import * as bits from './families/bits.ts';
import * as flow from './families/flow.ts';
import * as moves from './families/moves.ts';
import { divide, multiply } from './families/multiply.ts';
import * as shifts from './families/shifts.ts';
import * as system from './families/system.ts';
import * as transfers from './families/transfers.ts';
import type { Operation } from './instructions.ts';
import { Mode } from './operands.ts';
import { setConditionCodes, setStatusRegister } from './state.ts';
import { variantOfOpcode, variants, type Variant } from './variants.ts';

type Handler = () => void;
type Family = (variant: Variant) => void;

function move(variant: Variant): void {
  const [source, target] = variant.operands;
  if (source.mode === Mode.UserStackPointer || target.mode === Mode.UserStackPointer)
    system.moveUserStack(variant);
  else if (source.mode === Mode.StatusRegister) system.moveFromStatus(variant);
  else if (target.mode >= Mode.StatusRegister) system.moveToStatus(variant);
  else moves.move(variant);
}

function moveMultiple(variant: Variant): void {
  if (variant.operands[0].mode === Mode.RegisterList) transfers.saveRegisters(variant);
  else transfers.restoreRegisters(variant);
}

function sum(calculate: Calculation, direction: number, variant: Variant): void {
  if (variant.operands[1].mode === Mode.AddressRegister) arithmetic.adjustAddress(direction, variant);
  else arithmetic.binary(calculate, variant);
}

function logic(calculate: Calculation, variant: Variant): void {
  if (variant.operands[1].mode >= Mode.StatusRegister) system.logicOnStatus(calculate, variant);
  else arithmetic.binary(calculate, variant);
}

const add = specialise(sum, alu.add, 1);
const sub = specialise(sum, alu.subtract, -1);
const [and, or, eor] = [alu.and, alu.or, alu.eor].map((calculate) => specialise(logic, calculate));
const cmp = arithmetic.comparison;
const unary = (calculate: Calculation) => specialise(arithmetic.unary, calculate);
const shift = (calculate: Calculation) => specialise(shifts.shift, calculate);

// prettier-ignore
const families: Record<Operation, Family> = {
  add, adda: add, addi: add, addq: add,
  sub, suba: sub, subi: sub, subq: sub,
  cmp, cmpa: cmp, cmpi: cmp, cmpm: arithmetic.compareMemory, tst: arithmetic.test,
  and, andi: and, or, ori: or, eor, eori: eor,
  clr: unary(alu.clear), not: unary(alu.not),
  neg: unary(alu.negate), negx: unary(alu.negateExtended), nbcd: unary(alu.negateDecimal),
  addx: specialise(arithmetic.multiPrecision, alu.addExtended, false),
  subx: specialise(arithmetic.multiPrecision, alu.subtractExtended, false),
  abcd: specialise(arithmetic.multiPrecision, alu.addDecimal, true),
  sbcd: specialise(arithmetic.multiPrecision, alu.subtractDecimal, true),
  mulu: specialise(multiply, false), muls: specialise(multiply, true),
  divu: specialise(divide, false), divs: specialise(divide, true),

  asl: shift(shifts.asl), asr: shift(shifts.asr), lsl: shift(shifts.lsl), lsr: shift(shifts.lsr),
  rol: shift(shifts.rol), ror: shift(shifts.ror), roxl: shift(shifts.roxl), roxr: shift(shifts.roxr),
  btst: bits.testBit, scc: bits.setIf, tas: bits.testAndSet,
  bchg: specialise(bits.changeBit, bits.flipBit),
  bclr: specialise(bits.changeBit, bits.clearBit),
  bset: specialise(bits.changeBit, bits.setBit),

  move, movea: moves.moveAddress, moveq: moves.moveQuick, movem: moveMultiple, movep: transfers.movePeripheral,
  exg: moves.exchange, swap: moves.swap, ext: moves.extend,
  lea: moves.loadAddress, pea: moves.pushAddress, link: moves.link, unlk: moves.unlink,

  bra: flow.branch, bcc: flow.branch, bsr: flow.branchToSubroutine, dbcc: flow.decrementAndBranch,
  jmp: flow.jumpTo, jsr: flow.jumpToSubroutine, rts: flow.returnFromSubroutine, nop: () => prefetch(),
  rtr: specialise(flow.returnWithStatus, setConditionCodes),
  rte: specialise(flow.returnWithStatus, setStatusRegister),

  chk: system.checkBounds, trap: system.trap, trapv: system.trapOnOverflow, stop: system.stop, reset: system.reset,
  illegal: specialise(refuse, Vector.IllegalInstruction),
};

function isPrivileged({ operation, operands }: Variant): boolean {
  const usesUserStack = operands.some(({ mode }) => mode === Mode.UserStackPointer);
  return (
    ['stop', 'reset', 'rte'].includes(operation) || usesUserStack || operands[1]?.mode === Mode.StatusRegister
  );
}

function handlerOf(variant: Variant): Handler {
  const handler = specialise(families[variant.operation], variant);
  return isPrivileged(variant) ? specialise(system.privileged, handler) : handler;
}

/** For each opcode, what `wrap` makes of its handler. */
export function handlersThrough(wrap: (handler: Handler) => Handler): Handler[] {
  const legal = variants.map((variant) => wrap(handlerOf(variant)));
  const [illegal, lineA, lineF] = [Vector.IllegalInstruction, Vector.LineA, Vector.LineF].map((vector) =>
    wrap(specialise(refuse, vector)),
  );
  return Array.from(
    variantOfOpcode,
    (index, opcode) =>
      legal[index] ?? (opcode >> 12 === 0xa ? lineA : opcode >> 12 === 0xf ? lineF : illegal),
  );
}
