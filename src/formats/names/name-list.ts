/** What the readers of other tools' name files have in common. */
import type { SectionKind } from '../programs/program.ts';

export interface ListedName {
  readonly name: string;
  /** As the file has it. */
  readonly value: number;
  readonly isLabel: boolean;
  readonly isFunction?: boolean;
  readonly comment?: string;
  /** Which of the file's parts it is in. */
  readonly part?: number;
  /** All that `nm` tells of where it is. */
  readonly kind?: SectionKind;
}

export interface NameList {
  readonly format: 'Ghidra CSV' | 'Ghidra text' | 'nm' | 'GNU ld map' | 'vlink map' | 'executable';
  /** For each row a name, or why it has none. */
  readonly rows: readonly (ListedName | string)[];
  /** The sections that a linker made and that are not empty. */
  readonly parts?: readonly { readonly address: number; readonly size: number }[];
}

export const NO_ADDRESS = 'with no address';
export const NOT_UNDERSTOOD = 'not understood';

/** With or without `0x` or `$`. */
export function hexValue(text = ''): number | undefined {
  const digits = /^(?:0x|\$)?([\da-f]{1,16})$/i.exec(text)?.[1];
  return digits === undefined ? undefined : Number(BigInt.asUintN(32, BigInt(`0x${digits}`)));
}

/** The words of a line, whether blanks part them or a spreadsheet has made cells of them. */
export const fieldsOf = (line: string): string[] => line.match(/[^\s;,"]+/g) ?? [];

/** A list with a name to a line. Undefined unless most lines have this form, which leaves room for titles. */
export function readColumns(
  lines: readonly string[],
  read: (fields: string[], line: string) => ListedName | string,
): NameList['rows'] | undefined {
  const rows = lines
    .filter((line) => !/^\s*(#|\*|;+\s+\w+\s)/.test(line))
    .flatMap((line) => (fieldsOf(line).length > 0 ? read(fieldsOf(line), line) : []));
  const strange = rows.filter((row) => row === NOT_UNDERSTOOD).length;
  return rows.length > 0 && strange * 2 <= rows.length ? rows : undefined;
}
