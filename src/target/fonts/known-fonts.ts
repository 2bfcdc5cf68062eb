/** The program's own fonts that a hook file has named, and the letters that the user has taught. */
import { quote, UserError } from '../../base/errors.ts';
import { inRange, parseSize } from '../../base/ranges.ts';
import { parseCharacters, spellCharacters, type FontKind } from '../../formats/names/font-lines.ts';
import type { Machine } from '../../machine/machine.ts';
import { columnsIn, glyphOf, isLetter, MAX_FONT_SIDE, type Font } from './font.ts';
import { Typeface } from './typeface.ts';

const MAX_BYTES_PER_ROW = 2048;
const MAX_TYPEFACES = 32;
const MAX_SHEETS = 32;
const ASCII = String.raw`\x20-~`;

export interface FontDeclaration {
  readonly kind: FontKind;
  readonly operands: readonly string[];
  readonly comment: string;
}

/** Glyphs in one bitplane. Each row of them has `across`, and a glyph takes whole bytes unless it has neighbours. */
interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly characters: readonly string[];
  readonly bytesPerRow: number;
  readonly across: number;
  /** As they were written, after the address. */
  readonly operands: readonly string[];
}

function number(name: string, text: string, low: number, high: number): number {
  if (!/^-?\d+$/.test(text)) throw new UserError(`${name} must be a decimal number, not ${quote(text)}`);
  return inRange(name, Number(text), low, high);
}

function parseSheet(operands: readonly string[]): Sheet {
  const { width, height } = parseSize(operands[0], MAX_FONT_SIDE);
  const characters = parseCharacters(operands.at(1) ?? ASCII);
  const least = Math.ceil(width / 8);
  const bytesPerRow = number('BYTES_PER_ROW', operands.at(2) ?? String(least), least, MAX_BYTES_PER_ROW);
  const most = operands.length > 2 ? Math.floor((8 * bytesPerRow) / width) : 1;
  const across = number('ACROSS', operands.at(3) ?? String(most), 1, most);
  return { width, height, characters, bytesPerRow, across, operands };
}

function readSheet(machine: Machine, address: number, sheet: Sheet, name: string): Font {
  const { width, height, characters, bytesPerRow, across } = sheet;
  const rowOfGlyphs = height * bytesPerRow;
  const bytes = machine.peekBytes(address, Math.ceil(characters.length / across) * rowOfGlyphs);
  const glyphs = characters.flatMap((character, index) => {
    const firstBit = 8 * Math.floor(index / across) * rowOfGlyphs + (index % across) * width;
    return isLetter(character)
      ? glyphOf(character, 0, width, columnsIn(bytes, firstBit, bytesPerRow, width, height))
      : [];
  });
  return { name, height, space: width, glyphs };
}

function parseLetter([characters, measures, columns]: readonly string[]) {
  const [left = '', top = '', advance = ''] = measures.split(',');
  const letter = {
    characters: parseCharacters(characters),
    left: number('LEFT', left, -MAX_FONT_SIDE, MAX_FONT_SIDE),
    top: number('TOP', top, -MAX_FONT_SIDE, MAX_FONT_SIDE),
    advance: number('ADVANCE', advance, 1, 2 * MAX_FONT_SIDE),
    columns: columns.split('.').map((column) => parseInt(column, 16) | 0),
  };
  if (!letter.characters.every(isLetter))
    throw new UserError(`${quote(characters)} cannot be shown in one cell`);
  if (!/^[\da-f]{1,8}(\.[\da-f]{1,8}){0,63}$/i.test(columns) || !letter.columns[0] || !letter.columns.at(-1))
    throw new UserError(`${quote(columns)} is not the columns of a letter, such as 7e.9.9.7e`);
  return letter;
}

export class KnownFonts {
  readonly typefaces = new Map<number, Typeface>();
  private readonly sheets = new Map<number, Sheet>();

  /** Checks a line of a hook file, and returns the function that puts it into effect. */
  prepare({ kind, operands }: FontDeclaration, resolve: (text: string) => number): () => void {
    const [first, ...rest] = operands;
    if (kind === 'font') {
      const address = resolve(first);
      const sheet = parseSheet(rest);
      return () => this.sheets.set(address, sheet);
    }
    const id = number('NUMBER', first, 1, MAX_TYPEFACES);
    if (kind === 'letter') {
      const letter = parseLetter(rest);
      return () => this.typeface(id).set(letter);
    }
    const space = number('SPACE', rest[0], 1, 2 * MAX_FONT_SIDE);
    const inks = rest
      .at(1)
      ?.split(',')
      .map((register) => number('a register', register, 0, 31));
    return () => this.typeface(id).describe(space, inks);
  }

  /** The number of the first that has no letters. */
  unusedTypeface(): number {
    for (let id = 1; id <= MAX_TYPEFACES; id++) if (!this.typefaces.has(id)) return id;
    throw new UserError(`${MAX_TYPEFACES} typefaces have been learnt, which is the most`);
  }

  typeface(id: number): Typeface {
    const typeface = this.typefaces.get(id) ?? new Typeface(`learnt ${id}`);
    this.typefaces.set(id, typeface);
    return typeface;
  }

  /** A named font is as memory has it now. */
  fonts(machine: Machine, describe: (address: number) => string): Font[] {
    return [
      ...[...this.sheets]
        .slice(-MAX_SHEETS)
        .map(([address, sheet]) => readSheet(machine, address, sheet, describe(address))),
      ...[...this.typefaces.values()].flatMap(({ font }) => font ?? []),
    ];
  }

  declarations(addressOf: (address: number) => string): FontDeclaration[] {
    return [
      ...[...this.sheets].map(([address, { operands }]) => line('font', addressOf(address), ...operands)),
      ...[...this.typefaces.keys()].flatMap((id) => this.declarationsOf(id)),
    ];
  }

  declarationsOf(id: number): FontDeclaration[] {
    const { space, inks, letters } = this.typeface(id);
    return [
      line('typeface', String(id), String(space), ...(inks ? [inks.join()] : [])),
      ...letters.map(({ characters, left, top, advance, columns }) => {
        const digits = columns.map((column) => (column >>> 0).toString(16)).join('.');
        return line('letter', String(id), spellCharacters(characters), [left, top, advance].join(), digits);
      }),
    ];
  }

  clear(): void {
    this.sheets.clear();
    this.typefaces.clear();
  }
}

const line = (kind: FontKind, ...operands: string[]): FontDeclaration => ({ kind, operands, comment: '' });

const byMachine = new WeakMap<Machine, KnownFonts>();

/** All clients of a target share them. */
export function knownFontsOf({ machine }: { readonly machine: Machine }): KnownFonts {
  const known = byMachine.get(machine) ?? new KnownFonts();
  byMachine.set(machine, known);
  return known;
}
