/** Operands: where each addressing mode points, and the bus cycles that it takes to get there. */
import { bus, Space } from './bus.ts';
import { nextLong, nextWord, prefetch, read, writeBack } from './cycles.ts';
import { Mode, Size, quickValueOf, type Operand } from './operands.ts';
import { A0, cpu, registers, SP } from './state.ts';

export const bitsIn = (size: Size) => size * 8;
export const signed = (size: Size, value: number) => (value << (32 - bitsIn(size))) >> (32 - bitsIn(size));
export const unsigned = (size: Size, value: number) =>
  size === Size.Long ? value : value & ((1 << bitsIn(size)) - 1);

export const inMemory = (mode: Mode) => mode >= Mode.Indirect && mode <= Mode.PcIndexed;
export const isIndexed = (mode: Mode) => mode === Mode.Indexed || mode === Mode.PcIndexed;
export const isStepped = (mode: Mode) => mode === Mode.PostIncrement || mode === Mode.PreDecrement;
export const isAbsolute = (mode: Mode) => mode === Mode.AbsoluteShort || mode === Mode.AbsoluteLong;
export const spaceOf = (mode: Mode) =>
  mode === Mode.PcDisplacement || mode === Mode.PcIndexed ? Space.Program : Space.Data;

export const fieldOf = ({ shift, mask }: Operand) => (cpu.opcode >> shift) & mask;

/** The operand's register as an index into `registers`. */
export const registerOf = (operand: Operand) =>
  fieldOf(operand) + (operand.mode === Mode.DataRegister ? 0 : A0);

/** Leaves the register's bits above the size alone. */
export function setRegister(size: Size, index: number, value: number): void {
  if (size === Size.Long) registers[index] = value;
  else registers[index] ^= unsigned(size, registers[index] ^ value);
}

/** The stack pointer stays even. */
export const strideOf = (size: Size, index: number) => (size === Size.Byte && index === SP ? 2 : size);

function indexOffset(extension: number): number {
  const index = registers[extension >> 12];
  return signed(Size.Byte, extension) + (extension & 0x800 ? index : signed(Size.Word, index));
}

/** The address of a mode with one extension word, which is still in the prefetch queue. */
export function addressFromExtension(operand: Operand): number {
  const { mode } = operand;
  const base =
    mode === Mode.AbsoluteShort
      ? 0
      : spaceOf(mode) === Space.Program
        ? cpu.pc
        : registers[registerOf(operand)];
  return (base + (isIndexed(mode) ? indexOffset(cpu.prefetched) : signed(Size.Word, cpu.prefetched))) | 0;
}

/** Consumes the extension words. Stepping an address register is left to the caller. */
export function effectiveAddress(operand: Operand): number {
  const { mode } = operand;
  if (mode <= Mode.PreDecrement) return registers[registerOf(operand)];
  if (mode === Mode.AbsoluteLong) return nextLong();
  if (isIndexed(mode)) bus.idle(2);
  const address = addressFromExtension(operand);
  nextWord();
  return address;
}

/** The address of an operand that is about to be read. */
export function locate(size: Size, operand: Operand): number {
  if (operand.mode === Mode.PreDecrement) {
    const index = registerOf(operand);
    bus.idle(2);
    registers[index] -= strideOf(size, index);
  }
  return effectiveAddress(operand);
}

function skewOf(size: Size, mode: Mode): number {
  if (mode === Mode.PreDecrement) return size === Size.Word ? 2 : 0;
  return mode <= Mode.PostIncrement || isAbsolute(mode) ? 0 : -2;
}

export function readAt(size: Size, operand: Operand, address: number): number {
  const { mode } = operand;
  // An address error leaves the register stepped for a word, but not for a long.
  if (mode === Mode.PostIncrement && size !== Size.Long) stepForward(size, operand);
  const value = read(size, address, skewOf(size, mode), spaceOf(mode));
  if (mode === Mode.PostIncrement && size === Size.Long) stepForward(size, operand);
  return value;
}

export function stepForward(size: Size, operand: Operand): void {
  const index = registerOf(operand);
  registers[index] += strideOf(size, index);
}

/** Bits above the size are not defined. */
export function readOperand(size: Size, operand: Operand): number {
  switch (operand.mode) {
    case Mode.DataRegister:
    case Mode.AddressRegister:
      return registers[registerOf(operand)];
    case Mode.Immediate:
      return size === Size.Long ? nextLong() : nextWord();
    case Mode.ImmediateWord:
      return nextWord();
    case Mode.Quick:
      return quickValueOf(fieldOf(operand));
    default:
      return readAt(size, operand, locate(size, operand));
  }
}

/** Sets the flags and gives the new value of the target. */
export type Calculation = (size: Size, source: number, target: number) => number;

/** Read, calculate, prefetch, write: how most instructions end. A few look for interrupts only as they write. */
export function modify(
  size: Size,
  target: Operand,
  calculate: Calculation,
  source: number,
  samplesLate = false,
): void {
  if (target.mode === Mode.DataRegister) {
    const index = registerOf(target);
    setRegister(size, index, calculate(size, source, registers[index]));
    prefetch();
  } else {
    const address = locate(size, target);
    const result = calculate(size, source, readAt(size, target, address));
    prefetch(!samplesLate);
    writeBack(size, address, result, samplesLate);
  }
}
