/** One step of a trace, with its operands where they really were. */
import { isIndexed, inMemory as isMemoryMode } from '../../cpu/addressing.ts';
import { Mode, Size, type Operand } from '../../cpu/operands.ts';
import { SUPERVISOR } from '../../cpu/status.ts';
import { decode, type Variant } from '../../cpu/variants.ts';
import { CpuRegister } from '../../cpu/written.ts';
import { LONGEST_INSTRUCTION_WORDS } from '../../machine/step-row.ts';
import { A7, type Trace } from '../../machine/trace.ts';
import { CPU, Note } from '../../signals/notes.ts';
import { allBits, FLAGS, inMemory, Store, type Place } from './flow.ts';

/** A place, with what it held before the step. */
export type Value = Place & { readonly value: number };

const LONG_INDEX = 0x800;

export const isStep = (kind: Note) => kind === Note.Instruction || kind === Note.Interruption;

export function extensionWords({ mode }: Operand, size: Size): number {
  if (mode === Mode.AbsoluteLong || (mode === Mode.Immediate && size === Size.Long)) return 2;
  const hasWord = mode >= Mode.Displacement && mode <= Mode.ImmediateWord;
  return Number(hasWord || mode === Mode.WordBranch || mode === Mode.RegisterList);
}

export class Step {
  readonly pc: number;
  readonly opcode: number;
  /** None if no instruction ran. */
  readonly variant?: Variant;
  /** The records of the CPU's accesses. */
  readonly reads: number[] = [];
  readonly writes: number[] = [];
  /** Its accesses end with those of an exception. */
  readonly raises: boolean = false;

  constructor(
    readonly trace: Trace,
    readonly record: number,
  ) {
    this.pc = trace.pc(record);
    this.opcode = trace.word(record, 0);
    if (trace.kind(record) === Note.Instruction) this.variant = decode(this.opcode);
    for (let at = record + 1; at < trace.length && !isStep(trace.kind(at)); at++) {
      const kind = trace.kind(at);
      if (kind === Note.Exception) this.raises = true;
      if (kind === Note.Read && trace.master(at) === CPU) this.reads.push(at);
      if (kind === Note.Write && trace.master(at) === CPU) this.writes.push(at);
    }
  }

  get words(): number[] {
    return Array.from({ length: LONGEST_INSTRUCTION_WORDS }, (_, index) =>
      this.trace.word(this.record, index),
    );
  }

  private get operands(): readonly Operand[] {
    return this.variant?.operands ?? [];
  }

  field({ shift, mask }: Operand): number {
    return (this.opcode >> shift) & mask;
  }

  /** `index` counts from d0 to a7. */
  register(index: number, size: number = Size.Long): Value {
    const { trace, record } = this;
    const isSupervisorStack = index === A7 && trace.status(record) & SUPERVISOR;
    const at = isSupervisorStack ? CpuRegister.SupervisorStack : index;
    return { store: Store.Register, at, size, value: trace.register(record, index) & allBits(size) };
  }

  get stackPointer(): Value {
    return this.register(A7);
  }

  /** The value that some accesses make up, in whichever order they came. */
  accessed(records: readonly number[]): Value {
    const { trace } = this;
    const [first, second] = records;
    if (records.length === 1)
      return {
        store: Store.Memory,
        at: trace.address(first),
        size: trace.size(first),
        value: trace.value(first),
      };
    const [high, low] = trace.address(first) < trace.address(second) ? [first, second] : [second, first];
    const value = (trace.value(high) << 16) | trace.value(low);
    return { store: Store.Memory, at: trace.address(high), size: Size.Long, value };
  }

  /** One that the instruction reads. */
  operand(index: number, size: number): Value {
    const operand = this.operands[index];
    const { mode } = operand;
    if (mode === Mode.DataRegister) return this.register(this.field(operand), size);
    if (mode === Mode.AddressRegister) return this.register(CpuRegister.A0 + this.field(operand), size);
    if (isMemoryMode(mode)) {
      const count = size === Size.Long ? 2 : 1;
      const first = index === 1 && isMemoryMode(this.operands[0].mode) ? count : 0;
      return this.accessed(this.reads.slice(first, first + count));
    }
    if (mode === Mode.UserStackPointer)
      return { store: Store.Register, at: CpuRegister.UserStack, size: Size.Long, value: 0 };
    if (mode === Mode.StatusRegister || mode === Mode.ConditionCodes)
      return { ...FLAGS, value: this.trace.status(this.record) & 0xff };
    return this.constant(index, size);
  }

  /** One that it only writes. */
  destination(index: number, size: number): Place {
    if (!isMemoryMode(this.operands[index].mode)) return this.operand(index, size);
    return inMemory(this.accessed(this.writes).at, size);
  }

  /** What an operand's address is added up from. */
  addressParts(index: number): Place[] {
    const operand = this.operands[index];
    const { mode } = operand;
    if (!isMemoryMode(mode)) return [];
    const word = this.extensionOf(index);
    const extension = this.trace.word(this.record, word);
    const parts: Place[] = [];
    if (mode <= Mode.Indexed) parts.push(this.register(CpuRegister.A0 + this.field(operand)));
    if (isIndexed(mode))
      parts.push(this.register(extension >> 12, extension & LONG_INDEX ? Size.Long : Size.Word));
    const size = 2 * extensionWords(operand, Size.None);
    if (size > 0) parts.push({ store: Store.Code, at: this.pc + 2 * word, size });
    return parts;
  }

  /** The number of an operand's first word. */
  private extensionOf(index: number): number {
    const { operands, variant } = this;
    if (variant?.operation === 'movem') return 2;
    return 1 + (index === 1 ? extensionWords(operands[0], variant?.size ?? Size.None) : 0);
  }

  private constant(index: number, size: number): Value {
    const operand = this.operands[index];
    const inCode = (offset: number, bytes: number, value: number): Value => ({
      store: Store.Code,
      at: this.pc + offset,
      size: bytes,
      value: value & allBits(bytes),
    });
    if (operand.mode === Mode.Quick) return inCode(0, Size.Byte, this.field(operand) || 8);
    if (operand.mode === Mode.QuickByte) return inCode(1, Size.Byte, this.opcode);
    const word = this.extensionOf(index);
    const first = this.trace.word(this.record, word);
    if (size === Size.Long)
      return inCode(2 * word, size, (first << 16) | this.trace.word(this.record, word + 1));
    return inCode(2 * word + 2 - size, size, first);
  }
}
