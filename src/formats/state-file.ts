/**
 * The file of a saved state: a signature, the format's version, a CRC-32 of the rest, and the rest deflated. That is
 * the length of some JSON, the JSON, and the typed arrays that it points into, low byte first.
 */
import { constants, crc32, deflateRawSync, inflateRawSync } from 'node:zlib';
import { UserError } from '../base/errors.ts';
import { arrayTypes, type ArrayType } from '../core/instance.ts';
import { startsWith } from './magic.ts';

const SIGNATURE = 'halfbrite state\n';
const VERSION_AT = SIGNATURE.length;
const CHECKSUM_AT = VERSION_AT + 4;
const BODY_AT = CHECKSUM_AT + 4;
const MAX_BODY_BYTES = 128 << 20;
const MAX_JSON_VALUES = 3_000_000;

interface Tagged {
  readonly $array?: [type: ArrayType, offset: number, byteLength: number];
  readonly $map?: [unknown, unknown][];
}

export const isStateFile = (bytes: Uint8Array) => startsWith(bytes, SIGNATURE);

const long = (value: number) => Buffer.from(Uint32Array.of(value).buffer);

/** Goes by the commas, since a value takes far more room once it has been parsed. */
function checkCount(json: Buffer): void {
  if (json.length <= MAX_JSON_VALUES) return;
  for (let count = 0, at = 0; (at = json.indexOf(',', at) + 1) > 0;)
    if (++count > MAX_JSON_VALUES) throw new UserError(`a state holds at most ${MAX_JSON_VALUES} values`);
}

/** `content` is what JSON can hold, and maps and typed arrays. */
export function encodeState(version: number, content: object): Uint8Array {
  const arrays: Uint8Array[] = [];
  let size = 0;
  function tag(this: Record<string, unknown>, key: string): unknown {
    const value = this[key];
    if (value instanceof Map) return { $map: [...value] } satisfies Tagged;
    if (!ArrayBuffer.isView(value)) return value;
    const { buffer, byteOffset, byteLength } = value;
    const type = (value instanceof Uint8Array ? Uint8Array : value.constructor).name as ArrayType;
    arrays.push(new Uint8Array(buffer, byteOffset, byteLength));
    return { $array: [type, (size += byteLength) - byteLength, byteLength] } satisfies Tagged;
  }
  const json = Buffer.from(JSON.stringify(content, tag));
  checkCount(json);
  const body = deflateRawSync(Buffer.concat([long(json.length), json, ...arrays]), {
    level: constants.Z_BEST_SPEED,
  });
  return Buffer.concat([Buffer.from(SIGNATURE), long(version), long(crc32(body)), body]);
}

export function decodeState(bytes: Uint8Array, newestVersion: number): { version: number; content: unknown } {
  if (!isStateFile(bytes)) throw new UserError('is no saved state');
  const file = Buffer.from(bytes);
  if (file.length <= BODY_AT) throw new UserError('is a saved state that has been cut short');
  const version = file.readUInt32LE(VERSION_AT);
  if (version > newestVersion) {
    throw new UserError(
      `is a state of format ${version}, and this halfbrite reads up to ${newestVersion}: update it`,
    );
  }
  if (version === 0 || file.readUInt32LE(CHECKSUM_AT) !== crc32(file.subarray(BODY_AT)))
    throw new UserError('is a damaged state: its checksum is wrong');
  try {
    const body = inflateRawSync(file.subarray(BODY_AT), { maxOutputLength: MAX_BODY_BYTES });
    const arraysAt = 4 + body.readUInt32LE(0);
    checkCount(body.subarray(4, arraysAt));
    let room = body.length - arraysAt;
    const untag = (_: string, value: Tagged | null) => {
      if (!value?.$array) return value?.$map ? new Map(value.$map) : value;
      const [type, offset, length] = value.$array;
      if (!(length >= 0 && (room -= length) >= 0)) throw new UserError('its arrays do not fit in it');
      return new arrayTypes[type](
        new Uint8Array(body.subarray(arraysAt + offset, arraysAt + offset + length)).buffer,
      );
    };
    return { version, content: JSON.parse(body.toString('utf8', 4, arraysAt), untag) };
  } catch (error) {
    throw new UserError(`is a damaged state (${(error as Error).message})`);
  }
}
