/** What all of dos.library's parts share. */
import { DosError, fail } from '../../files/errors.ts';
import { fromBptr, MemoryFlag, NodeType, Offset } from '../../structures.ts';
import type { Part, Registers, System } from '../../system.ts';
import { allocVec } from '../exec/memory.ts';

/** It may throw a DosFailure. True is -1. One that has begun to wait returns nothing. */
export type DosCall = (system: System, registers: Registers) => unknown;

export interface DosPart extends Omit<Part, 'calls'> {
  /** They return 0 if they fail. */
  readonly calls?: Readonly<Record<string, DosCall>>;
  /** They return -1 if they fail. */
  readonly counts?: Readonly<Record<string, DosCall>>;
}

export const SIGB_DOS = 8;
export const SIGF_DOS = 1 << SIGB_DOS;

/** A plain task has no files of its own, and gets the program's. */
export function thisProcess(system: System): number {
  const task = system.thisTask;
  return system.byte(task + Offset.ln_Type) === NodeType.process ? task : system.process;
}

export const ofProcess = (system: System, field: number) => system.long(thisProcess(system) + field);
export const thisCli = (system: System) => fromBptr(ofProcess(system, Offset.pr_CLI));

/** Returns what the field was. */
export function exchange(system: System, field: number, value: number): number {
  const old = ofProcess(system, field);
  system.setLong(thisProcess(system) + field, value);
  return old;
}

export const setIoErr = (system: System, code: number) => exchange(system, Offset.pr_Result2, code);

/** Cleared, and to be given back with `freeVec`. */
export const allocate = (system: System, bytes: number) =>
  allocVec(system, bytes, MemoryFlag.clear) || fail(DosError.NoFreeStore);

export function allocateText(system: System, text: string): number {
  const address = allocate(system, text.length + 1);
  system.setText(address, text, Infinity);
  return address;
}

export const latin1 = (text: string) => Buffer.from(text, 'latin1');
export const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');

/** A BCPL string begins with its length. */
export const bcplText = (system: System, bptr: number) =>
  bptr === 0 ? '' : system.text(fromBptr(bptr) + 1, system.byte(fromBptr(bptr)));

/** It gets a NUL too, and is cut to fit `room`. */
export function setBcplText(system: System, address: number, text: string, room: number): void {
  const kept = text.slice(0, room - 2);
  system.setText(address, String.fromCharCode(kept.length) + kept, room);
}

/** Into the program's buffer. A text that is too long is cut, and the call fails. */
export function giveText(system: System, buffer: number, room: number, text: string): true {
  if ((room | 0) > 0) system.setText(buffer, text, room);
  return text.length < (room | 0) || fail(DosError.LineTooLong);
}
