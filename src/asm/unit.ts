import { RegisterNames } from './operand.ts';
import type { Value } from './values.ts';

/** What one of a program's sources, with its includes, sets up for itself. Those linked with it see none of this. */
export class Unit {
  readonly registers = new RegisterNames();
  /** What `basereg` says that each address register points at. */
  readonly bases = new Map<number, Value>();
  readonly incdirs = new Set<string>();
  readonly outerScopes: string[] = [];
  /** The registers of the latest `movem`, and the bytes that they take. */
  movem = { mask: 0, bytes: 0 };
  /** Whether it has named a processor after the 68000. */
  laterProcessor = false;
  /** Whether it has had an operation in the first column, as Seka's may. */
  isFlush = false;
}
