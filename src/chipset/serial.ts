/** Paula's serial transmitter: a buffer in front of a shift register. */
import { scratch, state } from '../core/declare.ts';
import { Interrupt, isRequested, requestInterruptIn } from './interrupts.ts';
import { due, Event, NEVER, schedule, time } from './scheduler.ts';

const serial = state({ bitTime: 1, buffer: 0 });

/** For the host to empty after each frame, which cannot send more than this. */
export const sentBytes = scratch(new Uint8Array(0x10000));
export const sent = scratch({ length: 0 });

const isShifting = () => due[Event.SerialSent] !== NEVER;

/** A start bit goes out, then the word's bits until no ones are left. */
export function sendNextWord(): void {
  if (serial.buffer === 0) return;
  sentBytes[sent.length] = serial.buffer;
  sent.length = (sent.length + 1) & 0xffff;
  schedule(Event.SerialSent, time.slot + (33 - Math.clz32(serial.buffer)) * serial.bitTime);
  serial.buffer = 0;
  requestInterruptIn(2, Interrupt.SerialSent);
}

export function latchSerdat(value: number): void {
  serial.buffer = value;
  if (!isShifting()) sendNextWord();
}

export function writeSerper(value: number): void {
  serial.bitTime = (value & 0x7fff) + 1;
}

const RECEIVE_LINE_IDLE = 0x0800;

export function readSerdatr(): number {
  const received = isRequested(Interrupt.SerialReceived) ? 0x4000 : 0;
  return received | (serial.buffer === 0 ? 0x2000 : 0) | (isShifting() ? 0 : 0x1000) | RECEIVE_LINE_IDLE;
}
