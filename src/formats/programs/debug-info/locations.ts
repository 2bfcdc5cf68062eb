/** The stack machine that works out DWARF's location expressions. */
import { UserError } from '../../../base/errors.ts';
import { signedByte, signedWord } from '../../../base/numbers.ts';
import { DwarfCursor } from '../dwarf.ts';
import { Op } from './codes.ts';
import { ADDRESS_BYTES, type Unit } from './entries.ts';
import {
  absent,
  Absent,
  constant,
  constantBytes,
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

const binary: Partial<Record<Op, (a: number, b: number) => number | boolean>> = {
  [Op.And]: (a, b) => a & b,
  [Op.Div]: (a, b) => a / b,
  [Op.Minus]: (a, b) => a - b,
  [Op.Mod]: (a, b) => (a >>> 0) % (b >>> 0),
  [Op.Mul]: Math.imul,
  [Op.Or]: (a, b) => a | b,
  [Op.Plus]: (a, b) => a + b,
  [Op.Shl]: (a, b) => (b >>> 0 > 31 ? 0 : a << b),
  [Op.Shr]: (a, b) => (b >>> 0 > 31 ? 0 : a >>> b),
  [Op.Shra]: (a, b) => a >> Math.min(b >>> 0, 31),
  [Op.Xor]: (a, b) => a ^ b,
  [Op.Eq]: (a, b) => a === b,
  [Op.Ge]: (a, b) => a >= b,
  [Op.Gt]: (a, b) => a > b,
  [Op.Le]: (a, b) => a <= b,
  [Op.Lt]: (a, b) => a < b,
  [Op.Ne]: (a, b) => a !== b,
};

const damaged = () => new UserError('its location is damaged');

class Evaluation {
  readonly pieces: Piece[] = [];
  private readonly input: DwarfCursor;
  private stack: number[] = [];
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
      if (result !== undefined) this.stack.push(result | 0);
    }
  }

  takeSource(): Source {
    const address = this.stack.at(-1);
    const source =
      this.source ?? (address === undefined ? absent() : { kind: 'memory', address: address >>> 0 });
    this.source = undefined;
    this.stack = [];
    return source;
  }

  private pop(): number {
    const value = this.stack.pop();
    if (value === undefined) throw damaged();
    return value;
  }

  private pick(depth: number): number {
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

  /** Returns what is to be pushed. */
  private step(op: Op): number | undefined {
    const { input, around, unit } = this;
    const within = (first: Op) => op >= first && op - first < FAMILY;
    if (within(Op.Lit0)) return op - Op.Lit0;
    if (within(Op.Reg0)) return this.is(around.register(op - Op.Reg0));
    if (within(Op.Breg0)) return this.based(op - Op.Breg0);
    const apply = binary[op];
    if (apply) {
      const right = this.pop();
      return Number(apply(this.pop(), right));
    }
    switch (op) {
      case Op.Addr:
      case Op.Addrx: {
        const address = op === Op.Addr ? input.long() : unit.address(input.number());
        return this.ask(() => around.relocate(address));
      }
      case Op.Deref:
      case Op.DerefSize: {
        const bytes = op === Op.Deref ? ADDRESS_BYTES : Math.min(input.byte(), ADDRESS_BYTES);
        return around.read({ kind: 'memory', address: this.pop() >>> 0 }, bytes);
      }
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
      case Op.Abs:
        return Math.abs(this.pop());
      case Op.Neg:
        return -this.pop();
      case Op.Not:
        return ~this.pop();
      case Op.PlusUconst:
        return this.pop() + input.number();
      case Op.Skip:
      case Op.Bra: {
        const distance = signedWord(input.word());
        if (op === Op.Skip || this.pop() !== 0) input.offset += distance;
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
        return this.is(constant(this.pop()));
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
