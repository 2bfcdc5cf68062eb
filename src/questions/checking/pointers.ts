/** What an opcode does with the address registers. A bit or a number stands for a0 to a7. */
import { Mode, type Operand } from '../../cpu/operands.ts';
import { decode } from '../../cpu/variants.ts';

export const STACK_POINTER = 7;
const ALL = 0xff;

export interface PointerUse {
  /** Those that are given a new value, and not just moved along. */
  readonly loaded: number;
  /** It moves the stack pointer by an amount, of which it writes only so many bytes. */
  readonly movesStack: boolean;
  readonly pushedBytes: number;
  /** The register through which it writes, or -1. */
  readonly base: number;
  readonly mode: Mode;
}

function useOf(opcode: number): PointerUse {
  const { operation = 'illegal', operands = [] } = decode(opcode) ?? {};
  const field = ({ shift, mask }: Operand) => (opcode >> shift) & mask;
  const source = operands.at(0);
  const target = operands.at(-1);
  const mode = target?.mode ?? Mode.Immediate;
  const register = target ? field(target) : -1;
  const base = mode >= Mode.Indirect && mode <= Mode.Indexed ? register : -1;
  const plain = {
    loaded: 0,
    movesStack: operation === 'link',
    pushedBytes: operation === 'link' ? 4 : 0,
    base,
    mode,
  };
  if (operation === 'exg' || mode === Mode.UserStackPointer) return { ...plain, loaded: ALL };
  if (mode === Mode.RegisterList) return { ...plain, loaded: ALL & ~(1 << STACK_POINTER) };
  if (operation === 'link' || operation === 'unlk') return { ...plain, loaded: 1 << (opcode & 7) };
  if (!source || mode !== Mode.AddressRegister || operation === 'cmpa') return plain;
  const isSum = /^(add|sub)/.test(operation);
  const isByConstant =
    operation === 'lea'
      ? source.mode === Mode.Displacement && field(source) === register
      : source.mode >= Mode.Immediate && isSum;
  if (register === STACK_POINTER && (isByConstant || isSum)) return { ...plain, movesStack: true };
  return isByConstant ? plain : { ...plain, loaded: 1 << register };
}

const uses = new Array<PointerUse | undefined>(0x10000);

export const pointerUseOf = (opcode: number) => (uses[opcode] ??= useOf(opcode));
