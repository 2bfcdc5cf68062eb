/** The listing: every line beside its address and bytes, then the sections and symbols. */
import { hexDigits } from '../base/numbers.ts';
import { asSource, readable } from '../base/source-text.ts';
import type { AssembledLine, Program, ProgramSymbol } from '../formats/programs/program.ts';

const SHOWN_BYTES = 10;
const CODE_WIDTH = 38;

const unsignedHex = (value: number, digits: number) => hexDigits(value >>> 0, digits);

/** A fixed address, or a section's number and an offset in it. */
function address({ sections }: Program, section: number, offset: number): string {
  const { origin } = sections[section];
  return origin === undefined ? `${section}:${unsignedHex(offset, 6)}` : unsignedHex(origin + offset, 8);
}

function code(program: Program, { made }: AssembledLine): string {
  if (!made) return '';
  const { section, offset, size } = made;
  const shown = program.sections[section].bytes.subarray(offset, offset + Math.min(size, SHOWN_BYTES));
  const words = Buffer.from(shown)
    .toString('hex')
    .replace(/.{4}(?!$)/g, '$& ');
  return `${address(program, section, offset)}  ${words}${shown.length < size ? '...' : ''}`;
}

function symbolValue(program: Program, symbol: ProgramSymbol): string {
  return symbol.kind === 'relative'
    ? address(program, symbol.section, symbol.value)
    : unsignedHex(symbol.value, 8);
}

export function formatListing(program: Program): string {
  const rows: string[] = [];
  let file: string | undefined;
  for (const row of program.listing) {
    if (!row.inMacro && row.file !== file) rows.push(`File ${readable(asSource((file = row.file)))}`);
    const number = row.inMacro ? '+' : String(row.line);
    rows.push(`${code(program, row).padEnd(CODE_WIDTH)}${number.padStart(8)}  ${row.text}`.trimEnd());
  }
  const sections = program.sections.map(
    ({ name, kind, memory, size }, index) =>
      `${address(program, index, 0)}  ${readable(name)}: ${kind}, ${memory} memory, ${size} bytes`,
  );
  const symbols = program.symbols.map((symbol) => `${symbolValue(program, symbol)}  ${symbol.name}`);
  return [...rows, '', 'Sections', ...sections, '', 'Symbols', ...symbols, ''].join('\n');
}
