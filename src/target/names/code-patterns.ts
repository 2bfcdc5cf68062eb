/** The code under a note, as hex digits with a `?` for each that depends on where something else is. */
import { ENDS_RUN } from '../../asm/recovery/tracing.ts';
import { hexDigits } from '../../base/numbers.ts';
import { disassemble, type Namer } from '../../cpu/disassembler.ts';
import { Mode } from '../../cpu/operands.ts';

type WordReader = (address: number) => number;

const INSTRUCTIONS = 3;

/** Where an operand's digits begin, counted from its extension word, and how many there are. */
const movableDigits: Partial<Record<Mode, readonly [number, number]>> = {
  [Mode.AbsoluteLong]: [0, 8],
  [Mode.Immediate]: [0, 8],
  [Mode.PcDisplacement]: [0, 4],
  [Mode.WordBranch]: [0, 4],
  [Mode.PcIndexed]: [2, 2],
  [Mode.ShortBranch]: [-2, 2],
};

const digitsAt = (start: number, words: number, word: WordReader) =>
  Array.from({ length: words }, (_, index) => hexDigits(word(start + 2 * index), 4)).join('');

export function patternAt(start: number, word: WordReader): string {
  const hidden = new Set<number>();
  const hide: Namer = (_, { mode, at }) => {
    const [first, count] = movableDigits[mode] ?? [0, 0];
    for (let digit = first; digit < first + count; digit++) hidden.add(2 * (at - start) + digit);
    return undefined;
  };
  let end = start;
  for (let count = 0; count < INSTRUCTIONS; count++) {
    const { length, mnemonic } = disassemble(end, word, hide, hide);
    end += length;
    if (ENDS_RUN.test(mnemonic)) break;
  }
  const digits = digitsAt(start, (end - start) / 2, word);
  return digits.replace(/./g, (digit, index: number) => (hidden.has(index) ? '?' : digit));
}

export function fitsPattern(pattern: string, start: number, word: WordReader): boolean {
  const digits = digitsAt(start, pattern.length / 4, word);
  return Array.from(pattern.toLowerCase()).every((digit, index) => digit === '?' || digit === digits[index]);
}
