/** Paula's disk controller: it shifts bits, finds the sync word, and moves words by DMA through a three-word buffer. */
import { declareCode, state } from '../core/declare.ts';
import { audio } from './audio.ts';
import { dmaWrite } from './bitplanes.ts';
import { withHalf } from './bits.ts';
import { Cause, ciaB, signalCia } from './cia.ts';
import { dmaRead, isEnabled } from './dma.ts';
import { cable, drives, passByte, SLOTS_PER_BIT } from './drives.ts';
import { Interrupt, requestInterrupt } from './interrupts.ts';
import { Channel } from './registers.ts';
import { Event, isScheduled, schedule, time } from './scheduler.ts';

enum Transfer {
  None,
  AwaitSync,
  Read,
  Write,
}

const [START, WRITE, LENGTH] = [0x8000, 0x4000, 0x3fff];
const WORD_SYNC = 0x400;
const [FIRST_SLOT, LAST_SLOT] = [0x07, 0x0b];
const BUFFER_SIZE = 3;

export const disk = state('disk', {
  transfer: Transfer.None,
  control: 0,
  wordsLeft: 0,
  pointer: 0,
  sync: 0x4489,
  shifter: 0,
  bitCount: 0,
  /** DSKBYTR's byte, its ready flag, and whether the sync word ended in it. */
  latestByte: 0,
  buffered: 0,
});
declareCode('disk.transfer', 'one of', Transfer);
const buffer = state('disk.buffer', new Int32Array(BUFFER_SIZE));

function put(word: number): void {
  if (disk.buffered === BUFFER_SIZE) return;
  buffer[disk.buffered] = word;
  disk.buffered++;
}

function take(): number {
  const word = buffer[0];
  buffer[0] = buffer[1];
  buffer[1] = buffer[2];
  disk.buffered--;
  return word;
}

function finish(): void {
  disk.transfer = Transfer.None;
  disk.control &= ~START;
  requestInterrupt(Interrupt.DiskBlock);
}

/** Bytes pass only while they can matter. Call when a drive or a transfer may have started. */
export function keepDiskClock(): void {
  const needed = cable.turning >= 0 || disk.transfer !== Transfer.None;
  if (needed && !isScheduled(Event.DiskByte)) schedule(Event.DiskByte, time.slot + 8 * SLOTS_PER_BIT);
}

function exchangeByte(written: number): number {
  if (cable.turning < 0 || !drives[cable.turning].inserted) return 0;
  const read = passByte(drives[cable.turning], written);
  if (read > 0xff) signalCia(ciaB, Cause.Flag);
  return read;
}

/** No byte or sync word may end before the last of these bits. */
function shiftBitsIn(count: number, shifted: number): void {
  disk.shifter = shifted & 0xffff;
  disk.bitCount = (disk.bitCount + count) & 15;
  if ((disk.bitCount & 7) === 0)
    disk.latestByte = (disk.latestByte & 0x1000) | 0x8000 | (disk.shifter & 0xff);
  if (disk.bitCount === 0 && disk.transfer === Transfer.Read) put(disk.shifter);
  if (disk.shifter !== disk.sync) return;
  disk.latestByte |= 0x1000;
  requestInterrupt(Interrupt.DiskSync);
  if (audio.control & WORD_SYNC) disk.bitCount = 0;
  if (disk.transfer === Transfer.AwaitSync) disk.transfer = Transfer.Read;
}

/** Cuts it where a byte or the sync word ends. */
function shiftByteIn(byte: number): void {
  const bits = (disk.shifter << 8) | (byte & 0xff);
  const sync = disk.sync;
  for (let left = 8; left > 0;) {
    const byteEnd = Math.max(0, left - 8 + (disk.bitCount & 7));
    let end = left - 1;
    while (end > byteEnd && ((bits >> end) & 0xffff) !== sync) end--;
    shiftBitsIn(left - end, bits >> end);
    left = end;
  }
}

function shiftByteOut(): void {
  if (disk.bitCount < 8) {
    if (disk.buffered === 0) {
      exchangeByte(-1);
      if (disk.wordsLeft === 0) finish();
      return;
    }
    disk.shifter = take();
  }
  exchangeByte(disk.bitCount < 8 ? disk.shifter >> 8 : disk.shifter & 0xff);
  disk.bitCount ^= 8;
}

export function passDiskByte(): void {
  'out of line';
  disk.latestByte &= ~0x1000;
  if (disk.transfer === Transfer.Write) shiftByteOut();
  else shiftByteIn(exchangeByte(-1));
  keepDiskClock();
}

export function beginDiskLine(): void {
  if (disk.transfer >= Transfer.Read) schedule(Event.DiskFetch, FIRST_SLOT);
}

export function moveDiskWord(): void {
  const writing = disk.transfer === Transfer.Write;
  const possible = writing
    ? disk.buffered < BUFFER_SIZE
    : disk.transfer === Transfer.Read && disk.buffered > 0;
  if (!possible || disk.wordsLeft === 0 || !isEnabled(Channel.Disk)) return;
  if (writing) put(dmaRead(Channel.Disk, disk.pointer));
  else dmaWrite(Channel.Disk, disk.pointer, take());
  disk.pointer += 2;
  disk.wordsLeft--;
  if (disk.wordsLeft === 0 && !writing) finish();
  if (time.slot < LAST_SLOT) schedule(Event.DiskFetch, time.slot + 2);
}

/** As a guard against accidents, a transfer starts only when it is asked for twice. */
export function writeDsklen(value: number): void {
  const confirmed = disk.control & value;
  disk.control = value;
  disk.wordsLeft = value & LENGTH;
  if (!(value & START)) disk.transfer = Transfer.None;
  if (!(confirmed & START) || disk.transfer !== Transfer.None) return;
  if (disk.wordsLeft === 0) return finish();
  disk.buffered = 0;
  if (confirmed & WRITE) {
    disk.transfer = Transfer.Write;
    disk.bitCount = 0;
  } else disk.transfer = audio.control & WORD_SYNC ? Transfer.AwaitSync : Transfer.Read;
  keepDiskClock();
}

export function latchDiskPointer(high: boolean, value: number): void {
  disk.pointer = withHalf(disk.pointer, high, value);
}

export function peekDskbytr(): number {
  const transferring = disk.transfer !== Transfer.None && isEnabled(Channel.Disk);
  return disk.latestByte | (transferring ? 0x4000 : 0) | (disk.control & WRITE ? 0x2000 : 0);
}

export function noteDskbytrRead(): void {
  disk.latestByte &= ~0x8000;
}
