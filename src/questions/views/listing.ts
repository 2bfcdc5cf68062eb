/** Disassembly of live memory, with names, comments and breakpoints. */
import { hex, hexDigits } from '../../base/numbers.ts';
import { disassemble } from '../../cpu/disassembler.ts';
import type { Machine } from '../../machine/machine.ts';
import { customRegisterAt, isChipBase } from '../../machine/named-registers.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Breakpoint } from '../../target/stops/breakpoints.ts';
import type { Target } from '../../target/target.ts';
import { Hints, takesAddress } from './hints.ts';

const LONGEST_INSTRUCTION = 10;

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

export const addressAfter = ({ address, words }: ListingRow) => (address + words.length * 2) & ADDRESS_MASK;

export function breakpointState(here: readonly Breakpoint[]): ListingRow['breakpoint'] {
  if (here.length === 0) return undefined;
  return here.some(({ enabled }) => enabled) ? 'enabled' : 'disabled';
}

/** Enough words for any instruction, to list it by once memory has changed. */
export const codeAt = (machine: Machine, address: number) =>
  Array.from({ length: LONGEST_INSTRUCTION / 2 }, (_, index) => machine.peek(address + 2 * index, 2));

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
    operands,
    comment: names.commentAt(address),
    breakpoint: breakpointState(breakpoints.at(address)),
    isPc: address === pc,
  };
}

/**
 * Where the instructions before `address` start, in order. Code cannot be read backwards, so this reads forwards
 * from further and further on until it meets `address` exactly. Code soon falls into step, and at a label it must.
 */
function startsBefore({ machine, names }: Target, address: number, count: number): number[] {
  const after = (at: number) => {
    const end = at + disassemble(at, (from) => machine.peek(from, 2)).length;
    const label = names.labelBefore(end - 2)?.value ?? 0;
    return label > at && label % 2 === 0 ? label : end;
  };
  for (let from = Math.max(0, address - (count + 2) * LONGEST_INSTRUCTION); from < address; from += 2) {
    const starts = [];
    let at = from;
    for (; at < address; at = after(at)) starts.push(at);
    if (at === address) return starts.slice(-count);
  }
  return [];
}

/** `count` instructions, of which up to `before` come before the one at `address`. */
export function listing(target: Target, address: number, count: number, before = 0): ListingRow[] {
  const starts = before > 0 ? startsBefore(target, address, before) : [];
  const rows = starts.map((start) => listingRow(target, start));
  for (let next = address; rows.length < count; next = addressAfter(rows[rows.length - 1])) {
    rows.push(listingRow(target, next));
  }
  const hints = new Hints(target);
  return rows.map((row) => ({ ...row, hint: hints.next(row.address) }));
}

export const instructionText = ({ mnemonic, operands }: ListingRow) =>
  `${mnemonic.padEnd(7)} ${operands}`.trim();

/** To stand in a sentence. */
export const instructionAt = (target: Target, address: number, code?: number[]) =>
  instructionText(listingRow(target, address, code)).replace(/ +/, ' ');

export const marksOf = ({ breakpoint, isPc }: Pick<ListingRow, 'breakpoint' | 'isPc'>) =>
  (breakpoint ? { enabled: '*', disabled: 'o' }[breakpoint] : ' ') + (isPc ? '>' : ' ');

/** What follows the instruction. A label's line has the comment, if there is one. */
export function remarksOf({ hint, comment, label }: ListingRow): string {
  const remarks = [hint, label ? undefined : comment].filter(Boolean);
  return remarks.length > 0 ? `  ; ${remarks.join('; ')}` : '';
}

export function listingLines(row: ListingRow): string[] {
  const { label, comment } = row;
  const words = row.words.map((word) => hexDigits(word, 4)).join(' ');
  const line = `${marksOf(row)} ${hex(row.address)}  ${words.padEnd(24)}  ${instructionText(row)}${remarksOf(row)}`;
  return label ? [`${label}:${comment ? `  ; ${comment}` : ''}`, line] : [line];
}
