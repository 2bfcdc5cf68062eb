/** One call that has yet to return: where its registers are now, and so where its variables are. */
import { attempt, UserError } from '../../base/errors.ts';
import { disassemble } from '../../cpu/disassembler.ts';
import { At, Tag } from '../../formats/programs/debug-info/codes.ts';
import {
  ADDRESS_BYTES,
  entryOf,
  textOf,
  type Attribute,
  type Entry,
} from '../../formats/programs/debug-info/entries.ts';
import { expressionAt } from '../../formats/programs/debug-info/lists.ts';
import { calculate, locate, type Surroundings } from '../../formats/programs/debug-info/locations.ts';
import {
  absent,
  Absent,
  constant,
  constantBytes,
  inMemory,
  joinBytes,
  pieceOf,
  REGISTER_BITS,
  slice,
  type Piece,
  type Source,
} from '../../formats/programs/debug-info/pieces.ts';
import { isParameter } from '../../formats/programs/debug-info/scopes.ts';
import { readType, writtenName, type Type } from '../../formats/programs/debug-info/types.ts';
import { addressRegisters, dataRegisters } from '../../machine/named-registers.ts';
import type { Call } from '../../machine/probes.ts';
import type { Target } from '../target.ts';
import { Datum, type Owner } from './datum.ts';
import type { DebugInfo } from './debug-info.ts';

/** In the order of DWARF's numbers. */
export const numberedRegisters = [...dataRegisters, ...addressRegisters];
const STACK_POINTER = numberedRegisters.indexOf('a7');
/** A routine need not keep these for its caller. */
const SCRATCH = ['d0', 'd1', 'a0', 'a1'];
const NOT_SAVED = 'not saved';
/** Only in damaged tables does one location depend on so many others. */
const DEEPEST_DEPENDENCE = 8;

export class Activation implements Surroundings, Owner {
  /** The instruction that it has got to. */
  readonly address: number;
  private readonly registers = new Map<number, Source>();
  private dependence = 0;

  /** `call` began it, and it is waiting for `callee`. */
  constructor(
    private readonly target: Target,
    readonly info: DebugInfo | undefined,
    readonly call?: Call,
    private readonly callee?: Activation,
  ) {
    this.address = callee?.call?.site ?? target.pc;
  }

  /** As the linker had it. What holds during a call is listed for the last byte of its instruction. */
  private get pc(): number {
    const word = (address: number) => this.target.machine.peek(address, 2);
    const inside = this.callee?.call?.vector === 0 ? disassemble(this.address, word).length - 1 : 0;
    return this.info?.linked(this.address + inside) ?? -1;
  }

  register(number: number): Source {
    if (number >= numberedRegisters.length) return absent();
    const source = this.registers.get(number) ??
      this.callee?.callersRegister(number) ?? { kind: 'register', number };
    this.registers.set(number, source);
    return source;
  }

  read(source: Source, bytes: number): number {
    return Number(this.bitsOf(pieceOf(source, 8 * bytes)));
  }

  bitsOf({ source, skip, size }: Piece): bigint {
    const { machine } = this.target;
    const within = (whole: bigint, width: number) =>
      BigInt.asUintN(size, whole >> BigInt(width - skip - size));
    switch (source.kind) {
      case 'register':
        return within(BigInt(machine.register(numberedRegisters[source.number])), REGISTER_BITS);
      case 'constant':
        return within(source.value, source.width);
      case 'memory': {
        const first = Math.floor(skip / 8);
        const end = Math.ceil((skip + size) / 8);
        return within(joinBytes(machine.peekBytes((source.address + first) >>> 0, end - first)), 8 * end);
      }
      case 'pointer':
        throw new Absent('an optimised-out pointer');
      case 'absent':
        throw new Absent(source.why);
    }
  }

  frameBase(): number {
    const base = this.info?.scopes.routineAt(this.pc)?.entry.find(At.FrameBase);
    const expression = base && expressionAt(base, this.pc);
    if (!expression) throw new Absent();
    return this.depending(() => calculate(expression, base.unit, this));
  }

  frameAddress(): number {
    const rule = this.info?.rulesAt(this.address)?.address;
    const base = rule && this.register(rule.register);
    if (base && base.kind !== 'absent') return this.read(base, ADDRESS_BYTES) + rule.offset;
    if (!this.call) throw new Absent(NOT_SAVED);
    return this.call.top + ADDRESS_BYTES;
  }

  /** A linker leaves the variables that it discards at address 0. */
  relocate(address: number): number {
    if (!this.info || address === 0) throw new Absent();
    return this.info.loaded(address);
  }

