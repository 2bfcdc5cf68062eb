/** All that a machine did in one short run, as numbered records in the order in which it happened. */
import { Cell, type BlitterSource, type CPU, type Note } from '../signals/notes.ts';
import type { Channel } from '../signals/registers.ts';
import { ADDRESS_MASK } from './regions.ts';
import { StepCell } from './step-row.ts';

/** The index of a7 among a step's registers. */
export const A7 = 15;

export type TraceKind =
  | Note.Instruction
  | Note.Interruption
  | Note.Read
  | Note.Write
  | Note.Call
  | Note.Exception
  | Note.Return
  | Note.BlitEnd;

export type TraceCopy = ConstructorParameters<typeof Trace>;

/**
 * A step is an `Instruction` or an `Interruption`, and a trace holds only whole steps. After a step come the CPU's
 * accesses during it, a byte or a word each and never a fetch of code, and then its `Call`, `Exception` or `Return`,
 * if it made one. The chips' accesses lie anywhere among these.
 */
export class Trace {
  readonly length: number;

  constructor(
    private readonly log: Int32Array,
    private readonly rows: Int32Array,
    /** Where the run ended. It began in this frame or the one before. */
    readonly endFrame: number,
    readonly endCycle: number,
  ) {
    this.length = log.length / Cell.Count;
  }

  /** What makes one that stays good when the machine runs on. `keep` gives a copy of some cells. */
  copy(keep: (cells: Int32Array) => Int32Array): TraceCopy {
    return [keep(this.log), keep(this.rows), this.endFrame, this.endCycle];
  }

  kind(record: number): TraceKind {
    return this.log[record * Cell.Count + Cell.Kind];
  }

  /** That of a step is a moment that a replay can seek. */
  cycle(record: number): number {
    return this.endCycle - 2 * ((this.endCycle / 2 - this.log[record * Cell.Count + Cell.Slot]) | 0);
  }

  /** Of a step, of the CPU's access, or of the copper's write. An interruption has the instruction that it puts off. */
  pc(record: number): number {
    return this.log[record * Cell.Count + Cell.Pc] & ADDRESS_MASK;
  }

  /** Of an access, with mirrors undone. A call or an exception has its routine's entry. */
  address(record: number): number {
    return this.log[record * Cell.Count + Cell.Address];
  }

  /** Of an access. Each voice has its own bit, from `Channel.Audio0` up. */
  master(record: number): Channel | typeof CPU {
    return this.log[record * Cell.Count + Cell.Master];
  }

  /** Of an access: 1 or 2. */
  size(record: number): number {
    return this.log[record * Cell.Count + Cell.Size];
  }

  /** Of an access. An exception has its vector. */
  value(record: number): number {
    return this.log[record * Cell.Count + Cell.Value];
  }

  /** What a write replaced. */
  old(record: number): number {
    return this.detail(record);
  }

  /** Of the disk's write: where the word began, for `surfacePlace`. It is negative if no disk was turning. */
  diskPlace(record: number): number {
    return this.log[record * Cell.Count + Cell.Pc];
  }

  /** Of the blitter's read. */
  blitterSource(record: number): BlitterSource {
    return this.detail(record);
  }

  /** Of a bitplane's read, from 0. */
  plane(record: number): number {
    return this.detail(record);
  }

  /** The instruction that made a call, or that an exception came in or put off. */
  site(record: number): number {
    return this.detail(record);
  }

  /** Before a step, and signed. 0 to 7 are d0 to d7, and 8 to 15 are a0 to a7. */
  register(step: number, index: number): number {
    return this.rows[this.detail(step) + StepCell.Registers + index];
  }

  /** The status register before a step. */
  status(step: number): number {
    return this.rows[this.detail(step) + StepCell.Status];
  }

  /** Before a step, the stack pointer of the mode that the CPU is not in. */
  otherStack(step: number): number {
    return this.rows[this.detail(step) + StepCell.OtherStack];
  }

  /** Of the innermost call before a step, or 0 at the top level. */
  serial(step: number): number {
    return this.rows[this.detail(step) + StepCell.Serial];
  }

  /** Of a step's instruction, as it was then: 0 is the opcode, and 4 the last that any instruction has. */
  word(step: number, index: number): number {
    return this.rows[this.detail(step) + StepCell.Words + index];
  }

  private detail(record: number): number {
    return this.log[record * Cell.Count + Cell.Detail];
  }
}
