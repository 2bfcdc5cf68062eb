/** Operand sizes, valued in bytes. */
export enum Size {
  None = 0,
  Byte = 1,
  Word = 2,
  Long = 4,
}

/** The twelve addressing modes in the order of their encodings, then the operands that only some instructions take. */
export enum Mode {
  DataRegister,
  AddressRegister,
  Indirect,
  PostIncrement,
  PreDecrement,
  Displacement,
  Indexed,
  AbsoluteShort,
  AbsoluteLong,
  PcDisplacement,
  PcIndexed,
  /** Extension words of the instruction's size. */
  Immediate,
  /** One extension word whatever the size: a bit number, LINK's displacement, STOP's status. */
  ImmediateWord,
  /** 1 to 8 in the opcode, with 8 written as 0. */
  Quick,
  /** MOVEQ's signed byte in the opcode. */
  QuickByte,
  TrapNumber,
  /** A displacement in the opcode's low byte, never 0. */
  ShortBranch,
  /** A displacement in an extension word. */
  WordBranch,
  /** MOVEM's mask. It is the first extension word, whichever operand it is. */
  RegisterList,
  StatusRegister,
  ConditionCodes,
  UserStackPointer,
}

/** An operand of one instruction variant. Its register number or constant is `(opcode >> shift) & mask`. */
export interface Operand {
  readonly mode: Mode;
  readonly shift: number;
  readonly mask: number;
}

/** In the order of their encodings. */
export const conditionNames = 't f hi ls cc cs ne eq vc vs pl mi ge lt gt le'.split(' ');

export const isBranch = (mode: Mode) => mode === Mode.ShortBranch || mode === Mode.WordBranch;

/** MOVEM's mask has d0 in bit 0, except with predecrement, where it runs the other way. */
export function reverseRegisterList(mask: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 16; bit++) reversed |= ((mask >> bit) & 1) << (15 - bit);
  return reversed;
}

/** A quick operand has three bits, in which 0 stands for 8. */
export const quickValueOf = (field: number) => ((field - 1) & 7) + 1;
