/** Disassembly of live memory, with names, comments and breakpoints. */
import { disassemble } from '../../cpu/disassembler.ts';
import type { Machine } from '../../machine/machine.ts';
import { customRegisterAt, isChipBase } from '../../machine/named-registers.ts';
import type { Records } from '../../target/names/records.ts';
import type { Breakpoint } from '../../target/stops/breakpoints.ts';
import type { Target } from '../../target/target.ts';
import { takesAddress } from './hints.ts';

const LONGEST_INSTRUCTION = 10;
const FROM_REGISTER = /(?<=^|,)(?:(-?)\$?([\da-f]+))?\((a\d|sp)(?!\)\+)/g;

export type ListingRow = {
  readonly address: number;
  readonly words: readonly number[];
  /** The name of this very address. */
  readonly label?: string;
  readonly mnemonic: string;
  /** With names in place of addresses. */
  readonly operands: string;
  readonly comment?: string;
  /** What its operands seem to stand for. */
  readonly hint?: string;
  readonly breakpoint?: 'enabled' | 'disabled';
  readonly isPc: boolean;
};

export function breakpointState(here: readonly Breakpoint[]): ListingRow['breakpoint'] {
  if (here.length === 0) return undefined;
  return here.some(({ enabled }) => enabled) ? 'enabled' : 'disabled';
}

/** Enough words for any instruction, to list it by once memory has changed. */
export const codeAt = (machine: Machine, address: number) =>
  Array.from({ length: LONGEST_INSTRUCTION / 2 }, (_, index) => machine.peek(address + 2 * index, 2));

/** Such as `health(a1)` for `$12(a1)`, and `x(a1)` for `(a1)`. */
function withFields(records: Records, address: number, operands: string): string {
  if (records.usings.length === 0) return operands;
  return operands.replace(
    FROM_REGISTER,
    (whole, sign: string = '', digits: string = '0', register: string) => {
      const name = records.nameAt(address, register === 'sp' ? 'a7' : register, parseInt(sign + digits, 16));
      return name ? `${name}(${register}` : whole;
    },
  );
}

export function listingRow(
  target: Target,
  address: number,
  code = codeAt(target.machine, address),
): ListingRow {
  const { names, breakpoints, pc } = target;
  const word = (at: number) => code[(at - address) / 2];
  const routine = names.labelBefore(address)?.name.replace(/\..*/, '');
  // Within its own routine a local label is written as the source has it.
  const shortened = (name?: string) =>
    routine && name?.startsWith(`${routine}.`) ? name.slice(routine.length) : name;
  const registerAt = (at: number) =>
    isChipBase(at) && takesAddress(code[0]) ? undefined : customRegisterAt(at);
  const nameOf = (at: number) => shortened(names.labelAt(at)?.name) ?? registerAt(at);
  const { mnemonic, operands, length } = disassemble(address, word, nameOf);
  return {
    address,
    words: code.slice(0, length / 2),
    label: names.labelAt(address)?.name,
    mnemonic,
    operands: withFields(names.records, address, operands),
    comment: names.commentAt(address),
    breakpoint: breakpointState(breakpoints.at(address)),
    isPc: address === pc,
  };
}

export const instructionText = ({ mnemonic, operands }: ListingRow) =>
  `${mnemonic.padEnd(7)} ${operands}`.trim();

/** To stand in a sentence. */
export const instructionAt = (target: Target, address: number, code?: number[]) =>
  instructionText(listingRow(target, address, code)).replace(/ +/, ' ');

export const marksOf = ({ breakpoint, isPc }: Pick<ListingRow, 'breakpoint' | 'isPc'>) =>
  (breakpoint ? { enabled: '*', disabled: 'o' }[breakpoint] : ' ') + (isPc ? '>' : ' ');
