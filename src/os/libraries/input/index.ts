/**
 * input.device. Interrupts gather events from the keyboard, the mouse and the clock, and its task, in input.s, passes
 * them down the chain of handlers. While there is no handler, it does nothing at all.
 */
import { Offset, SizeOf } from '../../structures.ts';
import type { Command, Commands, Part, System } from '../../system.ts';
import { device } from '../declare.ts';
import { complete, directCalls, Standard } from '../exec/devices.ts';
import { frameAlarm, startServer, stopServer } from '../exec/frame-servers.ts';
import { addTail, enqueue, firstOf, newList, nodesOf, remove } from '../exec/lists.ts';
import { signal } from '../exec/signals.ts';
import { addSleepingTask, TASK_BYTES } from '../exec/tasks.ts';
import { MICROSECONDS, setTimeval, systemTime, timeval } from '../timer/clock.ts';
import {
  BUFFER_BYTES,
  bufferEvent,
  clearBuffer,
  EventClass,
  EventCode,
  FIRST_QUALIFIER_KEY,
  Qualifier,
  takeEvents,
  type InputEvent,
} from './events.ts';
import { buttonCodes, buttonsOf, countersOf, mouseMotion } from './ports.ts';

// prettier-ignore
const InputCommand = {
  addHandler: 9, removeHandler: 10, writeEvent: 11, setThreshold: 12, setPeriod: 13, setMousePort: 14, setMouseType: 15,
  setMouseTrigger: 16,
};
const INPUT_SIGNAL = 1 << 16;
const TASK_PRIORITY = 20;
const STACK_BYTES = 4096;
const TIMER_EVENTS_A_SECOND = 10;
/** In microseconds. */
const RepeatDefault = { threshold: 600_000, period: 60_000 };
const GPCT_MOUSE = 1;

/** The fields of the place `inputState`. `writing` is the request whose event the handlers have. */
// prettier-ignore
const State = {
  keyQualifier: 0, counters: 2, buttons: 4, port: 6, type: 7, stopped: 8, repeatCode: 10, repeatQualifier: 12,
  threshold: 16, period: 20, writing: 24, bytes: 28,
};

const field = (system: System, offset: number) => system.address('inputState') + offset;
const handlers = (system: System) => system.address('inputHandlers');
const wake = (system: System) => signal(system, system.address('inputTask'), INPUT_SIGNAL);
const mousePort = (system: System) => system.byte(field(system, State.port)) & 1;

export const keyQualifier = (system: System) => system.word(field(system, State.keyQualifier));
const qualifier = (system: System) => keyQualifier(system) | buttonsOf(system, mousePort(system));
const framesFor = ({ machine }: System, time: number) =>
  Math.round((time / MICROSECONDS) * machine.framesPerSecond);

function post(system: System, event: InputEvent): void {
  if (!firstOf(system, handlers(system)) || system.byte(field(system, State.stopped))) return;
  bufferEvent(system, system.address('inputEvents'), event);
  wake(system);
}

/**
 * Nothing is added while several events wait, so that a program which keeps the task from running loses no keys. One may
 * wait, since a tick and a repeat can fall in the same frame.
 */
function postIfIdle(system: System, event: InputEvent): void {
  if (system.word(system.address('inputEvents')) <= 1) post(system, event);
}

const repeating = frameAlarm('keyRepeat', (system) => {
  const code = system.word(field(system, State.repeatCode));
  const ofKey = system.word(field(system, State.repeatQualifier));
  postIfIdle(system, {
    kind: EventClass.rawKey,
    code,
    qualifier: qualifier(system) | ofKey | Qualifier.repeat,
  });
  repeating.set(system, framesFor(system, system.long(field(system, State.period))));
});

const startTicking = (system: System) =>
  ticking.set(system, framesFor(system, MICROSECONDS / TIMER_EVENTS_A_SECOND));

const ticking = frameAlarm('inputTick', (system): void => {
  postIfIdle(system, { kind: EventClass.timer, code: 0, qualifier: qualifier(system) });
  startTicking(system);
});

/** From keyboard.device. */
export function postKey(system: System, event: InputEvent): void {
  const ofKey = event.qualifier & Qualifier.numericPad;
  system.setWord(field(system, State.keyQualifier), event.qualifier & ~ofKey);
  if (!firstOf(system, handlers(system))) return;
  post(system, { ...event, qualifier: qualifier(system) | ofKey });
  if (event.code < FIRST_QUALIFIER_KEY) {
    system.setWord(field(system, State.repeatCode), event.code);
    system.setWord(field(system, State.repeatQualifier), ofKey);
    repeating.set(system, framesFor(system, system.long(field(system, State.threshold))));
  } else if (event.code === system.word(field(system, State.repeatCode)) + EventCode.up)
    repeating.cancel(system);
}

/** Returns what has happened to the mouse since the last look. */
function lookAtMouse(system: System) {
  const counters = countersOf(system, mousePort(system));
  const buttons = buttonsOf(system, mousePort(system));
  const motion = mouseMotion(system.word(field(system, State.counters)), counters);
  const codes = buttonCodes(system.word(field(system, State.buttons)), buttons);
  system.setWord(field(system, State.counters), counters);
  system.setWord(field(system, State.buttons), buttons);
  return { motion, codes };
}

