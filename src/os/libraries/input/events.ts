/** Input events, and the buffers in which they wait to be read. */
import { Offset, SizeOf } from '../../structures.ts';
import type { System } from '../../system.ts';
import { answer, complete, IoError } from '../exec/devices.ts';
import { addTail, firstOf } from '../exec/lists.ts';
import { setTimeval, systemTime } from '../timer/clock.ts';

export const EventClass = { rawKey: 1, rawMouse: 2, timer: 6 };
/** `up` is added to the code of a key or a button. */
export const EventCode = { leftButton: 0x68, up: 0x80, noButton: 0xff };
// prettier-ignore
export const Qualifier = {
  shift: 0x03, capsLock: 0x04, control: 0x08, alt: 0x30, numericPad: 0x100, repeat: 0x200, leftButton: 0x4000,
  relativeMouse: 0x8000,
};

/** The eight keys from here are the low bits of the qualifier. */
export const FIRST_QUALIFIER_KEY = 0x60;

export interface InputEvent {
  readonly kind: number;
  readonly subclass?: number;
  readonly code: number;
  readonly qualifier: number;
  /** For a key, these are the codes and qualifiers of the two keys that went down before it. */
  readonly x?: number;
  readonly y?: number;
  /** In microseconds, unless it is now. */
  readonly time?: number;
}

export function writeEvent(system: System, address: number, event: InputEvent): void {
  const { kind, subclass = 0, code, qualifier, x = 0, y = 0, time = systemTime(system) } = event;
  const bytes = Buffer.alloc(Offset.ie_TimeStamp);
  bytes[Offset.ie_Class] = kind;
  bytes[Offset.ie_SubClass] = subclass;
  [code, qualifier, x, y].forEach((word, index) =>
    bytes.writeUInt16BE(word & 0xffff, Offset.ie_Code + 2 * index),
  );
  system.setBytes(address, bytes);
  setTimeval(system, address + Offset.ie_TimeStamp, time);
}

const CAPACITY = 32;
/** A buffer is a count, and that many events. Those that find it full are lost. */
export const BUFFER_BYTES = 2 + CAPACITY * SizeOf.inputEvent;
const slot = (buffer: number, index: number) => buffer + 2 + index * SizeOf.inputEvent;

export function bufferEvent(system: System, buffer: number, event: InputEvent): void {
  const count = system.word(buffer);
  if (count >= CAPACITY) return;
  writeEvent(system, slot(buffer, count), event);
  system.setWord(buffer, count + 1);
}

export function clearBuffer(system: System, buffer: number): 0 {
  system.setWord(buffer, 0);
  return 0;
}

/** Moves the oldest events to `address`, as a chain. Returns how many. */
export function takeEvents(system: System, buffer: number, address: number, most: number): number {
  const count = system.word(buffer);
  const taken = Math.min(count, most);
  if (taken === 0) return 0;
  system.setBytes(address, system.bytes(slot(buffer, 0), taken * SizeOf.inputEvent));
  for (let index = 1; index < taken; index++) {
    const next = address + index * SizeOf.inputEvent;
    system.setLong(next - SizeOf.inputEvent + Offset.ie_NextEvent, next);
  }
  system.setBytes(slot(buffer, 0), system.bytes(slot(buffer, taken), (count - taken) * SizeOf.inputEvent));
  system.setWord(buffer, count - taken);
  return taken;
}

const roomIn = (system: System, request: number) =>
  Math.floor(system.long(request + Offset.io_Length) / SizeOf.inputEvent);

function fill(system: System, request: number, buffer: number): boolean {
  const taken = takeEvents(system, buffer, system.long(request + Offset.io_Data), roomIn(system, request));
  answer(system, request, taken * SizeOf.inputEvent);
  return taken > 0;
}

/** The command that reads events. If there are none, the request waits in `queue` for `serveReader`. */
export function readEvents(
  system: System,
  request: number,
  buffer: number,
  queue: number,
): number | 'pending' {
  if (roomIn(system, request) === 0) return IoError.badLength;
  if (fill(system, request, buffer)) return 0;
  addTail(system, queue, request);
  return 'pending';
}

export function serveReader(system: System, buffer: number, queue: number): void {
  const request = firstOf(system, queue);
  if (request && fill(system, request, buffer)) complete(system, request);
}
