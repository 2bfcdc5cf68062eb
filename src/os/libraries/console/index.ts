/** console.device: text in a window, and the keys that are typed while that is active. Unit -1 is only for its functions. */
import { MemoryFlag, Offset, SizeOf } from '../../structures.ts';
import type { Command, Commands, LibraryCall, Part, System } from '../../system.ts';
import { device } from '../declare.ts';
import { abortAll, answer, complete, directCalls, IoError, Standard } from '../exec/devices.ts';
import { initInterrupt } from '../exec/interrupts.ts';
import { addTail, firstOf, newList, nodesOf, remove } from '../exec/lists.ts';
import { allocVec, freeVec } from '../exec/memory.ts';
import { addInputHandler, removeInputHandler } from '../input/index.ts';
import { defaultKeymap, KEYMAP_BYTES, mapRawKey, typedBy } from '../keymap/index.ts';
import { LONGEST_PART, Unit } from './text-window.ts';
import { writeText } from './writing.ts';

const ConsoleCommand = { askKeymap: 9, setKeymap: 10, askDefaultKeymap: 11, setDefaultKeymap: 12 };
const NO_WINDOW = -1;
const UP_TO_NUL = -1;
const IB_ACTIVE_WINDOW = 52;

const units = (system: System) => nodesOf(system, system.address('consoleUnits'));
const unitOf = (system: System, request: number) => system.long(request + Offset.io_Unit);
const dataOf = (system: System, request: number) => system.long(request + Offset.io_Data);
const keepTyped = (system: System, unit: number, text: string) =>
  system.setText(unit + Unit.typed, text, Unit.bytes - Unit.typed);

function fill(system: System, request: number, unit: number): boolean {
  const typed = system.text(unit + Unit.typed);
  const taken = typed.slice(0, system.long(request + Offset.io_Length));
  system.setBytes(dataOf(system, request), Buffer.from(taken, 'latin1'));
  keepTyped(system, unit, typed.slice(taken.length));
  answer(system, request, taken.length);
  return typed !== '';
}

function type(system: System, unit: number, text: string): void {
  if (text === '') return;
  keepTyped(system, unit, system.text(unit + Unit.typed) + text);
  for (const request of nodesOf(system, system.address('consoleReads'))) {
    if (unitOf(system, request) === unit && fill(system, request, unit)) complete(system, request);
  }
}

const handleInput: LibraryCall = (system, { a0: events }) => {
  const active = system.long(system.base('intuition') + IB_ACTIVE_WINDOW);
  const unit = units(system).find((each) => system.long(each + Unit.window) === active);
  for (let event = events; unit && event !== 0; event = system.long(event + Offset.ie_NextEvent)) {
    type(system, unit, String.fromCharCode(...typedBy(system, event, unit + Unit.keymap)));
  }
  return events;
};

const withUnit =
  (command: (system: System, request: number, unit: number) => ReturnType<Command>): Command =>
  (system, request) =>
    units(system).includes(unitOf(system, request))
      ? command(system, request, unitOf(system, request))
      : IoError.noCommand;

function copyKeymap(system: System, from: number, to: number): 0 {
  system.setBytes(to, system.bytes(from, KEYMAP_BYTES));
  return 0;
}

const commands: Commands = {
  [Standard.read]: withUnit((system, request, unit) => {
    if (fill(system, request, unit)) return 0;
    addTail(system, system.address('consoleReads'), request);
    return 'pending';
  }),
  [Standard.write]: withUnit((system, request, unit) => {
    const length = system.long(request + Offset.io_Length) | 0;
    const data = dataOf(system, request);
    const text =
      length === UP_TO_NUL
        ? system.text(data)
        : Buffer.from(system.bytes(data, length >>> 0)).toString('latin1');
    type(system, unit, writeText(system, unit, text));
    return answer(system, request, text.length);
  }),
  [Standard.clear]: withUnit((system, _, unit) => {
    keepTyped(system, unit, '');
    return 0;
  }),
  [Standard.flush]: (system) => abortAll(system, system.address('consoleReads')),
  [ConsoleCommand.askKeymap]: withUnit((system, request, unit) =>
    copyKeymap(system, unit + Unit.keymap, dataOf(system, request)),
  ),
  [ConsoleCommand.setKeymap]: withUnit((system, request, unit) =>
    copyKeymap(system, dataOf(system, request), unit + Unit.keymap),
  ),
  [ConsoleCommand.askDefaultKeymap]: (system, request) =>
    copyKeymap(system, defaultKeymap(system), dataOf(system, request)),
  [ConsoleCommand.setDefaultKeymap](system, request) {
    system.setLong(system.address('defaultKeymap'), dataOf(system, request));
    return 0;
  },
};

function open(system: System, request: number, kind: number): number {
  if ((kind | 0) === NO_WINDOW) return 0;
  const window = dataOf(system, request);
  const unit = window && allocVec(system, Unit.bytes, MemoryFlag.clear);
  if (unit === 0) return IoError.openFailed;
  system.setLong(request + Offset.io_Unit, unit);
  system.setLong(unit + Unit.window, window);
  system.setByte(unit + Unit.pen, 1);
  copyKeymap(system, defaultKeymap(system), unit + Unit.keymap);
  addTail(system, system.address('consoleUnits'), unit);
  addInputHandler(system, initInterrupt(system, system.address('windowKeyHandler'), 'host_console_input', 0));
  writeText(system, unit, '');
  return 0;
}

function close(system: System, request: number): void {
  const unit = unitOf(system, request);
  if (!units(system).includes(unit)) return;
  freeVec(system, remove(system, unit));
  if (!firstOf(system, system.address('consoleUnits')))
    removeInputHandler(system, system.address('windowKeyHandler'));
}

const consoles: Part = {
  calls: { ...directCalls, CDInputHandler: handleInput, RawKeyConvert: mapRawKey },
  commands,
  open,
  close,
  queues: ['consoleReads'],
  places: { consoleUnits: SizeOf.list, windowKeyHandler: SizeOf.interrupt, consoleText: LONGEST_PART },
  hooks: { console_input: { within: 'CDInputHandler', call: handleInput } },
  setUp: (system) => newList(system, system.address('consoleUnits')),
};

export const consoleDevice = device('console', { functions: 'CDInputHandler RawKeyConvert' }, consoles);
