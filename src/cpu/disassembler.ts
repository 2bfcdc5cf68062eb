/** Turns machine code into Motorola syntax that assembles back to the same bytes. */
import { hex, signedByte, signedWord } from '../base/numbers.ts';
import { isBranch, Mode, reverseRegisterList, Size, quickValueOf, type Operand } from './operands.ts';
import { decode, type Variant } from './variants.ts';

export interface Disassembly {
  /** With its size suffix, such as `move.l`. */
  readonly mnemonic: string;
  readonly operands: string;
  /** In bytes. */
  readonly length: number;
  /** Where a branch, jump or call goes, if that does not depend on a register. */
  readonly target?: number;
  /** Bits that the 68000 ignores are set, and the text does not show them. */
  readonly hasIgnoredBits?: true;
}

/** An operand that may be an address: a fixed one, one relative to the PC, or a long immediate. */
export interface Field {
  readonly mode: Mode;
  /** The address of its extension word, or of where that would be. */
  readonly at: number;
}

export type Namer = (value: number, field: Field) => string | undefined;

const shortHex = (value: number) => hex(value, 1);
const number = (value: number): string =>
  value < 0 ? '-' + number(-value) : value < 10 ? String(value) : shortHex(value);

/** Registers count from d0 to d7, then from a0 to a7. */
const registerName = (index: number) => (index === 15 ? 'sp' : (index < 8 ? 'd' : 'a') + (index & 7));
const indexRegister = (extension: number) =>
  registerName(extension >> 12) + (extension & 0x800 ? '.l' : '.w');

function registerList(mask: number): string {
  const ranges = [...'da'].flatMap((bank, half) => {
    const bits = Array.from({ length: 8 }, (_, bit) => (mask >> (half * 8 + bit)) & 1).join('');
    return [...bits.matchAll(/1+/g)].map(({ index, 0: { length } }) =>
      length === 1 ? bank + index : `${bank}${index}-${bank}${index + length - 1}`,
    );
  });
  return ranges.join('/') || '#0';
}

function suffix({ size, operands }: Variant): string {
  if (size === Size.None) return '';
  if (size === Size.Byte) return operands[0].mode === Mode.ShortBranch ? '.s' : '.b';
  return size === Size.Word ? '.w' : '.l';
}

/**
 * Decodes the instruction at `address`; a word that is none comes back as `dc.w`. Bits that the 68000 ignores have no
 * syntax and are not shown: the high byte of a byte immediate, and bits 10-8 of an index word.
 */
export function disassemble(
  address: number,
  readWord: (address: number) => number,
  nameOf: Namer = () => undefined,
  nameOfLongImmediate: Namer = () => undefined,
): Disassembly {
  const opcode = readWord(address);
  const variant = decode(opcode);
  if (!variant) return { mnemonic: 'dc.w', operands: hex(opcode, 4), length: 2 };

  const { operation, size, operands } = variant;
  let length = 2;
  let fixedAddress: number | undefined;
  let hasIgnoredBits: true | undefined;
  const word = () => readWord(address + (length += 2) - 2);
  const long = () => word() * 0x10000 + word();
  const wordIgnoring = (bits: number) => {
    const value = word();
    if (value & bits) hasIgnoredBits = true;
    return value & ~bits;
  };
  const mask = operation === 'movem' ? word() : 0;

  const format = ({ mode, shift, mask: fieldMask }: Operand): string => {
    const field = (opcode >> shift) & fieldMask;
    const base = registerName(8 + (field & 7));
    const pc = address + length;
    const named = (place: number, namer = nameOf, plain = shortHex) =>
      namer(place >>> 0, { mode, at: pc }) ?? plain(place >>> 0);
    const fixed = (place: number) => named((fixedAddress = place >>> 0));
    switch (mode) {
      case Mode.DataRegister:
        return registerName(field);
      case Mode.AddressRegister:
        return base;
      case Mode.Indirect:
        return `(${base})`;
      case Mode.PostIncrement:
        return `(${base})+`;
      case Mode.PreDecrement:
        return `-(${base})`;
      case Mode.Displacement:
        return `${number(signedWord(word()))}(${base})`;
      case Mode.Indexed: {
        const extension = wordIgnoring(0x700);
        return `${number(signedByte(extension))}(${base},${indexRegister(extension)})`;
      }
      case Mode.AbsoluteShort:
        return `${fixed(signedWord(word()))}.w`;
      case Mode.AbsoluteLong:
        return fixed(long());
      case Mode.PcDisplacement:
        return `${fixed(pc + signedWord(word()))}(pc)`;
      case Mode.PcIndexed: {
        const extension = wordIgnoring(0x700);
        return `${named(pc + signedByte(extension))}(pc,${indexRegister(extension)})`;
      }
      case Mode.Immediate:
        if (size === Size.Long) return '#' + named(long(), nameOfLongImmediate, number);
        return '#' + number(size === Size.Word ? word() : wordIgnoring(0xff00));
      case Mode.ImmediateWord:
        return '#' + number(operation === 'link' ? signedWord(word()) : word());
      case Mode.Quick:
        return `#${quickValueOf(field)}`;
      case Mode.QuickByte:
        return '#' + number(signedByte(field));
      case Mode.TrapNumber:
        return `#${field}`;
      case Mode.ShortBranch:
        return fixed(pc + signedByte(field));
      case Mode.WordBranch:
        return fixed(pc + signedWord(word()));
      case Mode.RegisterList:
        return registerList(operands[1].mode === Mode.PreDecrement ? reverseRegisterList(mask) : mask);
      case Mode.StatusRegister:
        return 'sr';
      case Mode.ConditionCodes:
        return 'ccr';
      case Mode.UserStackPointer:
        return 'usp';
    }
  };

  const text = operands.map(format).join(',');
  const jumps = operation === 'jmp' || operation === 'jsr' || operands.some(({ mode }) => isBranch(mode));
  return {
    mnemonic: variant.mnemonic + suffix(variant),
    operands: text,
    length,
    target: jumps ? fixedAddress : undefined,
    hasIgnoredBits,
  };
}