  type(entry: Entry | undefined): Type {
    const scopes = this.info?.scopes;
    return readType(entry, {
      complete: (struct) =>
        (struct.own(At.Declaration) && scopes?.nearest(scopes.types.get(writtenName(struct)), struct)) ??
        struct,
      bound: (attribute) => {
        const bound = attempt(() => this.depending(() => this.bound(attribute)));
        return bound instanceof Error ? undefined : bound;
      },
    });
  }

  variable(entry: Entry): Datum {
    const type = this.type(entry.entry(At.Type));
    const bits = 8 * type.size();
    const pieces = attempt(() => this.asPassed(entry, bits) ?? this.piecesOf(entry, bits));
    const why = (error: Error) => (error instanceof Absent ? error.why : error.message);
    return new Datum(this, type, pieces instanceof Error ? [pieceOf(absent(why(pieces)), bits)] : pieces);
  }

  /** For one that is only declared. */
  variableAt(entry: Entry, address: number): Datum {
    const type = this.type(entry.entry(At.Type));
    return new Datum(this, type, inMemory(address, 8 * type.size()));
  }

  private piecesOf(entry: Entry, bits: number): Piece[] {
    const location = entry.find(At.Location);
    const expression = location && expressionAt(location, this.pc);
    if (expression) return locate(expression, location.unit, this, bits);
    const given = entry.find(At.ConstValue);
    if (!given) throw new Absent();
    const text = textOf(given);
    const value = text === undefined ? given.value : Buffer.from(`${text}\0`);
    if (!(value instanceof Uint8Array)) return [pieceOf(constant(Number(value) || 0, 64), bits)];
    return slice([pieceOf(constantBytes(value), 8 * value.length)], 0, bits);
  }

  /**
   * Unoptimised code lists one place for each argument, which is wrong until its prologue has run. On the first
   * instruction they are still where the caller pushed them, each in the room of an `int` or more.
   */
  private asPassed(entry: Entry, bits: number): Piece[] | undefined {
    const scopes = this.info?.scopes;
    const routine = isParameter(entry) ? scopes?.routineAt(this.pc) : undefined;
    if (routine?.start !== this.pc) return undefined;
    const parameters = routine.entry.childrenWith(Tag.FormalParameter);
    const hasOnePlace = (each: Entry) => each.own(At.Location)?.value instanceof Uint8Array;
    if (routine.entry.own(At.AbstractOrigin) || !parameters.includes(entry) || !hasOnePlace(entry))
      return undefined;
    const [{ source }] = this.piecesOf(entry, bits);
    if (source.kind !== 'memory' || source.address >= this.frameAddress()) return undefined;
    const unit = scopes?.nearest(scopes.types.get('int'), entry)?.number(At.ByteSize) ?? ADDRESS_BYTES;
    const roomFor = (size: number) => Math.ceil(size / unit) * unit;
    const before = parameters.slice(0, parameters.indexOf(entry));
    const offset = before.reduce((sum, each) => sum + roomFor(this.type(each.entry(At.Type)).size()), 0);
    return inMemory(this.frameAddress() + offset + Math.max(0, unit - bits / 8), bits);
  }

  private bound(attribute: Attribute): number {
    const { value, unit } = attribute;
    if (value instanceof Uint8Array) return calculate(value, unit, this);
    const variable = entryOf(attribute);
    return variable ? this.variable(variable).number : Number(value);
  }

  private callersRegister(number: number): Source {
    const { call } = this;
    if (!call) return absent(NOT_SAVED);
    if (number === STACK_POINTER) return constant(call.level);
    if (call.vector === 0 && SCRATCH.includes(numberedRegisters[number])) return absent(NOT_SAVED);
    const rules = this.info?.rulesAt(this.address);
    // Code that has no rules may have saved anything, unless it has pushed nothing.
    if (!rules)
      return this.read(this.register(STACK_POINTER), ADDRESS_BYTES) === call.top
        ? this.register(number)
        : absent(NOT_SAVED);
    const rule = rules.registers.get(number) ?? { register: number };
    if (rule === 'lost') return absent(NOT_SAVED);
    return 'register' in rule
      ? this.register(rule.register)
      : { kind: 'memory', address: this.frameAddress() + rule.offset, width: REGISTER_BITS };
  }

  private depending(work: () => number): number {
    if (this.dependence >= DEEPEST_DEPENDENCE) throw new UserError('its location is damaged');
    this.dependence++;
    try {
      return work();
    } finally {
      this.dependence--;
    }
  }
}
