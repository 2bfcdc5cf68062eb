import { isUtf8 } from 'node:buffer';
import AdmZip from 'adm-zip';
import { isMistake, UserError } from '../../base/errors.ts';
import { startsWith } from '../magic.ts';
import { checkCount, dateFromDos, type Packed } from './members.ts';

const STORED = 0;
const DEFLATED = 8;

/** The library throws all kinds of errors at a damaged file. */
function unlessDamaged<T>(trouble: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw isMistake(error) ? error : new UserError(trouble);
  }
}

function unpack(entry: AdmZip.IZipEntry): Uint8Array {
  const { method, encrypted, size } = entry.header;
  if (encrypted) throw new UserError('it has a password, so unzip it first');
  if (method !== STORED && method !== DEFLATED)
    throw new UserError(`its method is number ${method}, so unzip it first`);
  // With a size of 0, the library would inflate without a limit.
  return size === 0 ? new Uint8Array() : unlessDamaged('its data is damaged', () => entry.getData());
}

/** Names are in UTF-8 or, from an Amiga, in Latin-1. */
const decoder = {
  efs: false,
  encode: (name: string) => Buffer.from(name),
  decode: (name: Uint8Array) =>
    Buffer.from(name)
      .toString(isUtf8(name) ? 'utf8' : 'latin1')
      .normalize(),
};

/** The second is that of an empty one. */
export const isZip = (front: Uint8Array) =>
  startsWith(front, 'PK\x03\x04') || startsWith(front, 'PK\x05\x06');

export function zipMembers(file: Buffer): Packed[] {
  return unlessDamaged('a damaged zip archive: its list of files is missing or wrong', () => {
    const zip = new AdmZip(file, { decoder, noSort: true });
    checkCount(zip.getEntryCount());
    return zip.getEntries().map((entry) => ({
      name: entry.entryName,
      size: Math.max(entry.header.size, entry.header.compressedSize),
      unpack: entry.isDirectory ? undefined : () => unpack(entry),
      date: dateFromDos((entry.header as typeof entry.header & { timeval: number }).timeval),
    }));
  });
}