function postMouse(system: System): void {
  const { motion, codes } = lookAtMouse(system);
  if (system.byte(field(system, State.type)) !== GPCT_MOUSE) return;
  const event = { kind: EventClass.rawMouse, qualifier: qualifier(system) | Qualifier.relativeMouse };
  if (motion.x !== 0 || motion.y !== 0) post(system, { ...event, ...motion, code: EventCode.noButton });
  for (const code of codes) post(system, { ...event, code });
}

/** `handler` is an interrupt structure with its priority. Its code gets the events in a0, and returns those to pass on. */
export function addInputHandler(system: System, handler: number): void {
  const present = nodesOf(system, handlers(system));
  if (!present.includes(handler)) enqueue(system, handlers(system), handler);
  if (present.length > 0) return;
  lookAtMouse(system);
  startServer(system, system.address('mouseServer'), 'watch_ports', system.address('portsSeen'));
  startTicking(system);
}

export function removeInputHandler(system: System, handler: number): void {
  if (nodesOf(system, handlers(system)).includes(handler)) remove(system, handler);
  if (firstOf(system, handlers(system))) return;
  stopServer(system, system.address('mouseServer'));
  for (const alarm of [ticking, repeating]) alarm.cancel(system);
  clearBuffer(system, system.address('inputEvents'));
}

/** For the task: the next event, or 0. One that the program has written is replied to once it has gone round. */
function nextEvent(system: System): number {
  const writes = system.address('inputWrites');
  const written = system.long(field(system, State.writing));
  if (written !== 0 && written === firstOf(system, writes)) complete(system, written);
  const request = firstOf(system, writes);
  system.setLong(field(system, State.writing), request);
  if (request === 0) {
    const event = system.address('inputEvent');
    return takeEvents(system, system.address('inputEvents'), event, 1) && event;
  }
  const event = system.long(request + Offset.io_Data);
  system.setLong(event + Offset.ie_NextEvent, 0);
  setTimeval(system, event + Offset.ie_TimeStamp, systemTime(system));
  return event;
}

/** In the first revision, handlers were taken and never called. */
const changingChain =
  (change: typeof addInputHandler): Command =>
  (system, request) => {
    if (!system.has('inputHandlers')) return 0;
    const handler = system.long(request + Offset.io_Data);
    if (handler !== 0) change(system, handler);
    return 0;
  };

const settingTime =
  (offset: number): Command =>
  (system, request) => {
    system.setLong(field(system, offset), timeval(system, request + Offset.io_Actual));
    return 0;
  };

const settingMouse =
  (offset: number): Command =>
  (system, request) => {
    system.setByte(field(system, offset), system.byte(system.long(request + Offset.io_Data)));
    lookAtMouse(system);
    return 0;
  };

export function stopInput(system: System, isStopped: boolean): void {
  system.setByte(field(system, State.stopped), Number(isStopped));
}

const stopping =
  (isStopped: boolean): Command =>
  (system) => {
    stopInput(system, isStopped);
    return 0;
  };

const commands: Commands = {
  [Standard.reset]: stopping(false),
  [Standard.stop]: stopping(true),
  [Standard.start]: stopping(false),
  [Standard.flush]: (system) => clearBuffer(system, system.address('inputEvents')),
  [InputCommand.addHandler]: changingChain(addInputHandler),
  [InputCommand.removeHandler]: changingChain(removeInputHandler),
  [InputCommand.writeEvent](system, request) {
    addTail(system, system.address('inputWrites'), request);
    wake(system);
    return 'pending';
  },
  [InputCommand.setThreshold]: settingTime(State.threshold),
  [InputCommand.setPeriod]: settingTime(State.period),
  [InputCommand.setMousePort]: settingMouse(State.port),
  [InputCommand.setMouseType]: settingMouse(State.type),
  // Every move and every click is reported, whatever the trigger.
  [InputCommand.setMouseTrigger]: () => 0,
};

function setUp(system: System): void {
  const task = system.address('inputTask');
  const stack = system.address('inputStack');
  newList(system, handlers(system));
  system.setByte(field(system, State.type), GPCT_MOUSE);
  system.setLongs(
    field(system, 0),
    [State.threshold, RepeatDefault.threshold],
    [State.period, RepeatDefault.period],
  );
  system.setByte(task + Offset.ln_Pri, TASK_PRIORITY);
  system.setLongs(
    task,
    [Offset.ln_Name, system.address('input_name')],
    [Offset.tc_SigAlloc, INPUT_SIGNAL],
    [Offset.tc_SPLower, stack],
    [Offset.tc_SPUpper, stack + STACK_BYTES],
    [Offset.tc_SPReg, stack + STACK_BYTES],
  );
  addSleepingTask(system, task, system.address('input_task'), INPUT_SIGNAL);
}

const chain: Part = {
  calls: { ...directCalls, PeekQualifier: qualifier },
  commands,
  queues: ['inputWrites'],
  places: {
    inputState: State.bytes,
    inputHandlers: SizeOf.list,
    inputEvents: BUFFER_BYTES,
    inputEvent: SizeOf.inputEvent,
    mouseServer: SizeOf.interrupt,
    portsSeen: 6,
    inputStack: STACK_BYTES,
    inputTask: TASK_BYTES,
  },
  constants: { INPUT_SIGNAL },
  hooks: {
    next_event: { within: 'task', call: nextEvent },
    ports_changed: { within: 'interrupt', call: postMouse },
  },
  setUp,
};

export const input = device('input', { functions: 'PeekQualifier' }, chain, repeating.part, ticking.part);
