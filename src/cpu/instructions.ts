/** The 68000's instruction set, written once for the processor, the disassembler and the assembler. */
import { Mode } from './operands.ts';

/** Where an operand sits in the opcode and which modes it may take. */
export interface Slot {
  readonly modes: readonly Mode[];
  /** The position of the register number or constant. */
  readonly shift: number;
  /** The position of the mode field, if the opcode has one for this operand. */
  readonly modeShift?: number;
}

const memoryAlterable = [
  Mode.Indirect,
  Mode.PostIncrement,
  Mode.PreDecrement,
  Mode.Displacement,
  Mode.Indexed,
  Mode.AbsoluteShort,
  Mode.AbsoluteLong,
];
const pcRelative = [Mode.PcDisplacement, Mode.PcIndexed];
const controlAlterable = memoryAlterable.filter((m) => m !== Mode.PostIncrement && m !== Mode.PreDecrement);

const effective = (...modes: Mode[]): Slot => ({ modes, shift: 0, modeShift: 3 });
const MEMORY = effective(...memoryAlterable);
const DATA_ALTERABLE = effective(Mode.DataRegister, ...memoryAlterable);
const ALTERABLE = effective(Mode.AddressRegister, ...DATA_ALTERABLE.modes);
const DATA_STORED = effective(...DATA_ALTERABLE.modes, ...pcRelative);
const DATA = effective(...DATA_STORED.modes, Mode.Immediate);
const ANY = effective(Mode.AddressRegister, ...DATA.modes);
const CONTROL = effective(...controlAlterable, ...pcRelative);
const SAVE_AREA = effective(...controlAlterable, Mode.PreDecrement);
const RESTORE_AREA = effective(...CONTROL.modes, Mode.PostIncrement);
const MOVE_TARGET: Slot = { modes: DATA_ALTERABLE.modes, shift: 9, modeShift: 6 };

// As in Motorola's manual, register x is bits 11-9 and register y is bits 2-0.
const x = (mode: Mode): Slot => ({ modes: [mode], shift: 9 });
const y = (mode: Mode): Slot => ({ modes: [mode], shift: 0 });
const [DX, DY] = [x(Mode.DataRegister), y(Mode.DataRegister)];
const [AX, AY] = [x(Mode.AddressRegister), y(Mode.AddressRegister)];
const PREDECREMENTS = [y(Mode.PreDecrement), x(Mode.PreDecrement)];
const QUICK = x(Mode.Quick);
const IMMEDIATE = y(Mode.Immediate);
const WORD = y(Mode.ImmediateWord);
const LIST = y(Mode.RegisterList);
const [SR, CCR, USP] = [y(Mode.StatusRegister), y(Mode.ConditionCodes), y(Mode.UserStackPointer)];

/**
 * Operation, bit pattern, sizes, operands. In a pattern `ss` is 00, 01 or 10 for byte, word or long, a lone `s` is
 * 0 or 1 for word or long, `cccc` is a condition, which replaces the name's `cc`, and dots belong to the operands.
 * An address register is never a byte operand. Where two rows match an opcode, the first has it.
 */
