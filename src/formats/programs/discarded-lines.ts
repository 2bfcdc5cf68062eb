/** A linker that discards a function leaves its lines in the table, at address 0, where other code may be. */
import { disassemble } from '../../cpu/disassembler.ts';
import type { LineSequence } from './dwarf.ts';
import { PartFlag, relocationsOf, type ElfFile, type ElfPart } from './elf-file.ts';

/** The linker may pad a function up to a long word. */
const MOST_PADDING = 3;

const startOf = ({ rows }: LineSequence) => rows[0].address;
const endOf = ({ rows }: LineSequence) => rows[rows.length - 1].address;

function instructionStarts({ data }: ElfPart, end: number): Set<number> {
  const word = (address: number) => (data[address] << 8) | data[address + 1];
  const starts = new Set<number>();
  for (let address = 0; address <= end; address += disassemble(address, word).length) starts.add(address);
  return starts;
}

/** The right one ends where a function does and runs into no other. Of several, it best fits the instructions. */
function sequenceAtZero(
  file: ElfFile,
  code: ElfPart,
  sequences: readonly LineSequence[],
): LineSequence | undefined {
  const limit = sequences.reduce((lowest, each) => Math.min(lowest, startOf(each) || lowest), code.size);
  const symbols = file.symbols.filter(({ part }) => part === code.index);
  const isSized = symbols.some(({ value, size }) => value === 0 && size > 0);
  const ends = new Set(symbols.map(({ value, size }) => value + size));
  const starts = new Set([limit, ...symbols.map(({ value }) => value)]);
  const isBeforeStart = (end: number) => starts.has(end) || starts.has((end + MOST_PADDING) & ~MOST_PADDING);
  const candidates = sequences.filter((each) => {
    const end = endOf(each);
    return (
      startOf(each) === 0 &&
      end > 0 &&
      end <= limit &&
      (isSized ? ends.has(end) || end === limit : isBeforeStart(end))
    );
  });
  if (candidates.length <= 1) return candidates.at(0);
  const instructions = instructionStarts(code, limit);
  const misfits = ({ rows }: LineSequence) => rows.filter(({ address }) => !instructions.has(address)).length;
  return candidates.sort((a, b) => misfits(a) - misfits(b) || endOf(b) - endOf(a))[0];
}

export function withoutDiscarded(file: ElfFile, sequences: LineSequence[]): LineSequence[] {
  const table = file.parts.find(({ name }) => name === '.debug_line');
  const code = file.parts.find(
    ({ address, size, flags }) => address === 0 && size > 0 && flags & PartFlag.Code,
  );
  const relocated = new Set(table && relocationsOf(file, table).map(({ address }) => address));
  // Where the linker has kept the relocations, a discarded function has lost its own.
  const atZero =
    relocated.size > 0
      ? sequences.find((each) => startOf(each) === 0 && endOf(each) > 0 && relocated.has(each.addressField))
      : code && sequenceAtZero(file, code, sequences);
  return sequences.filter((each) => startOf(each) !== 0 || each === atZero);
}
