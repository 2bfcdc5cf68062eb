/** The keyboard: it sends a code to CIA A's serial port, and waits for a pulse on the same line before the next. */
import { state } from '../core/declare.ts';
import { clear } from '../core/lanes.ts';
import { ciaA, isSerialOutput, receiveSerialByte } from './cia.ts';
import { Event, isScheduled, NEVER, schedule, time } from './scheduler.ts';

/** In slots: eight bits of 60 µs after a short rest, and 143 ms. */
const [SEND_TIME, PATIENCE] = [2500, 507_000];

const KEY_QUEUE_SIZE = 256;
const codes = state('keyboard.codes', new Uint8Array(KEY_QUEUE_SIZE));
export const keyboard = state('keyboard', {
  first: 0,
  waiting: 0,
  awaitingHandshake: false,
  lineHeld: false,
  capsLock: false,
});
const keysDown = state('keyboard.keysDown', new Uint8Array(0x80));

const [CAPS_LOCK, CONTROL, LEFT_AMIGA, RIGHT_AMIGA, RELEASE] = [0x62, 0x63, 0x66, 0x67, 0x80];

function sendNext(): void {
  keyboard.awaitingHandshake = false;
  schedule(Event.Keyboard, keyboard.waiting > 0 ? time.slot + SEND_TIME : NEVER);
}

/** A key's number, with bit 7 set for a release. Like the real one, the keyboard drops what it has no room for. */
function queueKeyCode(code: number): void {
  if (keyboard.waiting === KEY_QUEUE_SIZE) return;
  codes[(keyboard.first + keyboard.waiting) % KEY_QUEUE_SIZE] = code;
  keyboard.waiting++;
  if (!isScheduled(Event.Keyboard)) sendNext();
}

/** Returns whether the keys that are down ask for a reset. */
export function setKey(key: number, down: boolean): boolean {
  if (keysDown[key] === Number(down)) return false;
  keysDown[key] = Number(down);
  if (keysDown[CONTROL] & keysDown[LEFT_AMIGA] & keysDown[RIGHT_AMIGA]) {
    clear(keysDown);
    keyboard.waiting = 0;
    keyboard.capsLock = false;
    sendNext();
    return true;
  }
  if (key !== CAPS_LOCK) queueKeyCode(down ? key : key | RELEASE);
  else if (down) {
    // It reports its lamp, not its key.
    keyboard.capsLock = !keyboard.capsLock;
    queueKeyCode(keyboard.capsLock ? key : key | RELEASE);
  }
  return false;
}

/** A code has gone out, or its handshake is overdue. A program that only polls the port still gets the next key. */
export function runKeyboard(): void {
  if (keyboard.awaitingHandshake) return sendNext();
  // The code waits while the computer holds the line.
  if (isSerialOutput(ciaA)) return schedule(Event.Keyboard, time.slot + SEND_TIME);
  const code = codes[keyboard.first];
  keyboard.first = (keyboard.first + 1) % KEY_QUEUE_SIZE;
  keyboard.waiting--;
  receiveSerialByte(ciaA, ~((code << 1) | (code >> 7)) & 0xff);
  keyboard.awaitingHandshake = true;
  schedule(Event.Keyboard, time.slot + PATIENCE);
}

/** The manual asks for a pulse of 85 µs, but real keyboards take any, and games rely on that. */
export function followHandshakeLine(): void {
  const held = isSerialOutput(ciaA);
  if (keyboard.lineHeld && !held && keyboard.awaitingHandshake) sendNext();
  keyboard.lineHeld = held;
}
