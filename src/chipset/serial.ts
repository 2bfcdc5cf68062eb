/** Paula's serial port. The transmitter is a buffer in front of a shift register. */
import { scratch, state } from '../core/declare.ts';
import { Event, isScheduled, schedule, time } from '../signals/scheduler.ts';
import { Interrupt, isRequested, requestInterrupt, requestInterruptIn } from './interrupts.ts';

const serial = state('serial', { bitTime: 1, nineBits: false, buffer: 0, received: 0 });

/** What the other end has yet to send. */
const INCOMING_SIZE = 4096;
export const incomingBytes = state('serial.incomingBytes', new Uint8Array(INCOMING_SIZE));
export const incoming = state('serial.incoming', { first: 0, length: 0 });

/** For the host to empty after each frame, which cannot send more than this. */
export const sentBytes = scratch(new Uint8Array(0x10000));
export const sent = scratch({ length: 0 });

const isShifting = () => isScheduled(Event.SerialSent);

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
  serial.nineBits = (value & 0x8000) !== 0;
}

const awaitByte = () =>
  schedule(Event.SerialReceived, time.slot + (serial.nineBits ? 11 : 10) * serial.bitTime);

export function queueIncomingByte(byte: number): void {
  if (incoming.length === INCOMING_SIZE) return;
  incomingBytes[(incoming.first + incoming.length) % INCOMING_SIZE] = byte;
  incoming.length++;
  if (incoming.length === 1) awaitByte();
}

/** The other end waits until the last byte has been taken, so none is lost to an overrun. */
export function receiveByte(): void {
  if (!isRequested(Interrupt.SerialReceived)) {
    const stopBits = 0x300;
    serial.received = stopBits | incomingBytes[incoming.first];
    incoming.first = (incoming.first + 1) % INCOMING_SIZE;
    incoming.length--;
    requestInterrupt(Interrupt.SerialReceived);
  }
  if (incoming.length > 0) awaitByte();
}

const RECEIVE_LINE_IDLE = 0x0800;

export function readSerdatr(): number {
  const received = serial.received | (isRequested(Interrupt.SerialReceived) ? 0x4000 : 0);
  return received | (serial.buffer === 0 ? 0x2000 : 0) | (isShifting() ? 0 : 0x1000) | RECEIVE_LINE_IDLE;
}
