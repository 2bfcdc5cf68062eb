/** The stack machine that works out DWARF's location expressions. */
import { UserError } from '../../../base/errors.ts';
import { signedByte, signedWord } from '../../../base/numbers.ts';
import { DwarfCursor } from '../dwarf.ts';
import { binary, kindOf, PLAIN, termOf, unary, unsigned, type Kind, type Term } from './arithmetic.ts';
import { Op } from './codes.ts';
import { ADDRESS_BYTES, type Unit } from './entries.ts';
import {
  absent,
  Absent,
  constant,
  constantBytes,
  joinBytes,
  REGISTER_BITS,
  pieceOf,
  slice,
  type Piece,
  type Source,
} from './pieces.ts';

/** What an expression may ask of a routine that is running. Any of these may throw `Absent`. */
export interface Surroundings {
  /** Where the routine's own value of a register is now. */
  register(number: number): Source;
  read(source: Source, bytes: number): number;
  frameBase(): number;
  /** The caller's stack pointer. */
  frameAddress(): number;
  /** From the linker's address to the loaded one. */
  relocate(address: number): number;
}

const MOST_STEPS = 10_000;
/** There are as many literals, registers and based registers. */
const FAMILY = 32;

const damaged = () => new UserError('its location is damaged');
const memoryAt = ({ value }: Term): Source => ({
  kind: 'memory',
  address: Number(BigInt.asUintN(REGISTER_BITS, value)),
});

class Evaluation {
  readonly pieces: Piece[] = [];
  private readonly input: DwarfCursor;
  private stack: Term[] = [];
  /** Of the piece at hand, unless that is in memory at the address on the stack. */
  private source?: Source;

  constructor(
    expression: Uint8Array,
    private readonly unit: Unit,
    private readonly around: Surroundings,
  ) {
    this.input = new DwarfCursor(expression);
  }

  run(): void {
    for (let steps = 0; this.input.remaining > 0; steps++) {
      if (steps === MOST_STEPS || this.input.offset < 0) throw damaged();
      const result = this.step(this.input.byte());
      if (result !== undefined) this.stack.push(typeof result === 'number' ? termOf(result) : result);
    }
  }

  takeSource(): Source {
    const top = this.stack.at(-1);
    const source = this.source ?? (top ? memoryAt(top) : absent());
    this.source = undefined;
    this.stack = [];
    return source;
  }

  private pop(): Term {
    const value = this.stack.pop();
    if (value === undefined) throw damaged();
    return value;
  }

  private pick(depth: number): Term {
    const value = this.stack.at(-1 - depth);
    if (value === undefined) throw damaged();
    return value;
  }

  /** What is missing spoils only the piece at hand. */
  private ask(question: () => number): number {
    try {
      return question();
    } catch (error) {
      if (!(error instanceof Absent)) throw error;
      this.source ??= absent(error.why);
      return 0;
    }
  }

  private based(register: number): number {
    const { around } = this;
    return this.ask(() => around.read(around.register(register), ADDRESS_BYTES)) + this.input.number(true);
  }

  private is(source: Source): undefined {
    this.source ??= source;
  }

  /** Reads the operand that names a type. */
  private kind(): Kind {
    const offset = this.input.number();
    return kindOf(offset === 0 ? undefined : this.unit.entries.get(this.unit.offset + offset));
  }

  /** What is wider than a register goes on into the next. */
  private inRegisters(first: number, kind: Kind): Term {
    const { around } = this;
    let value = 0n;
    for (let index = 0; index * REGISTER_BITS < kind.width; index++) {
      const part = this.ask(() => around.read(around.register(first + index), ADDRESS_BYTES));
      value = (value << BigInt(REGISTER_BITS)) | BigInt(part);
    }
    return termOf(value, kind);
  }

  private inMemory(address: Term, bytes: number, kind = PLAIN): Term {
    const byteAt = (index: number) => this.around.read(memoryAt(termOf(address.value + BigInt(index))), 1);
    return termOf(joinBytes(Uint8Array.from({ length: bytes }, (_, index) => byteAt(index))), kind);
  }

  /** The result of a sum that was done on integers. */
  private result(value: bigint | boolean | undefined, from: Kind, to = from): Term {
    if (value === undefined || from.isFloat || to.isFloat) this.is(absent());
    return typeof value === 'bigint' ? termOf(value, to) : termOf(value ? 1 : 0);
  }

