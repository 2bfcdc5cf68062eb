/** What the directives have in common. */
import { quote } from '../../base/errors.ts';
import { asSource } from '../../base/source-text.ts';
import { SourceError } from '../errors.ts';
import { sizeOfLetter } from '../expression.ts';
import type { SourceLine } from '../files.ts';
import type { Pass } from '../pass.ts';
import { QUAD_BYTES } from '../quads.ts';
import { splitArguments, type Statement } from '../statement.ts';

export type Directive = (pass: Pass, statement: Statement) => void;

/** A key may list several spellings, separated by spaces. */
export function bySpelling<T>(table: Record<string, T>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(table).flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry])),
  );
}

/** In bytes; a word unless it says otherwise. */
export function itemSize({ size, name, operationAt }: Statement): number {
  if (size.toLowerCase() === 'q') return QUAD_BYTES;
  const bytes = size.length > 1 ? undefined : sizeOfLetter[size.toLowerCase() || 'w'];
  if (!bytes) throw new SourceError('a size is .b, .w, .l or .q', operationAt + name.length);
  return bytes;
}

/** Arguments that are names or text, in which an operator next to a blank means nothing. */
export function words({ text, argumentsAt, operation, operationAt }: Statement, what: string) {
  const found = splitArguments(text, argumentsAt);
  if (found.length === 0) throw new SourceError(`${operation} needs ${what}`, operationAt);
  return found;
}

const NDK_FOLDERS =
  'datatypes devices diskfont dos exec graphics hardware intuition libraries lvo prefs resources rexx utility workbench';
const NDK_INCLUDE = new RegExp(
  `\\b(?:${NDK_FOLDERS.replaceAll(' ', '|')})[/\\\\]\\w+\\.i$|(?:_lib|(?<!\\w)lvos?)\\.i$`,
  'i',
);

const whereToFind = (name: string) =>
  NDK_INCLUDE.test(name)
    ? "it looks like part of the Amiga NDK, so give the NDK's include_i folder with -I"
    : '-I adds a folder to search';

/** Devpac's include for a library has a macro to call it and one for its name, whose own names have this short form. */
const LIBRARY_MACROS: Partial<Record<string, readonly [short: string, base: string]>> = {
  exec: ['EXEC', '4.w'],
  dos: ['DOS', '_DOSBase'],
  graphics: ['GRAF', '_GfxBase'],
  intuition: ['INT', '_IntuitionBase'],
};

function libraryMacros(file: string): string[] {
  const library = /(\w+)_lib\.i$/.exec(file.toLowerCase())?.[1] ?? '';
  const [short, base] = (Object.hasOwn(LIBRARY_MACROS, library) && LIBRARY_MACROS[library]) || [];
  if (!short) return [];
  return [
    ...[`CALL${short} macro`, ` move.l ${base},a6`, ' jsr _LVO\\1(a6)', ' endm'],
    ...[`${short}NAME macro`, ` dc.b '${library}.library',0`, ' endm'],
  ];
}

function fileNamed(statement: Statement): { name: string; at: number } {
  const [{ unquoted, at }] = words(statement, 'a file name');
  return { name: unquoted.replace(/^<(.*)>$|^["'](.*)/, '$1$2'), at }; // AsmOne needs no closing quote
}

/** One of the NDK's that is missing gives only its macros, and the names that are known stand in for its own. */
export function linesToInclude(pass: Pass, statement: Statement): readonly SourceLine[] {
  const { name, at } = fileNamed(statement);
  let file;
  try {
    file = findFile(pass, statement);
  } catch (error) {
    if (!(error instanceof SourceError) || !pass.job.includedName || !NDK_INCLUDE.test(name)) throw error;
    pass.missingIncludes.push({ error, place: pass.place });
    pass.warn(
      "the NDK's includes are missing, so halfbrite's own library offsets and chip registers stand in",
      at,
    );
    return libraryMacros(name).map((text) => ({
      file: pass.place.line.file,
      number: pass.place.line.number,
      text,
    }));
  }
  return pass.job.files.lines(file);
}

export function findFile(pass: Pass, statement: Statement): string {
  const { name, at } = fileNamed(statement);
  const incdirs = [...pass.unit.incdirs];
  pass.spend(incdirs.reduce((cost, folder) => cost + folder.length + name.length, name.length));
  const found = pass.job.files.find(name, pass.place.line.file, incdirs);
  if (!found) throw new SourceError(`cannot find ${quote(name, 200)}; ${whereToFind(name)}`, at);
  if (found.guessed) pass.warn(`took ${asSource(found.path)} for ${quote(name, 200)}`, at);
  return found.path;
}
