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
