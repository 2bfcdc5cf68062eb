/** What every call of the stand-in works with: the guest's memory, and the little that it may know of the host. */
import { CUSTOM_BASE, type Register } from '../chipset/registers.ts';
import type { Machine } from '../machine/machine.ts';
import type { FileTree } from './files/paths.ts';
import { libraries, places, TEXT_BYTES, type LibraryName } from './layout.ts';
import type { StandInRom } from './rom.ts';

/** All that passes between the stand-in and the world. The same path always gives the same answer. */
export interface StandInHost extends FileTree {
  print(bytes: Uint8Array): void;
}

export type Registers = Readonly<Record<`${'d' | 'a'}${0 | 1 | 2 | 3}` | 'd4', number>>;

/** A library function that the host serves, in no emulated time. If it returns a number, that goes to d0. */
export type LibraryCall = (system: System, registers: Registers) => unknown;
export type LibraryCalls = Readonly<Partial<Record<string, LibraryCall>>>;

/** Calls that have nothing to do where there is one task, no cache and no screen. They keep every register. */
export const needless = (...names: string[]): LibraryCalls =>
  Object.fromEntries(names.map((name) => [name, () => undefined]));

/** Stops the program. The message follows the name of the call. */
export class CallError extends Error {}

export const unsupported = (what = '') => new CallError(`${what}needs a Kickstart (use --rom)`);

const ADDRESS_SPACE = 1 << 24;
const MAX_STRING = 1 << 16;

export class System {
  constructor(
    readonly machine: Machine,
    readonly labels: StandInRom['labels'],
    readonly host: Pick<StandInHost, 'print'>,
    readonly files: FileTree,
    /** The address of the block that layout.ts describes. */
    private readonly block: number,
  ) {}

  place(name: keyof typeof places): number {
    return this.block + places[name];
  }

  base(name: LibraryName): number {
    return this.block + libraries[name].place;
  }

  get exec(): number {
    return this.base('exec');
  }

  get process(): number {
    return this.place('process');
  }

  byte(address: number): number {
    return this.machine.peek(address, 1);
  }

  word(address: number): number {
    return this.machine.peek(address, 2);
  }

  long(address: number): number {
    return this.machine.peek(address, 4);
  }

  bytes(address: number, length: number): Uint8Array {
    if (length > ADDRESS_SPACE) throw new CallError(`was given a length of ${length | 0}`);
    return this.machine.peekBytes(address, length);
  }

  /** A string that a NUL ends. */
  text(address: number): string {
    let length = 0;
    while (length < MAX_STRING && this.byte(address + length) !== 0) length++;
    return Buffer.from(this.bytes(address, length)).toString('latin1');
  }

  setByte(address: number, value: number): void {
    this.machine.poke(address, 1, value);
  }

  setWord(address: number, value: number): void {
    this.machine.poke(address, 2, value);
  }

  setLong(address: number, value: number): void {
    this.machine.poke(address, 4, value);
  }

  setBytes(address: number, bytes: Uint8Array): void {
    this.machine.pokeBytes(address, bytes);
  }

  /** Each field is an offset from `structure` and its value. */
  setLongs(structure: number, ...fields: [number, number][]): void {
    for (const [offset, value] of fields) this.setLong(structure + offset, value);
  }

  /** Cut so that it fits `room` with its NUL. */
  setText(address: number, text: string, room = TEXT_BYTES): void {
    this.setBytes(address, Buffer.from(`${text.slice(0, room - 1)}\0`, 'latin1'));
  }

  setCustom(register: Register, value: number): void {
    this.setWord(CUSTOM_BASE + register, value);
  }

  clear(address: number, length: number): void {
    this.setBytes(address, new Uint8Array(length));
  }

  /** Returns the new top of the stack. */
  push(value: number): number {
    const top = this.machine.register('a7') - 4;
    this.machine.setRegister('a7', top);
    this.setLong(top, value);
    return top;
  }

  /** Makes the `rts` that follows a hook lead to a routine that finds `value` on top of the stack. */
  finishAt(routine: number, value: number): void {
    this.push(value);
    this.push(routine);
  }

  /** Keeps what the program could not have, to be told if it then fails. Returns the NULL that it gets instead. */
  refuse(what: string): 0 {
    this.setText(this.place('refusal'), what);
    return 0;
  }
}
