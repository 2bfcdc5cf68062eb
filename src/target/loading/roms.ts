/** Reads the files that a machine starts from, which may be gzipped. */
import path from 'node:path';
import { at, UserError } from '../../base/errors.ts';
import { gunzipped } from '../../formats/gzip.ts';
import { decodeRom, identifyRom, titleOf } from '../../formats/rom.ts';
import type { Files } from '../../host/files.ts';

export function readUnpacked(files: Files, file: string): Uint8Array {
  const bytes = files.read(file);
  if (bytes.length === 0) throw new UserError(`${file}: is empty`);
  return at(file, () => gunzipped(bytes));
}

export function readRom(files: Files, file: string, bytes = readUnpacked(files, file)): Uint8Array {
  const key = path.join(path.dirname(file), 'rom.key');
  return at(file, () =>
    decodeRom(bytes, () => {
      if (!files.exists(key)) throw new UserError(`a Cloanto ROM, whose key ${key} is missing`);
      return files.read(key);
    }),
  );
}

/** A ROM that is given as a file is run whatever it is, since it may have been patched. */
export function romAdvice(image?: Uint8Array): string[] {
  const identity = image && identifyRom(image);
  return identity?.needs68020
    ? [`the ROM is ${titleOf(identity)}, which needs a 68020, and this is a 68000`]
    : [];
}
