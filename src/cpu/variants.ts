/** Expands the instruction table into one variant for each size, condition and combination of modes. */
import { instructions, type Operation, type Slot } from './instructions.ts';
import { conditionNames, Mode, Size, type Operand } from './operands.ts';

export interface Variant {
  readonly operation: Operation;
  /** The operation with its condition filled in, such as `beq`. */
  readonly mnemonic: string;
  readonly size: Size;
  readonly condition: number;
  readonly operands: readonly Operand[];
  /** The opcode with every operand's field at zero. */
  readonly opcode: number;
}

const sizeOfLetter: Record<string, Size> = { b: Size.Byte, w: Size.Word, l: Size.Long };

function fieldMask(mode: Mode): number {
  if (mode <= Mode.Indexed || mode === Mode.Quick) return 7;
  if (mode === Mode.QuickByte || mode === Mode.ShortBranch) return 0xff;
  return mode === Mode.TrapNumber ? 15 : 0;
}

function modeBits({ shift, modeShift }: Slot, mode: Mode): number {
  if (modeShift === undefined) return 0;
  return mode <= Mode.Indexed ? mode << modeShift : (7 << modeShift) | ((mode - Mode.AbsoluteShort) << shift);
}

function withOperand(variant: Variant, slot: Slot): Variant[] {
  return slot.modes
    .filter((mode) => mode !== Mode.AddressRegister || variant.size !== Size.Byte)
    .map((mode) => ({
      ...variant,
      operands: [...variant.operands, { mode, shift: slot.shift, mask: fieldMask(mode) }],
      opcode: variant.opcode | modeBits(slot, mode),
    }));
}

function expand([operation, spaced, sizes, ...slots]: (typeof instructions)[number]): Variant[] {
  const pattern = spaced.replaceAll(' ', '');
  const fixed = parseInt(pattern.replace(/[^1]/g, '0'), 2);
  const field = (letter: string, value: number) => value << (15 - pattern.lastIndexOf(letter));
  // The first two conditions of a branch are BRA and BSR.
  const conditions = pattern.includes('c')
    ? [...conditionNames.keys()].slice(operation === 'bcc' ? 2 : 0)
    : [0];
  const bare = [...(sizes || ' ')].flatMap((letter, sizeCode) =>
    conditions.map((condition): Variant => ({
      operation,
      mnemonic: operation.replace(/cc$/, conditionNames[condition]),
      size: sizeOfLetter[letter] ?? Size.None,
      condition,
      operands: [],
      opcode: fixed | field('s', sizeCode) | field('c', condition),
    })),
  );
  return slots.reduce((partial, slot) => partial.flatMap((variant) => withOperand(variant, slot)), bare);
}

export const variants: readonly Variant[] = instructions.flatMap(expand);

/** For each opcode its index in `variants`, or -1 if it is not an instruction. */
export const variantOfOpcode = new Int16Array(0x10000).fill(-1);
variants.forEach(({ opcode, operands }, index) => {
  const free = operands.reduce((bits, { mask, shift }) => bits | (mask << shift), 0);
  let fields = 0;
  do {
    if (variantOfOpcode[opcode | fields] < 0) variantOfOpcode[opcode | fields] = index;
    fields = (fields - free) & free;
  } while (fields !== 0);
});

export function decode(opcode: number): Variant | undefined {
  return variants[variantOfOpcode[opcode]];
}

export const NOP = variants.filter(({ operation }) => operation === 'nop')[0].opcode;
