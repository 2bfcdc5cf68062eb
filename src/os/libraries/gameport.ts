/** gameport.device. It looks at a port in every frame once the program has said what is plugged in there. */
import { signedByte, signedWord } from '../../base/numbers.ts';
import { Offset } from '../structures.ts';
import type { Command, Commands, Part, System } from '../system.ts';
import { device } from './declare.ts';
import { abortAll, answer, directCalls, IoError, Standard } from './exec/devices.ts';
import { frameAlarm } from './exec/frame-servers.ts';
import {
  BUFFER_BYTES,
  bufferEvent,
  clearBuffer,
  EventClass,
  EventCode,
  Qualifier,
  readEvents,
  serveReader,
} from './input/events.ts';
import { buttonCodes, buttonsOf, countersOf, mouseMotion, stickDirection } from './input/ports.ts';
import { MICROSECONDS } from './timer/clock.ts';

const PortCommand = { readEvent: 9, askType: 10, setType: 11, askTrigger: 12, setTrigger: 13 };
const Controller = { none: 0, mouse: 1, relativeJoystick: 2, absoluteJoystick: 3 };
const Trigger = { keys: 0, timeout: 2, xDelta: 4, yDelta: 6, bytes: 8 };
const TriggerKeys = { down: 1, up: 2 };
/** A unit's fields. `x` and `y` are the way that has not been reported yet, or where the stick last was. */
const Unit = {
  trigger: 0,
  type: 8,
  isWatched: 9,
  counters: 10,
  buttons: 12,
  x: 14,
  y: 16,
  frames: 18,
  buffer: 20,
};
const UNIT_BYTES = Unit.buffer + BUFFER_BYTES;
const PORTS = [0, 1];

const portOf = (system: System, request: number) => system.long(request + Offset.io_Unit) & 1;
const unitAt = (system: System, port: number) => system.address('gamePorts') + port * UNIT_BYTES;
const readers = (system: System, port: number) => system.address(`portReaders${port}`);

/** What to report, and how far that is from the last report. */
function position(system: System, port: number) {
  const unit = unitAt(system, port);
  const counters = countersOf(system, port);
  const type = system.byte(unit + Unit.type);
  const step =
    type === Controller.mouse
      ? mouseMotion(system.word(unit + Unit.counters), counters)
      : stickDirection(counters);
  system.setWord(unit + Unit.counters, counters);
  const x = signedWord(system.word(unit + Unit.x));
  const y = signedWord(system.word(unit + Unit.y));
  if (type === Controller.absoluteJoystick)
    return { at: step, moved: { x: step.x - x, y: step.y - y }, isAbsolute: true };
  const at = { x: x + step.x, y: y + step.y };
  return { at, moved: at, isAbsolute: false };
}

function look(system: System, port: number): void {
  const unit = unitAt(system, port);
  const trigger = (offset: number) => system.word(unit + Unit.trigger + offset);
  const reaches = (way: number, offset: number) => trigger(offset) > 0 && Math.abs(way) >= trigger(offset);
  const { at, moved, isAbsolute } = position(system, port);
  const buttons = buttonsOf(system, port);
  const frames = system.word(unit + Unit.frames) + 1;
  const codes = buttonCodes(system.word(unit + Unit.buttons), buttons).filter(
    (code) => trigger(Trigger.keys) & (code & EventCode.up ? TriggerKeys.up : TriggerKeys.down),
  );
  const isDue =
    reaches(moved.x, Trigger.xDelta) || reaches(moved.y, Trigger.yDelta) || reaches(frames, Trigger.timeout);
  if (isDue && codes.length === 0) codes.push(EventCode.noButton);

  const qualifier = buttons | (isAbsolute ? 0 : Qualifier.relativeMouse);
  const event = { kind: EventClass.rawMouse, subclass: port, qualifier, time: frames * MICROSECONDS };
  codes.forEach((code, index) =>
    bufferEvent(system, unit + Unit.buffer, { ...event, code, ...(isAbsolute || index === 0 ? at : {}) }),
  );
  const isReported = codes.length > 0;
  const kept = isReported && !isAbsolute ? { x: 0, y: 0 } : at;
  system.setWord(unit + Unit.x, kept.x);
  system.setWord(unit + Unit.y, kept.y);
  system.setWord(unit + Unit.buttons, buttons);
  system.setWord(unit + Unit.frames, isReported ? 0 : frames);
  serveReader(system, unit + Unit.buffer, readers(system, port));
}

const everyFrame = frameAlarm('gamePortAlarm', (system): void => {
  const watched = PORTS.filter((port) => system.byte(unitAt(system, port) + Unit.isWatched));
  for (const port of watched) look(system, port);
  if (watched.length > 0) everyFrame.set(system, 1);
});

const onPort =
  (command: (system: System, request: number, unit: number, port: number) => ReturnType<Command>): Command =>
  (system, request) =>
    command(system, request, unitAt(system, portOf(system, request)), portOf(system, request));

const asking = (offset: number, length: number) =>
  onPort((system, request, unit) => {
    system.setBytes(system.long(request + Offset.io_Data), system.bytes(unit + offset, length));
    return answer(system, request, length);
  });

const commands: Commands = {
  [Standard.clear]: onPort((system, _, unit) => clearBuffer(system, unit + Unit.buffer)),
  [Standard.flush]: onPort((system, _, __, port) => abortAll(system, readers(system, port))),
  [PortCommand.readEvent]: onPort((system, request, unit, port) =>
    readEvents(system, request, unit + Unit.buffer, readers(system, port)),
  ),
  [PortCommand.askType]: asking(Unit.type, 1),
  [PortCommand.askTrigger]: asking(Unit.trigger, Trigger.bytes),
  [PortCommand.setType]: onPort((system, request, unit, port) => {
    const type = signedByte(system.byte(system.long(request + Offset.io_Data)));
    system.setByte(unit + Unit.type, type);
    system.setByte(unit + Unit.isWatched, Number(type > Controller.none));
    system.setWord(unit + Unit.counters, countersOf(system, port));
    system.setLong(unit + Unit.x, 0);
    everyFrame.set(system, 1);
    return 0;
  }),
  [PortCommand.setTrigger]: onPort((system, request, unit) => {
    system.setBytes(unit + Unit.trigger, system.bytes(system.long(request + Offset.io_Data), Trigger.bytes));
    return 0;
  }),
};

const units: Part = {
  calls: directCalls,
  commands,
  queues: PORTS.map((port) => `portReaders${port}`),
  places: { gamePorts: PORTS.length * UNIT_BYTES },
  // input.device has the mouse.
  setUp: (system) => system.setByte(unitAt(system, 0) + Unit.type, Controller.mouse),
  open: (_, __, unit) => (PORTS.includes(unit) ? 0 : IoError.openFailed),
};

export const gameport = device('gameport', {}, units, everyFrame.part);
