/** Patch lists, with which a slave changes its game in memory. */
import { hex, signedWord } from '../../../base/numbers.ts';
import { CallError } from '../../call-error.ts';
import { SEGMENT_HEADER_BYTES } from '../../placement.ts';
import { fromBptr } from '../../structures.ts';
import type { Part, System } from '../../system.ts';
import { buttonWait, customValue } from './settings.ts';

/** By their numbers, with the names that their macros have after `PL_`. */
const COMMANDS = `
  END R P PS S I B W L A PA NOP C CB CW CL PSS NEXT AB AW AL DATA ORB ORW ORL GA BKPT BELL
  IFBW IFC1 IFC2 IFC3 IFC4 IFC5 IFC1X IFC2X IFC3X IFC4X IFC5X ELSE ENDIF`
  .trim()
  .split(/\s+/);
const HAS_WORD_OFFSET = 0x8000;
const HAS_NO_OFFSET = 0x4000;
const Opcode = { rts: 0x4e75, jmp: 0x4ef9, jsr: 0x4eb9, bra: 0x6000, illegal: 0x4afc, nop: 0x4e71 };

/** Turns an offset in the game into an address. */
type Locate = (offset: number) => number;

/** What a command does at its address. */
type Edit = (address: number) => void;

type Size = 1 | 2 | 4;

function bigEndian(size: Size, value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32BE(value | 0);
  return bytes.subarray(4 - size);
}

const word = (value: number) => bigEndian(2, value);
const long = (value: number) => bigEndian(4, value);
const nops = (bytes: number) => Buffer.alloc(bytes - (bytes % 2), word(Opcode.nop));

class Patcher {
  private position: number;
  /** Of the blocks that are open. */
  private readonly conditions: boolean[] = [];

  constructor(
    private readonly system: System,
    private list: number,
    private readonly locate: Locate,
  ) {
    this.position = list;
  }

  run(): void {
    for (;;) {
      const code = this.next(2);
      const name = COMMANDS.at(code % HAS_NO_OFFSET) ?? `number ${code % HAS_NO_OFFSET}`;
      if (name === 'END') return;
      if (code & HAS_NO_OFFSET) {
        this.branch(name);
        continue;
      }
      const offset = this.next(code & HAS_WORD_OFFSET ? 2 : 4);
      if (name === 'NEXT') {
        this.position = this.list = this.nextLabel();
        continue;
      }
      const edit = this.readEdit(name);
      if (this.conditions.every(Boolean)) edit(this.locate(offset));
    }
  }

  /** A byte takes a word of the list. */
  private next(size: Size): number {
    const bytes = size === 4 ? 4 : 2;
    this.position += bytes;
    return this.system.read(this.position - bytes, bytes);
  }

  /** A place in the slave, as a distance from the start of the list. */
  private nextLabel(): number {
    return this.list + signedWord(this.next(2));
  }

  private nextData(): Uint8Array {
    const length = this.next(2);
    const data = this.system.bytes(this.position, length);
    this.position += length + (length % 2);
    return data;
  }

  private branch(name: string): void {
    const { system, conditions } = this;
    const custom = /^IFC(\d)(X?)$/.exec(name);
    if (custom) {
      const value = customValue(system, Number(custom[1]) - 1);
      conditions.push((custom[2] ? value & (1 << this.next(2)) : value) !== 0);
    } else if (name === 'IFBW') conditions.push(buttonWait(system) !== 0);
    else if (name === 'ELSE' && conditions.length > 0) conditions.push(!conditions.pop());
    else if (name === 'ENDIF' && conditions.length > 0) conditions.pop();
    else throw this.invalid(name);
    if (conditions.length > 31) throw this.invalid(name);
  }

  private readEdit(name: string): Edit {
    const { system } = this;
    const put =
      (...pieces: Uint8Array[]): Edit =>
      (address) =>
        system.setBytes(address, Buffer.concat(pieces));
    const sized = /^(A|OR|C|)([BWL])$/.exec(name);
    if (sized) return this.readSized(sized[1], sized[2] === 'B' ? 1 : sized[2] === 'W' ? 2 : 4);
    switch (name) {
      case 'R':
        return put(word(Opcode.rts));
      case 'I':
        return put(word(Opcode.illegal));
      case 'P':
        return put(word(Opcode.jmp), long(this.nextLabel()));
      case 'PS':
        return put(word(Opcode.jsr), long(this.nextLabel()));
      case 'PSS':
        return put(word(Opcode.jsr), long(this.nextLabel()), nops(this.next(2)));
      case 'PA':
        return put(long(this.nextLabel()));
      case 'S':
        return put(word(Opcode.bra), word(this.next(2)));
      case 'NOP':
        return put(nops(this.next(2)));
      case 'C':
        return put(new Uint8Array(this.next(2)));
      case 'DATA':
        return put(this.nextData());
      case 'A': {
        const offset = this.next(4);
        return (address) => system.setLong(address, this.locate(offset));
      }
      case 'GA': {
        const label = this.nextLabel();
        return (address) => system.setLong(label, address);
      }
      // These two help a slave's author with a freezer, and leave the game as it is.
      case 'BELL':
        this.next(2);
        return put();
      case 'BKPT':
        return put();
      default:
        throw this.invalid(name);
    }
  }

  /** Adds, ors, clears or sets. */
  private readSized(operation: string, size: Size): Edit {
    const { system } = this;
    const value = operation === 'C' ? 0 : this.next(size);
    return (address) => {
      const old = () => system.read(address, size);
      const result = operation === 'A' ? old() + value : operation === 'OR' ? old() | value : value;
      system.setBytes(address, bigEndian(size, result));
    };
  }

  private invalid(name: string): CallError {
    return new CallError(`cannot follow the command ${name} in the patch list at ${hex(this.list)}`);
  }
}

/** Offsets count through the segments as if nothing were between them. */
const inSegments =
  (system: System, segments: number): Locate =>
  (offset) => {
    let left = offset;
    for (let link = fromBptr(segments); link !== 0; link = fromBptr(system.long(link))) {
      const size = system.long(link - 4) - SEGMENT_HEADER_BYTES;
      if (left < size) return link + 4 + left;
      left -= size;
    }
    throw new CallError(`was given the offset ${hex(offset, 1)}, which is past the last segment`);
  };

const patch = (system: System, list: number, locate: Locate) =>
  system.walking(
    () => `the patch list at ${hex(list)}`,
    () => new Patcher(system, list, locate).run(),
  );

export const patches: Part = {
  calls: {
    Patch: (system, { a0, a1 }) => patch(system, a0, (offset) => a1 + offset),
    PatchSeg: (system, { a0, a1 }) => patch(system, a0, inSegments(system, a1)),
  },
};
