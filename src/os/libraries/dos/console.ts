/** The one console, which every `CON:` window and `*` stand for. Its input is the Amiga's keyboard, or the host's pipe. */
import { PIPED_MARK } from '../../layout.ts';
import { Offset, SizeOf } from '../../structures.ts';
import type { System } from '../../system.ts';
import { cause, initInterrupt } from '../exec/interrupts.ts';
import { signal, waitAndRetry } from '../exec/signals.ts';
import { EventClass } from '../input/events.ts';
import { addInputHandler } from '../input/index.ts';
import { typedBy } from '../keymap/index.ts';
import { latin1, SIGF_DOS, type DosPart } from './context.ts';
import { initHandlerPort } from './dos-list.ts';

/** The place `typing` has these fields. Of the `count` characters, the first `ready` may be read. */
const Field = { count: 0, ready: 2, isRaw: 4, reader: 8, text: 12 };
const CAPACITY = 512;
const Key = { backspace: 8, lineFeed: 10, enter: 13, eraseLine: 24, endOfFile: 28, csi: 0x9b };
/** Ctrl-C to Ctrl-F are the signals from this bit up. */
const Break = { first: 3, last: 6, firstSignal: 12 };
/** Below Intuition's, which takes the keys that are for its windows. */
const HANDLER_PRIORITY = -10;

const field = (system: System, offset: number) => system.address('typing') + offset;
const isRaw = (system: System) => system.byte(field(system, Field.isRaw)) !== 0;

export const consolePort = (system: System) => system.address('consolePort');

export function setRaw(system: System, raw: boolean): true {
  system.setByte(field(system, Field.isRaw), Number(raw));
  if (raw) system.setWord(field(system, Field.ready), system.word(field(system, Field.count)));
  return true;
}

/** The keyboard is left alone until a program shows that it wants input. */
function listen(system: System): void {
  const handler = system.address('consoleHandler');
  if (system.long(handler + Offset.is_Code) !== 0) return;
  system.setByte(handler + Offset.ln_Pri, HANDLER_PRIORITY);
  addInputHandler(system, initInterrupt(system, handler, 'hear_keys', 0));
}

function type(system: System, code: number): void {
  const ready = system.word(field(system, Field.ready));
  let count = Math.min(system.word(field(system, Field.count)), CAPACITY - 1);
  const isCooked = !isRaw(system);
  if (code >= Break.first && code <= Break.last) {
    signal(
      system,
      system.long(field(system, Field.reader)) || system.process,
      1 << (Break.firstSignal + code - Break.first),
    );
    if (isCooked) return;
  }
  if (isCooked && [Key.backspace, Key.eraseLine].includes(code))
    count = Math.max(ready, code === Key.backspace ? count - 1 : 0);
  else {
    const kept = isCooked && code === Key.enter ? Key.lineFeed : code;
    system.setByte(field(system, Field.text + count++), kept);
    if (isCooked && kept !== Key.endOfFile) system.host.print(Uint8Array.of(kept));
    if (!isCooked || [Key.lineFeed, Key.endOfFile].includes(kept))
      system.setWord(field(system, Field.ready), count);
  }
  system.setWord(field(system, Field.count), count);
}

function hearKey(system: System, event: number): void {
  const codes = typedBy(system, event);
  if (codes.length === 0 || (codes[0] === Key.csi && !isRaw(system))) return;
  for (const code of codes) type(system, code);
  const reader = system.long(field(system, Field.reader));
  if (reader) signal(system, reader, SIGF_DOS);
  // A packet may be waiting for it.
  cause(system, system.address('packetInterrupt'));
}

const piped = (system: System, length: number) => system.host.piped(system.long(PIPED_MARK), length);

export function hasInput(system: System): boolean {
  listen(system);
  return system.word(field(system, Field.ready)) > 0 || Boolean(piped(system, 1)?.length);
}

function firstLineOf(bytes: Uint8Array): Uint8Array {
  return bytes.subarray(0, bytes.indexOf(Key.lineFeed) + 1 || undefined);
}

/** At most one line. It is empty at the end of the input, and nothing while the user has yet to type. */
export function takeInput(system: System, length: number): Uint8Array | undefined {
  if (length === 0) return new Uint8Array();
  const [count, ready] = [Field.count, Field.ready].map((offset) =>
    Math.min(system.word(field(system, offset)), CAPACITY),
  );
  const fromPipe = ready === 0 ? piped(system, length) : undefined;
  if (fromPipe) {
    const line = firstLineOf(fromPipe);
    system.setLong(PIPED_MARK, system.long(PIPED_MARK) + line.length);
    return isRaw(system) ? latin1(Buffer.from(line).toString('latin1').replace('\n', '\r')) : line;
  }
  listen(system);
  if (ready === 0) return void system.host.notice('the program waits for input from the keyboard');
  const text = system.bytes(field(system, Field.text), count);
  const line = firstLineOf(text.subarray(0, Math.min(ready, length)));
  system.setBytes(field(system, Field.text), text.subarray(line.length));
  system.setWord(field(system, Field.count), count - line.length);
  system.setWord(field(system, Field.ready), ready - line.length);
  system.setLong(field(system, Field.reader), 0);
  return !isRaw(system) && line.at(-1) === Key.endOfFile ? line.subarray(0, -1) : line;
}

/** The call is made again after the next key. */
export function awaitInput(system: System): undefined {
  system.setLong(field(system, Field.reader), system.thisTask);
  waitAndRetry(system, SIGF_DOS);
  return undefined;
}

export const consoleHandler: DosPart = {
  places: { typing: Field.text + CAPACITY, consolePort: SizeOf.msgPort, consoleHandler: SizeOf.interrupt },
  constants: { RAW_KEY_CLASS: EventClass.rawKey },
  setUp: (system) => initHandlerPort(system, consolePort(system)),
  hooks: { console_key: { within: 'Read', call: (system, { a0 }) => hearKey(system, a0) } },
};