  /** Returns what is to be pushed. */
  private step(op: Op): Term | number | undefined {
    const { input, around, unit } = this;
    const within = (first: Op) => op >= first && op - first < FAMILY;
    if (within(Op.Lit0)) return op - Op.Lit0;
    if (within(Op.Reg0)) return this.is(around.register(op - Op.Reg0));
    if (within(Op.Breg0)) return this.based(op - Op.Breg0);
    const change = unary[op];
    if (change) return this.result(change(this.pick(0).value), this.pop().kind);
    const combine = binary[op];
    if (combine) {
      const right = this.pop();
      return this.result(combine(this.pick(0), right), this.pop().kind);
    }
    switch (op) {
      case Op.Addr:
      case Op.Addrx: {
        const address = op === Op.Addr ? input.long() : unit.address(input.number());
        return this.ask(() => around.relocate(address));
      }
      case Op.Deref:
        return this.inMemory(this.pop(), ADDRESS_BYTES);
      case Op.DerefSize:
        return this.inMemory(this.pop(), input.byte());
      case Op.DerefType:
      case Op.GnuDerefType:
        return this.inMemory(this.pop(), input.byte(), this.kind());
      case Op.RegvalType:
      case Op.GnuRegvalType:
        return this.inRegisters(input.number(), this.kind());
      case Op.ConstType:
      case Op.GnuConstType: {
        const kind = this.kind();
        return termOf(joinBytes(input.bytes(input.byte())), kind);
      }
      case Op.Convert:
      case Op.GnuConvert:
        return this.result(this.pick(0).value, this.pop().kind, this.kind());
      case Op.Reinterpret:
      case Op.GnuReinterpret:
        return termOf(this.pop().value, this.kind());
      case Op.Const1u:
        return input.byte();
      case Op.Const1s:
        return signedByte(input.byte());
      case Op.Const2u:
        return input.word();
      case Op.Const2s:
        return signedWord(input.word());
      case Op.Const4u:
      case Op.Const4s:
        return input.long();
      case Op.Constu:
      case Op.Consts:
        return input.number(op === Op.Consts);
      case Op.Dup:
        return this.pick(0);
      case Op.Over:
        return this.pick(1);
      case Op.Pick:
        return this.pick(input.byte());
      case Op.Drop:
        return void this.pop();
      case Op.Swap:
      case Op.Rot: {
        const top = this.pop();
        return void this.stack.splice(op === Op.Swap ? -1 : -2, 0, top);
      }
      case Op.PlusUconst: {
        const { value, kind } = this.pop();
        return termOf(value + BigInt(input.number()), kind);
      }
      case Op.Skip:
      case Op.Bra: {
        const distance = signedWord(input.word());
        if (op === Op.Skip || this.pop().value !== 0n) input.offset += distance;
        return undefined;
      }
      case Op.Regx:
        return this.is(around.register(input.number()));
      case Op.Bregx:
        return this.based(input.number());
      case Op.Fbreg:
        return this.ask(() => around.frameBase()) + input.number(true);
      case Op.CallFrameCfa:
        return this.ask(() => around.frameAddress());
      case Op.Piece:
        return void this.pieces.push(pieceOf(this.takeSource(), 8 * input.number()));
      case Op.BitPiece:
        return void this.pieces.push(pieceOf(this.takeSource(), input.number(), input.number()));
      case Op.StackValue:
        return this.is(constant(unsigned(this.pick(0)), this.pop().kind.width));
      case Op.ImplicitValue:
        return this.is(constantBytes(input.bytes(input.number())));
      case Op.ImplicitPointer:
      case Op.GnuImplicitPointer: {
        const variable = unit.entries.get(input.long());
        const offset = input.number(true);
        return this.is(variable ? { kind: 'pointer', variable, offset } : absent());
      }
      case Op.Nop:
      case Op.GnuUninit:
        return undefined;
      default:
        // Such as a value that a register had on entry. Its operands' length is unknown, so the rest is lost too.
        input.offset += input.remaining;
        this.source = absent();
        return undefined;
    }
  }
}

/** Where a value of so many bits is. */
export function locate(expression: Uint8Array, unit: Unit, around: Surroundings, bits: number): Piece[] {
  const evaluation = new Evaluation(expression, unit, around);
  evaluation.run();
  const { pieces } = evaluation;
  return pieces.length > 0 ? slice(pieces, 0, bits) : [pieceOf(evaluation.takeSource(), bits)];
}

/** Of an expression that gives a number, or names the register that has it. */
export function calculate(expression: Uint8Array, unit: Unit, around: Surroundings): number {
  const [{ source }] = locate(expression, unit, around, 8 * ADDRESS_BYTES);
  return source.kind === 'memory' ? source.address : around.read(source, ADDRESS_BYTES);
}