// prettier-ignore
export const instructions = [
  ['ori',     '0000 0000 0011 1100', 'b',   IMMEDIATE, CCR],
  ['ori',     '0000 0000 0111 1100', 'w',   IMMEDIATE, SR],
  ['ori',     '0000 0000 ss.. ....', 'bwl', IMMEDIATE, DATA_ALTERABLE],
  ['andi',    '0000 0010 0011 1100', 'b',   IMMEDIATE, CCR],
  ['andi',    '0000 0010 0111 1100', 'w',   IMMEDIATE, SR],
  ['andi',    '0000 0010 ss.. ....', 'bwl', IMMEDIATE, DATA_ALTERABLE],
  ['subi',    '0000 0100 ss.. ....', 'bwl', IMMEDIATE, DATA_ALTERABLE],
  ['addi',    '0000 0110 ss.. ....', 'bwl', IMMEDIATE, DATA_ALTERABLE],
  ['eori',    '0000 1010 0011 1100', 'b',   IMMEDIATE, CCR],
  ['eori',    '0000 1010 0111 1100', 'w',   IMMEDIATE, SR],
  ['eori',    '0000 1010 ss.. ....', 'bwl', IMMEDIATE, DATA_ALTERABLE],
  ['cmpi',    '0000 1100 ss.. ....', 'bwl', IMMEDIATE, DATA_ALTERABLE],
  ['btst',    '0000 1000 00.. ....', '',    WORD, DATA_STORED],
  ['bchg',    '0000 1000 01.. ....', '',    WORD, DATA_ALTERABLE],
  ['bclr',    '0000 1000 10.. ....', '',    WORD, DATA_ALTERABLE],
  ['bset',    '0000 1000 11.. ....', '',    WORD, DATA_ALTERABLE],
  ['btst',    '0000 ...1 00.. ....', '',    DX, DATA],
  ['bchg',    '0000 ...1 01.. ....', '',    DX, DATA_ALTERABLE],
  ['bclr',    '0000 ...1 10.. ....', '',    DX, DATA_ALTERABLE],
  ['bset',    '0000 ...1 11.. ....', '',    DX, DATA_ALTERABLE],
  ['movep',   '0000 ...1 0s00 1...', 'wl',  y(Mode.Displacement), DX],
  ['movep',   '0000 ...1 1s00 1...', 'wl',  DX, y(Mode.Displacement)],

  ['move',    '0001 .... .... ....', 'b',   ANY, MOVE_TARGET],
  ['move',    '0011 .... .... ....', 'w',   ANY, MOVE_TARGET],
  ['move',    '0010 .... .... ....', 'l',   ANY, MOVE_TARGET],
  ['movea',   '0011 ...0 01.. ....', 'w',   ANY, AX],
  ['movea',   '0010 ...0 01.. ....', 'l',   ANY, AX],
  ['moveq',   '0111 ...0 .... ....', '',    y(Mode.QuickByte), DX],
  ['move',    '0100 0000 11.. ....', 'w',   SR, DATA_ALTERABLE],
  ['move',    '0100 0100 11.. ....', 'w',   DATA, CCR],
  ['move',    '0100 0110 11.. ....', 'w',   DATA, SR],
  ['move',    '0100 1110 0110 0...', 'l',   AY, USP],
  ['move',    '0100 1110 0110 1...', 'l',   USP, AY],
  ['movem',   '0100 1000 1s.. ....', 'wl',  LIST, SAVE_AREA],
  ['movem',   '0100 1100 1s.. ....', 'wl',  RESTORE_AREA, LIST],

  ['negx',    '0100 0000 ss.. ....', 'bwl', DATA_ALTERABLE],
  ['clr',     '0100 0010 ss.. ....', 'bwl', DATA_ALTERABLE],
  ['neg',     '0100 0100 ss.. ....', 'bwl', DATA_ALTERABLE],
  ['not',     '0100 0110 ss.. ....', 'bwl', DATA_ALTERABLE],
  ['tst',     '0100 1010 ss.. ....', 'bwl', DATA_ALTERABLE],
  ['nbcd',    '0100 1000 00.. ....', 'b',   DATA_ALTERABLE],
  ['tas',     '0100 1010 11.. ....', 'b',   DATA_ALTERABLE],
  ['swap',    '0100 1000 0100 0...', '',    DY],
  ['ext',     '0100 1000 1s00 0...', 'wl',  DY],
  ['pea',     '0100 1000 01.. ....', '',    CONTROL],
  ['lea',     '0100 ...1 11.. ....', '',    CONTROL, AX],
  ['chk',     '0100 ...1 10.. ....', 'w',   DATA, DX],
  ['illegal', '0100 1010 1111 1100', ''],
  ['trap',    '0100 1110 0100 ....', '',    y(Mode.TrapNumber)],
  ['link',    '0100 1110 0101 0...', '',    AY, WORD],
  ['unlk',    '0100 1110 0101 1...', '',    AY],
  ['reset',   '0100 1110 0111 0000', ''],
  ['nop',     '0100 1110 0111 0001', ''],
  ['stop',    '0100 1110 0111 0010', '',    WORD],
  ['rte',     '0100 1110 0111 0011', ''],
  ['rts',     '0100 1110 0111 0101', ''],
  ['trapv',   '0100 1110 0111 0110', ''],
  ['rtr',     '0100 1110 0111 0111', ''],
  ['jsr',     '0100 1110 10.. ....', '',    CONTROL],
  ['jmp',     '0100 1110 11.. ....', '',    CONTROL],

  ['addq',    '0101 ...0 ss.. ....', 'bwl', QUICK, ALTERABLE],
  ['subq',    '0101 ...1 ss.. ....', 'bwl', QUICK, ALTERABLE],
  ['dbcc',    '0101 cccc 1100 1...', '',    DY, y(Mode.WordBranch)],
  ['scc',     '0101 cccc 11.. ....', '',    DATA_ALTERABLE],
  ['bra',     '0110 0000 0000 0000', 'w',   y(Mode.WordBranch)],
  ['bra',     '0110 0000 .... ....', 'b',   y(Mode.ShortBranch)],
  ['bsr',     '0110 0001 0000 0000', 'w',   y(Mode.WordBranch)],
  ['bsr',     '0110 0001 .... ....', 'b',   y(Mode.ShortBranch)],
  ['bcc',     '0110 cccc 0000 0000', 'w',   y(Mode.WordBranch)],
  ['bcc',     '0110 cccc .... ....', 'b',   y(Mode.ShortBranch)],

  ['or',      '1000 ...0 ss.. ....', 'bwl', DATA, DX],
  ['or',      '1000 ...1 ss.. ....', 'bwl', DX, MEMORY],
  ['divu',    '1000 ...0 11.. ....', 'w',   DATA, DX],
  ['divs',    '1000 ...1 11.. ....', 'w',   DATA, DX],
  ['sbcd',    '1000 ...1 0000 0...', 'b',   DY, DX],
  ['sbcd',    '1000 ...1 0000 1...', 'b',   ...PREDECREMENTS],
  ['sub',     '1001 ...0 ss.. ....', 'bwl', ANY, DX],
  ['sub',     '1001 ...1 ss.. ....', 'bwl', DX, MEMORY],
  ['suba',    '1001 ...s 11.. ....', 'wl',  ANY, AX],
  ['subx',    '1001 ...1 ss00 0...', 'bwl', DY, DX],
  ['subx',    '1001 ...1 ss00 1...', 'bwl', ...PREDECREMENTS],
  ['cmp',     '1011 ...0 ss.. ....', 'bwl', ANY, DX],
  ['cmpa',    '1011 ...s 11.. ....', 'wl',  ANY, AX],
  ['cmpm',    '1011 ...1 ss00 1...', 'bwl', y(Mode.PostIncrement), x(Mode.PostIncrement)],
  ['eor',     '1011 ...1 ss.. ....', 'bwl', DX, DATA_ALTERABLE],
  ['and',     '1100 ...0 ss.. ....', 'bwl', DATA, DX],
  ['and',     '1100 ...1 ss.. ....', 'bwl', DX, MEMORY],
  ['mulu',    '1100 ...0 11.. ....', 'w',   DATA, DX],
  ['muls',    '1100 ...1 11.. ....', 'w',   DATA, DX],
  ['abcd',    '1100 ...1 0000 0...', 'b',   DY, DX],
  ['abcd',    '1100 ...1 0000 1...', 'b',   ...PREDECREMENTS],
  ['exg',     '1100 ...1 0100 0...', '',    DX, DY],
  ['exg',     '1100 ...1 0100 1...', '',    AX, AY],
  ['exg',     '1100 ...1 1000 1...', '',    DX, AY],
  ['add',     '1101 ...0 ss.. ....', 'bwl', ANY, DX],
  ['add',     '1101 ...1 ss.. ....', 'bwl', DX, MEMORY],
  ['adda',    '1101 ...s 11.. ....', 'wl',  ANY, AX],
  ['addx',    '1101 ...1 ss00 0...', 'bwl', DY, DX],
  ['addx',    '1101 ...1 ss00 1...', 'bwl', ...PREDECREMENTS],

  ['asr',     '1110 ...0 ss00 0...', 'bwl', QUICK, DY],
  ['asr',     '1110 ...0 ss10 0...', 'bwl', DX, DY],
  ['asr',     '1110 0000 11.. ....', 'w',   MEMORY],
  ['asl',     '1110 ...1 ss00 0...', 'bwl', QUICK, DY],
  ['asl',     '1110 ...1 ss10 0...', 'bwl', DX, DY],
  ['asl',     '1110 0001 11.. ....', 'w',   MEMORY],
  ['lsr',     '1110 ...0 ss00 1...', 'bwl', QUICK, DY],
  ['lsr',     '1110 ...0 ss10 1...', 'bwl', DX, DY],
  ['lsr',     '1110 0010 11.. ....', 'w',   MEMORY],
  ['lsl',     '1110 ...1 ss00 1...', 'bwl', QUICK, DY],
  ['lsl',     '1110 ...1 ss10 1...', 'bwl', DX, DY],
  ['lsl',     '1110 0011 11.. ....', 'w',   MEMORY],
  ['roxr',    '1110 ...0 ss01 0...', 'bwl', QUICK, DY],
  ['roxr',    '1110 ...0 ss11 0...', 'bwl', DX, DY],
  ['roxr',    '1110 0100 11.. ....', 'w',   MEMORY],
  ['roxl',    '1110 ...1 ss01 0...', 'bwl', QUICK, DY],
  ['roxl',    '1110 ...1 ss11 0...', 'bwl', DX, DY],
  ['roxl',    '1110 0101 11.. ....', 'w',   MEMORY],
  ['ror',     '1110 ...0 ss01 1...', 'bwl', QUICK, DY],
  ['ror',     '1110 ...0 ss11 1...', 'bwl', DX, DY],
  ['ror',     '1110 0110 11.. ....', 'w',   MEMORY],
  ['rol',     '1110 ...1 ss01 1...', 'bwl', QUICK, DY],
  ['rol',     '1110 ...1 ss11 1...', 'bwl', DX, DY],
  ['rol',     '1110 0111 11.. ....', 'w',   MEMORY],
] as const satisfies readonly (readonly [string, string, string, ...Slot[]])[];

export type Operation = (typeof instructions)[number][0];
