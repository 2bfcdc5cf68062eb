import { gunzipSync } from 'node:zlib';
import { UserError } from '../base/errors.ts';
import { startsWith } from './magic.ts';

export const MAX_UNPACKED_BYTES = 32 << 20;

export const isGzipped = (bytes: Uint8Array) => startsWith(bytes, '\x1f\x8b\x08');

/** A file that is not gzipped comes back as it is. */
export function gunzipped(bytes: Uint8Array): Uint8Array {
  if (!isGzipped(bytes)) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch (error) {
    if (error instanceof RangeError) throw new UserError(`unpacks to over ${MAX_UNPACKED_BYTES >> 20} MiB`);
    throw new UserError(`a damaged gzip file (${(error as Error).message})`);
  }
}
