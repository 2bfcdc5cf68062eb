/** keyboard.device. Its interrupt, in keyboard.s, takes each code from the keyboard. */
import { Offset, SizeOf } from '../../structures.ts';
import type { Commands, LibraryCall, Part, System } from '../../system.ts';
import { IcrBit, setIcrVector } from '../cia.ts';
import { device } from '../declare.ts';
import { abortAll, answer, directCalls, Standard } from '../exec/devices.ts';
import { initInterrupt } from '../exec/interrupts.ts';
import { enqueue, newList, remove } from '../exec/lists.ts';
import {
  BUFFER_BYTES,
  bufferEvent,
  clearBuffer,
  EventClass,
  EventCode,
  FIRST_QUALIFIER_KEY,
  Qualifier,
  readEvents,
  serveReader,
} from '../input/events.ts';
import { postKey } from '../input/index.ts';

const KeyboardCommand = {
  readEvent: 9,
  readMatrix: 10,
  addResetHandler: 11,
  removeResetHandler: 12,
  resetHandlerDone: 13,
};
const MATRIX_BYTES = 16;
/** Beyond it, codes are the keyboard's own messages. */
export const LAST_KEY = 0x67;
// prettier-ignore
const NUMERIC_PAD = [
  0x0f, 0x1d, 0x1e, 0x1f, 0x2d, 0x2e, 0x2f, 0x3c, 0x3d, 0x3e, 0x3f, 0x43, 0x4a, 0x5a, 0x5b, 0x5c, 0x5d, 0x5e,
];

const matrixByte = (system: System, key: number) => system.address('keyMatrix') + (key >> 3);
export const isKeyDown = (system: System, key: number) =>
  ((system.byte(matrixByte(system, key)) >> (key & 7)) & 1) === 1;
const buffer = (system: System) => system.address('keyEvents');
const readers = (system: System) => system.address('keyReaders');

const takeKey: LibraryCall = (system, { d0: code }) => {
  const key = code % EventCode.up;
  if (key > LAST_KEY) return;
  const isDown = code === key;
  const others = system.byte(matrixByte(system, key)) & ~(1 << (key & 7));
  system.setByte(matrixByte(system, key), others | (Number(isDown) << (key & 7)));

  const held = system.byte(matrixByte(system, FIRST_QUALIFIER_KEY));
  const earlier = system.long(system.address('earlierKeys'));
  if (isDown && key < FIRST_QUALIFIER_KEY) {
    system.setLong(system.address('earlierKeys'), (key << 24) | (held << 16) | (earlier >>> 16));
  }
  const qualifier = held | (NUMERIC_PAD.includes(key) ? Qualifier.numericPad : 0);
  const event = { kind: EventClass.rawKey, code, qualifier, x: earlier >>> 16, y: earlier };
  if (system.word(system.base('keyboard') + Offset.lib_OpenCnt) > 0) {
    bufferEvent(system, buffer(system), event);
    serveReader(system, buffer(system), readers(system));
  }
  postKey(system, event);
};

const commands: Commands = {
  [Standard.reset]: (system) => clearBuffer(system, buffer(system)) || abortAll(system, readers(system)),
  [Standard.clear]: (system) => clearBuffer(system, buffer(system)),
  [Standard.flush]: (system) => abortAll(system, readers(system)),
  [KeyboardCommand.readEvent]: (system, request) =>
    readEvents(system, request, buffer(system), readers(system)),
  [KeyboardCommand.readMatrix](system, request) {
    const length = Math.min(system.long(request + Offset.io_Length), MATRIX_BYTES);
    system.setBytes(system.long(request + Offset.io_Data), system.bytes(system.address('keyMatrix'), length));
    return answer(system, request, length);
  },
  // An Amiga 500's keyboard gives no warning of a reset, so these handlers are never called, as under Kickstart.
  [KeyboardCommand.addResetHandler](system, request) {
    enqueue(system, system.address('resetHandlers'), system.long(request + Offset.io_Data));
    return 0;
  },
  [KeyboardCommand.removeResetHandler](system, request) {
    remove(system, system.long(request + Offset.io_Data));
    return 0;
  },
  [KeyboardCommand.resetHandlerDone]: () => 0,
};

const keys: Part = {
  calls: directCalls,
  commands,
  queues: ['keyReaders'],
  places: {
    keyboardHandler: SizeOf.interrupt,
    keyMatrix: MATRIX_BYTES,
    keyEvents: BUFFER_BYTES,
    /** The codes and qualifiers of the last two that went down, the later first. */
    earlierKeys: 4,
    resetHandlers: SizeOf.list,
    /** lowlevel.library's, which is called with each code. */
    keyListener: SizeOf.interrupt,
  },
  hooks: { key: { within: 'interrupt', call: takeKey } },
  setUp(system) {
    newList(system, system.address('resetHandlers'));
    const handler = initInterrupt(system, system.address('keyboardHandler'), 'keyboard_handler', 0);
    setIcrVector(system, system.base('ciaa'), IcrBit.serial, handler);
  },
};

export const keyboard = device('keyboard', {}, keys);
