/** What all kinds of archive have in common: the limits, and names that stay inside. */
import { at, quote, UserError } from '../../base/errors.ts';
import { printable } from '../../base/text.ts';
import { isPlainName, MAX_FOLDER_DEPTH, type Details, type Member, type Path } from '../tree.ts';

const MAX_MEMBERS = 20_000;
const MAX_PATH_LENGTH = 1024;

export interface Packed extends Details {
  /** With the folders that it is in. */
  readonly name: string;
  /** As the archive states it. */
  readonly size: number;
  /** A folder has none. */
  readonly unpack?: () => Uint8Array;
}

export function checkCount(count: number): void {
  if (count > MAX_MEMBERS) throw new UserError(`has over ${MAX_MEMBERS.toLocaleString('en')} files`);
}

/** Whatever would lead up or to another volume is left out. */
function pathInside(name: string): Path {
  if (name.length > MAX_PATH_LENGTH)
    throw new UserError(`has a path of over ${MAX_PATH_LENGTH.toLocaleString('en')} characters`);
  const parts = name.split(/[/\\:]/).filter(isPlainName);
  if (parts.length > MAX_FOLDER_DEPTH) throw new UserError(`has folders over ${MAX_FOLDER_DEPTH} deep`);
  return parts;
}

/** All of it, so that damage shows before anything runs. */
export function unpackAll(packed: readonly Packed[]): Member[] {
  return packed.map(({ name, unpack, protection, comment, date }) => ({
    path: pathInside(name),
    bytes: unpack && at(`cannot unpack ${quote(printable(name).replaceAll('\n', ' '))}`, unpack),
    protection,
    comment,
    date,
  }));
}

const TICK_MS = 20;

/** From milliseconds since 1970. */
export const amigaDate = (time: number) => Math.max(0, Math.floor((time - Date.UTC(1978, 0)) / TICK_MS));

/** From the two words of MS-DOS, which know no time zone. */
export function dateFromDos(stamp: number): number {
  const field = (shift: number, width: number) => (stamp >>> shift) % (1 << width);
  return amigaDate(
    Date.UTC(1980 + field(25, 7), field(21, 4) - 1, field(16, 5), field(11, 5), field(5, 6), 2 * field(0, 5)),
  );
}
