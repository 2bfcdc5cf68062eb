/**
 * The guest's memory as the host's calls see it. Each access is charged with the cycles that a 68000 might take over it.
 * That gives a call its emulated time, and it ends any loop over what the guest has damaged, so no loop needs a guard.
 */
import type { Machine } from '../machine/machine.ts';
import type { Origin } from '../machine/origin.ts';
import { CUSTOM_BASE, type Register } from '../signals/registers.ts';
import { CallError } from './call-error.ts';
import { TEXT_BYTES } from './layout.ts';

const ADDRESS_SPACE = 1 << 24;
const MAX_STRING = 1 << 16;
const Cycles = { read: 16, write: 64, byteInBulk: 2 };
/** For all the calls that begin in one frame. It is enough to copy the whole address space. */
const MOST_CYCLES = 40_000_000;

export class GuestMemory {
  private allowance = Infinity;
  private lastCall = { frame: -1, cycle: 0, left: 0 };
  /** What is to blame if the allowance runs out. */
  private suspect?: () => string;

  constructor(readonly machine: Machine) {}

  /** Does the work of one call, and returns the cycles that it was charged. */
  metered(work: () => void): number {
    const { frame, cycle } = this.machine;
    const isSameFrame = frame === this.lastCall.frame && cycle > this.lastCall.cycle;
    const before = isSameFrame ? this.lastCall.left : MOST_CYCLES;
    this.allowance = before;
    this.lastCall.frame = -1;
    try {
      work();
      this.lastCall = { frame, cycle, left: this.allowance };
      return before - this.allowance;
    } finally {
      this.allowance = Infinity;
    }
  }

  /** For work that costs more than its accesses show. To be called before that work is done. */
  charge(cycles: number): void {
    this.allowance -= cycles;
    if (this.allowance >= 0) return;
    throw new CallError(
      this.suspect
        ? `found ${this.suspect()} overwritten, so that it has no end`
        : 'was given more work than a sound program asks for in one frame',
    );
  }

  /** For what is looked at only for the debugger's sake. */
  freeOfCharge<Result>(look: () => Result): Result {
    const { allowance } = this;
    const result = look();
    this.allowance = allowance;
    return result;
  }

  /** Names the structure that `walk` goes through, in case it never ends. */
  walking<Result>(structure: () => string, walk: () => Result): Result {
    const outer = this.suspect;
    this.suspect = structure;
    try {
      return walk();
    } finally {
      this.suspect = outer;
    }
  }

  read(address: number, size: 1 | 2 | 4): number {
    this.charge(Cycles.read);
    return this.machine.peek(address, size);
  }

  byte(address: number): number {
    return this.read(address, 1);
  }

  word(address: number): number {
    return this.read(address, 2);
  }

  long(address: number): number {
    return this.read(address, 4);
  }

  /** A whole number of 64 bits, such as a time. */
  quad(address: number): number {
    return this.long(address) * 2 ** 32 + this.long(address + 4);
  }

  setQuad(address: number, value: number): void {
    this.setLongs(address, [0, Math.floor(value / 2 ** 32)], [4, value % 2 ** 32]);
  }

  custom(register: Register): number {
    return this.word(CUSTOM_BASE + register);
  }

  bytes(address: number, length: number): Uint8Array {
    this.chargeBulk(Cycles.read, length);
    return this.machine.peekBytes(address, length);
  }

  /** A string that a NUL ends. */
  text(address: number, longest = MAX_STRING): string {
    let text = '';
    while (text.length < longest) {
      const code = this.byte(address + text.length);
      if (code === 0) break;
      text += String.fromCharCode(code);
    }
    return text;
  }

  setByte(address: number, value: number): void {
    this.write(address, 1, value);
  }

  setWord(address: number, value: number): void {
    this.write(address, 2, value);
  }

  setLong(address: number, value: number): void {
    this.write(address, 4, value);
  }

  setBytes(address: number, bytes: Uint8Array, origin?: Origin): void {
    this.chargeBulk(Cycles.write, bytes.length);
    this.machine.pokeBytes(address, bytes, origin);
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

  push(value: number): void {
    const top = this.machine.register('a7') - 4;
    this.machine.setRegister('a7', top);
    this.setLong(top, value);
  }

  pop(): number {
    const top = this.machine.register('a7');
    this.machine.setRegister('a7', top + 4);
    return this.long(top);
  }

  private write(address: number, size: 1 | 2 | 4, value: number): void {
    this.charge(Cycles.write);
    this.machine.poke(address, size, value);
  }

  private chargeBulk(cyclesToBegin: number, length: number): void {
    if (length > ADDRESS_SPACE) throw new CallError(`was given a length of ${length | 0}`);
    this.charge(cyclesToBegin + length * Cycles.byteInBulk);
  }
}
