/** The instructions that a polling loop may have. None writes to memory, and each takes the same time on any data. */
import { inMemory, isAbsolute, isIndexed, isStepped } from '../../cpu/addressing.ts';
import { Mode, Size, quickValueOf } from '../../cpu/operands.ts';
import { variantOfOpcode, variants, type Variant } from '../../cpu/variants.ts';

export enum Role {
  None,
  /** From memory to a data register. */
  Load,
  /** An `and` of a data register with a constant. */
  Mask,
  /** Of a data register, to the right by a constant. */
  Shift,
  /** Sets all the flags that a branch can test. */
  Compare,
  TestBit,
  Branch,
  /** Puts a constant in an address register. */
  Point,
}

function roleOfVariant({ operation, size, operands }: Variant): Role {
  const [source, target] = operands.map(({ mode }) => mode);
  if (operands.some(({ mode }) => isStepped(mode) || isIndexed(mode))) return Role.None;
  switch (operation) {
    case 'move':
      return inMemory(source) && target === Mode.DataRegister ? Role.Load : Role.None;
    case 'and':
    case 'andi':
      return source === Mode.Immediate && target === Mode.DataRegister ? Role.Mask : Role.None;
    case 'lsr':
    case 'asr':
      return source === Mode.Quick && size !== Size.Byte ? Role.Shift : Role.None;
    case 'cmp':
    case 'cmpa':
    case 'cmpi':
    case 'tst':
      return Role.Compare;
    case 'btst':
      return Role.TestBit;
    case 'bra':
    case 'bcc':
      return Role.Branch;
    case 'movea':
      return source === Mode.Immediate ? Role.Point : Role.None;
    case 'lea':
      return isAbsolute(source) ? Role.Point : Role.None;
    default:
      return Role.None;
  }
}

const column = (entryOf: (variant: Variant) => number) => Uint8Array.from(variants, entryOf);
const roles = column(roleOfVariant);
const sizes = column(({ size }) => size);
const targetShifts = column(({ operands }) => operands.at(-1)?.shift ?? 0);
const memoryUses = column(({ operands }) => Number(operands.some(({ mode }) => inMemory(mode))));

export const roleOf = (opcode: number): Role =>
  variantOfOpcode[opcode] < 0 ? Role.None : roles[variantOfOpcode[opcode]];

// These are for an opcode that has a role.
export const sizeOf = (opcode: number): Size => sizes[variantOfOpcode[opcode]];
export const targetOf = (opcode: number) => (opcode >> targetShifts[variantOfOpcode[opcode]]) & 7;
export const hasMemoryOperand = (opcode: number) => memoryUses[variantOfOpcode[opcode]] !== 0;
export const shiftCountOf = (opcode: number) => quickValueOf(opcode >> 9);
