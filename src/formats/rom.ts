/** ROM images as they turn up: plain, byte-swapped for a programmer, or scrambled by Cloanto. */
import { UserError } from '../base/errors.ts';
import { startsWith } from './magic.ts';

const SIZES = [256 << 10, 512 << 10];
const CLOANTO = 'AMIROMTYPE1';
/** The second word of nearly every ROM, whose reset PC is then the operand of this JMP. */
const JMP = 0x4ef9;
const SWAPPED_JMP = 0xf94e;
const FIRST_ROM_BANK = 0xf8;

const secondWord = (bytes: Uint8Array) => (bytes[2] << 8) | bytes[3];

export function isRom(bytes: Uint8Array): boolean {
  if (startsWith(bytes, CLOANTO)) return true;
  const resetsIntoRom = bytes[4] === 0 && bytes[5] >= FIRST_ROM_BANK;
  return [JMP, SWAPPED_JMP].includes(secondWord(bytes)) || (SIZES.includes(bytes.length) && resetsIntoRom);
}

function unscramble(bytes: Uint8Array, key: Uint8Array): Uint8Array {
  const image = bytes.map((byte, index) => byte ^ key[index % key.length]);
  if (secondWord(image) !== JMP) throw new UserError('the rom.key beside it is not the key of this ROM');
  return image;
}

/** The image as the CPU sees it. `readKey` is asked only for a Cloanto ROM. */
export function decodeRom(bytes: Uint8Array, readKey: () => Uint8Array): Uint8Array {
  const image = startsWith(bytes, CLOANTO) ? unscramble(bytes.subarray(CLOANTO.length), readKey()) : bytes;
  if (!SIZES.includes(image.length)) {
    throw new UserError(`a ROM has 256 or 512 KiB, and this has ${image.length} bytes`);
  }
  return secondWord(image) === SWAPPED_JMP ? Buffer.from(image).swap16() : image;
}

/** Where an image was made to run, and starts. One with no usable reset vector is taken to end the address space. */
export function romAddress(image: Uint8Array): { origin: number; start: number } {
  const start = new DataView(image.buffer, image.byteOffset).getUint32(4);
  const last = 2 ** 24 - image.length;
  return start < 2 ** 24 ? { origin: start - (start % image.length), start } : { origin: last, start: last };
}

export interface RomIdentity {
  readonly kind: 'kickstart' | 'aros' | 'aros extension';
  /** What `--rom` calls it: a Kickstart's release, or `aros`. */
  readonly name: string;
  readonly version: number;
  readonly revision: number;
  /** Its checksum is right. */
  readonly isIntact: boolean;
  readonly needs68020: boolean;
}

const VERSION_AT = 12;
/** The first Kickstarts have none there, but only exec's, which comes next. */
const NO_VERSION = 0xffff;
const HEADER_BYTES = 0x100;

// prettier-ignore
const releases: Partial<Record<number, string>> = {
  30: '1.0', 31: '1.1', 32: '1.1', 33: '1.2', 34: '1.3', 35: '1.3', 36: '2.0', 39: '3.0', 40: '3.1', 45: '3.x', 46: '3.1.4', 47: '3.2',
};
const LAST_REVISION_OF_2_04 = 175;
const REVISIONS_OF_3_1_FOR_68000 = [62, 63];

function releaseOf(version: number, revision: number): string {
  if (version === 37) return revision > LAST_REVISION_OF_2_04 ? '2.05' : '2.04';
  return releases[version] ?? `${version}.${revision}`;
}

/** The long words add up to all ones, when each carry is added in again. */
function hasRightChecksum(image: Buffer): boolean {
  const longs = new DataView(image.buffer, image.byteOffset, image.length);
  let sum = 0;
  for (let at = 0; at < image.length; at += 4) sum += longs.getUint32(at);
  return sum % 0xffffffff === 0;
}

/** 3.0 was made only for the later machines, 3.1 has a revision for each, and the largest have a module of their own. */
const isForLaterCpu = (image: Buffer, version: number, revision: number) =>
  version === 39 ||
  (version === 40 && !REVISIONS_OF_3_1_FOR_68000.includes(revision)) ||
  /A[34]000 bonus/i.test(image.toString('latin1'));

/** By the image's own header. Nothing, if it is another kind of ROM. */
export function identifyRom(bytes: Uint8Array): RomIdentity | undefined {
  const image = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (secondWord(image) !== JMP) return undefined;
  const at = image.readUInt16BE(VERSION_AT) === NO_VERSION ? VERSION_AT + 4 : VERSION_AT;
  const version = image.readUInt16BE(at);
  const revision = image.readUInt16BE(at + 2);
  const common = { version, revision, isIntact: hasRightChecksum(image) };
  const header = image.toString('latin1', 0, HEADER_BYTES);
  if (header.includes('AROS'))
    return {
      ...common,
      kind: header.includes('AROS EXT') ? 'aros extension' : 'aros',
      name: 'aros',
      needs68020: false,
    };
  if (version < 30 || version > 99 || image.readUInt32BE(4) >> 16 < FIRST_ROM_BANK) return undefined;
  const needs68020 = isForLaterCpu(image, version, revision);
  return { ...common, kind: 'kickstart', name: releaseOf(version, revision), needs68020 };
}

export function titleOf({ kind, name, version, revision }: RomIdentity): string {
  const title = { kickstart: `Kickstart ${name}`, aros: 'AROS', 'aros extension': "AROS's extended ROM" }[
    kind
  ];
  return `${title} (${version}.${revision})`;
}

/** Whether a file of this length can be a ROM. */
export const hasRomSize = (length: number) =>
  SIZES.some((size) => [size, size + CLOANTO.length].includes(length));
