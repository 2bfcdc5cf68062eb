/** Signs that a program was written for a later Amiga. */
import type { Machine } from '../machine/machine.ts';
import { Channel, Register } from '../signals/registers.ts';

/** Instructions that a 68000 lacks, by what has them. Each is written as its first word, where a dot is any bit. */
const instructions: Record<string, Record<string, string>> = {
  'a 68010 or later': {
    movec: '0100 1110 0111 101.',
    rtd: '0100 1110 0111 0100',
    'move from ccr': '0100 0010 11.. ....',
  },
  'a 68020': {
    'a long branch': '0110 .... 1111 1111',
    'mul.l and div.l': '0100 1100 0... ....',
    extb: '0100 1001 1100 0...',
    'bit fields': '1110 1... 11.. ....',
    'link.l': '0100 1000 0000 1...',
    'tst.w an': '0100 1010 0100 1...',
    'tst.l an': '0100 1010 1000 1...',
    'tst (pc)': '0100 1010 ..11 101.',
    'cmpi (pc)': '0000 1100 ..11 101.',
    // cmp2.b is left out, since the upper half of many an address looks like it.
    'cmp2.w': '0000 0010 11.. ....',
    'cmp2.l': '0000 0100 11.. ....',
    cas: '0000 1..0 11.. ....',
    trapcc: '0101 .... 1111 1100',
    pack: '1000 ...1 0100 ....',
    unpk: '1000 ...1 1000 ....',
  },
  'an FPU': { any: '1111 001. .... ....' },
  'an MMU': { pmove: '1111 0000 00.1 ....' },
  'a 68040': { 'cache and mmu control': '1111 010. .... ....', move16: '1111 0110 00.. ....' },
};

export function processorFor(opcode: number): string | undefined {
  const bits = opcode.toString(2).padStart(16, '0');
  const matches = (pattern: string) => new RegExp(pattern.replaceAll(' ', '')).test(bits);
  return Object.keys(instructions).find((processor) => Object.values(instructions[processor]).some(matches));
}

const FMODE = 0x1fc;
const FETCH_WIDTH = 0x0003;
/** In BPLCON0: the usual count of bitplanes, and the bit that means eight. */
const PlaneCount = { usual: 0x7000, eight: 0x0010 };

/** The display is on, with eight bitplanes or with wide fetches. */
export function asksForAga({ chips }: Machine): boolean {
  const planes = chips.customRegister(Register.BPLCON0) & (PlaneCount.usual | PlaneCount.eight);
  const isWide = (chips.customRegister(FMODE) & FETCH_WIDTH) !== 0;
  return (
    (chips.customRegister(Register.DMACONR) & Channel.Bitplanes) !== 0 &&
    (planes === PlaneCount.eight || isWide)
  );
}
