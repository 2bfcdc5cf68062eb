/** Which registers an instruction may write, as far as its words tell. */
import { inMemory, isStepped } from './addressing.ts';
import { Mode } from './operands.ts';
import { decode } from './variants.ts';

/** 0 to 7 are d0 to d7, and 8 to 14 are a0 to a6. Each stack pointer has its own number, whichever is a7. */
export enum CpuRegister {
  A0 = 8,
  UserStack = 15,
  SupervisorStack,
  Flags,
  Count,
}

const STACK_POINTERS = (1 << CpuRegister.UserStack) | (1 << CpuRegister.SupervisorStack);
/** Stands for the registers in a MOVEM's list. */
const LISTED = 1 << CpuRegister.Count;
const WRITING_THEIR_FIRST = ['dbcc', 'exg', 'link'];

const UNKNOWN = 0;
const written = new Int32Array(0x10000);

function registersOfOpcode(opcode: number): number {
  const { operation = '', operands = [] } = decode(opcode) ?? {};
  let registers = 1 << CpuRegister.Flags;
  if (operation === 'link' || operation === 'unlk') registers |= STACK_POINTERS;
  operands.forEach(({ mode, shift, mask }, index, { length }) => {
    const field = (opcode >> shift) & mask;
    const isResult = (index === length - 1 || WRITING_THEIR_FIRST.includes(operation)) && !inMemory(mode);
    if (isResult && mode === Mode.DataRegister) registers |= 1 << field;
    if ((isResult && mode === Mode.AddressRegister) || isStepped(mode))
      registers |= 1 << (CpuRegister.A0 + field);
    if (isResult && mode === Mode.RegisterList) registers |= LISTED;
    if (mode === Mode.UserStackPointer) registers |= STACK_POINTERS;
  });
  return registers;
}

function ofOpcode(opcode: number): number {
  if (written[opcode] === UNKNOWN) written[opcode] = registersOfOpcode(opcode);
  return written[opcode];
}

export const loadsList = (opcode: number) => (ofOpcode(opcode) & LISTED) !== 0;

/** A bit for each `CpuRegister`. What a call, a return or an exception does to the stack pointer is left out. */
export function registersWrittenBy(opcode: number, nextWord: number): number {
  const own = ofOpcode(opcode);
  const registers = own & LISTED ? (own & ~LISTED) | nextWord : own;
  return registers & STACK_POINTERS ? registers | STACK_POINTERS : registers;
}
