/** What the directives have in common. */
import { quote } from '../../base/errors.ts';
import { asSource } from '../../base/source-text.ts';
import { SourceError } from '../errors.ts';
import { sizeOfLetter } from '../expression.ts';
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
const NDK_INCLUDE = new RegExp(`\\b(?:${NDK_FOLDERS.replaceAll(' ', '|')})[/\\\\]\\w+\\.i$|_lib\\.i$`, 'i');

const whereToFind = (name: string) =>
  NDK_INCLUDE.test(name)
    ? "it looks like part of the Amiga NDK, so give the NDK's include_i folder with -I"
    : '-I adds a folder to search';

export function findFile(pass: Pass, statement: Statement): string {
  const [{ unquoted, at }] = words(statement, 'a file name');
  const name = unquoted.replace(/^<(.*)>$|^["'](.*)/, '$1$2'); // AsmOne needs no closing quote
  const incdirs = [...pass.unit.incdirs];
  pass.spend(incdirs.reduce((cost, folder) => cost + folder.length + name.length, name.length));
  const found = pass.job.files.find(name, pass.place.line.file, incdirs);
  if (!found) throw new SourceError(`cannot find ${quote(name, 200)}; ${whereToFind(name)}`, at);
  if (found.guessed) pass.warn(`took ${asSource(found.path)} for ${quote(name, 200)}`, at);
  return found.path;
}
