/** The lines of a hook file that describe a program's own fonts. */
import { quote, UserError } from '../../base/errors.ts';

export const fontForms = {
  font: 'font ADDR WIDTHxHEIGHT [CHARACTERS [BYTES_PER_ROW [ACROSS]]]',
  typeface: 'typeface NUMBER SPACE [REGISTERS]',
  letter: 'letter NUMBER CHARACTERS LEFT,TOP,ADVANCE COLUMNS',
};
export type FontKind = keyof typeof fontForms;

export const isFontKind = (kind: string): kind is FontKind => Object.hasOwn(fontForms, kind);

/** A sentence may begin with the same words, and one of these may end in a full stop. */
export const isFontLine = (code: string) =>
  /^(font\s+\S+\s+\d+[x×]\d|(typeface|letter)\s+\d+\s+(\S+\s+-?\d+,|\d))/i.test(code);

const MAX_CHARACTERS = 1024;

/** `A-Z` is a run, and `\x23` a character by its code, for those that a line cannot hold. */
export function parseCharacters(text: string): string[] {
  const one = String.raw`\\x[\da-f]{2}|.`;
  const codeOf = (part: string) =>
    part.length === 4 ? parseInt(part.slice(2), 16) : (part.codePointAt(0) ?? 0);
  const characters = [];
  for (const [run, first, last = first] of text.matchAll(new RegExp(`(${one})(?:-(${one}))?`, 'giu'))) {
    if (codeOf(last) < codeOf(first)) throw new UserError(`${quote(run)} runs backwards; a hyphen is \\x2d`);
    for (let code = codeOf(first); code <= codeOf(last); code++) {
      if (characters.length === MAX_CHARACTERS)
        throw new UserError(`${quote(text)} is over ${MAX_CHARACTERS} characters`);
      characters.push(String.fromCodePoint(code));
    }
  }
  return characters;
}

export const spellCharacters = (characters: readonly string[]) =>
  characters.join('').replace(/[#;,\\-]/g, (character) => `\\x${character.charCodeAt(0).toString(16)}`);
