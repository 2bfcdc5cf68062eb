/** A guest that saves to its disk on demand, as a game does. */
import fs from 'node:fs';
import { decodeAdf } from '../../src/formats/disks/adf.ts';
import { encodeTrack, readDisk } from '../../src/formats/disks/mfm.ts';
import { BUFFER, MOTOR_ON, transfer } from '../chipset/floppy.ts';
import { patterned } from '../formats/disks/disks.ts';
import { romOf } from '../machine/guest.ts';
import { scratch } from './guest.ts';

const WANTED = 0x400;
export const image = patterned(901_120);

/** It also sends a letter to the serial port with each save. */
const { rom } = romOf(`${MOTOR_ON}
idle: move.b ${WANTED}.w,d0
  beq.s idle
  clr.b ${WANTED}.w
  move.b #$ff,CIAB+PRB
  move.b #$7f,CIAB+PRB
  move.b d0,CIAB+PRB
  move.w #$141,$dff030
${transfer('write', 6334)}
  bra idle`);

const words = ['one', 'two', 'six'];
const tracks = Object.fromEntries(words.map((word) => [word, encodeTrack(0, Buffer.alloc(5632, word)).data]));

/** A folder with `rom`, `a.adf` and a different `b.adf`. */
export function savingGuest(files = {}) {
  const file = scratch({
    rom,
    'a.adf': image,
    'b.adf': Buffer.from(image).fill(1, 900_000),
    ...tracks,
    ...files,
  });
  /** The commands that have the guest fill its first track with one of the words. It takes 11 frames. */
  const writes = (word: string, { frames = 35, drive = 0 } = {}) =>
    `frame 21; loadmem "${file(word)}" ${BUFFER}; poke.b ${WANTED} ${0x7f & ~(8 << drive)}; frame ${frames}`;
  return { file, writes };
}

/** What the guest has saved on a disk, or in an image file. */
export function wordOn(disk): string {
  const sectors = readDisk(typeof disk === 'string' ? decodeAdf(fs.readFileSync(disk)) : disk, 0, 5632);
  if (!sectors) return 'torn';
  return words.find((word) => Buffer.alloc(5632, word).equals(sectors)) ?? 'nothing';
}
