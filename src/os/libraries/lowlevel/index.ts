/** lowlevel.library: the joystick, the keys and timers, for games. Each kind of interrupt can have one user. */
import { signedByte } from '../../../base/numbers.ts';
import { Offset, SizeOf } from '../../structures.ts';
import type { LibraryCalls, Part, System } from '../../system.ts';
import { IcrBit, ownerOf, setIcrVector } from '../cia.ts';
import { library } from '../declare.ts';
import { startServer, stopServer } from '../exec/frame-servers.ts';
import { FIRST_QUALIFIER_KEY, Qualifier } from '../input/events.ts';
import { keyQualifier, stopInput } from '../input/index.ts';
import { buttonsOf, countersOf, stickDirection } from '../input/ports.ts';
import { isKeyDown, LAST_KEY } from '../keyboard/index.ts';
import { CYCLES_IN_A_TICK, toCycles } from '../timer/clock.ts';
import { tagItems } from '../utility/tags.ts';

const JoyPort = {
  mouse: 2 << 28,
  joystick: 3 << 28,
  blue: 1 << 23,
  red: 1 << 22,
  up: 8,
  down: 4,
  left: 2,
  right: 1,
};
const Tag = {
  takeOver: 0x80c0_0000,
  stopInput: 0x80c0_0003,
  addCreateKeys: 0x80c0_0004,
  type: 0x80c0_0101,
  reinitialize: 0x80c0_0102,
};
const PortType = { automatic: 0, mouse: 2 };
const NO_KEY = 0xff;
const KEY_QUERY_BYTES = 4;
const ENGLISH = 2;
const CiaB = { timerALow: 0xbfd400, timerAHigh: 0xbfd500, controlA: 0xbfde00 };
const TimerControl = { start: 0x01, oneShot: 0x08, load: 0x10 };
const MOST_TICKS = 0xffff;

/** Unless the program says otherwise, the mouse is in port 0 and a joystick in port 1. */
function readJoyPort(system: System, port: number): number {
  if (port > 1) return 0;
  const type = system.byte(system.address('joyPortTypes') + port);
  const held = buttonsOf(system, port);
  const buttons =
    (held & Qualifier.leftButton ? JoyPort.red : 0) | (held & (Qualifier.leftButton >> 1) ? JoyPort.blue : 0);
  const counters = countersOf(system, port);
  if (type === PortType.mouse || (type === PortType.automatic && port === 0))
    return JoyPort.mouse | buttons | counters;
  const { x, y } = stickDirection(counters);
  return (
    JoyPort.joystick |
    buttons |
    [JoyPort.left, 0, JoyPort.right][x + 1] |
    [JoyPort.up, 0, JoyPort.down][y + 1]
  );
}

/** Returns the place as the program's handle, or 0 if it is taken. */
function claim(system: System, place: string, routine: number, data: number): number {
  const interrupt = system.address(place);
  if (system.long(interrupt + Offset.is_Code) !== 0) return 0;
  system.setLongs(interrupt, [Offset.is_Data, data], [Offset.is_Code, routine]);
  return interrupt;
}

const release = (system: System, place: string) => system.setLong(system.address(place) + Offset.is_Code, 0);

const calls: LibraryCalls = {
  ReadJoyPort: (system, { d0 }) => readJoyPort(system, d0),
  SetJoyPortAttrsA(system, { d0: port, a1 }) {
    for (const { tag, data: value } of tagItems(system, a1)) {
      if (port > 1 || (tag !== Tag.type && tag !== Tag.reinitialize)) continue;
      system.setByte(system.address('joyPortTypes') + port, tag === Tag.type ? value : PortType.automatic);
    }
    return Number(port <= 1);
  },
  GetLanguageSelection: () => ENGLISH,
  GetKey(system) {
    const key = Array.from({ length: FIRST_QUALIFIER_KEY }, (_, code) => code).find((code) =>
      isKeyDown(system, code),
    );
    return (keyQualifier(system) << 16) | (key ?? NO_KEY);
  },
  QueryKeys(system, { a0: queries, d1: count }) {
    for (let index = 0; index < count % 256; index++) {
      const query = queries + index * KEY_QUERY_BYTES;
      const key = system.word(query);
      system.setWord(query + 2, Number(key <= LAST_KEY && isKeyDown(system, key)));
    }
  },
  AddKBInt: (system, { a0, a1 }) => claim(system, 'keyListener', a0, a1),
  RemKBInt: (system, { a1 }) => a1 && release(system, 'keyListener'),
  AddVBlankInt(system, { a0, a1 }) {
    const handle = claim(system, 'lowlevelFrame', a0, a1);
    if (handle)
      startServer(system, system.address('lowlevelServer'), 'lowlevel_server', handle + Offset.is_Data);
    return handle;
  },
  RemVBlankInt(system, { a1 }) {
    if (a1 === 0) return;
    stopServer(system, system.address('lowlevelServer'));
    release(system, 'lowlevelFrame');
  },
  AddTimerInt(system, { a0, a1 }) {
    const handle = ownerOf(system, system.base('ciab'), IcrBit.timerA)
      ? 0
      : claim(system, 'lowlevelTimer', a0, a1);
    if (handle) setIcrVector(system, system.base('ciab'), IcrBit.timerA, handle);
    return handle;
  },
  RemTimerInt(system, { a1 }) {
    if (a1 === 0) return;
    system.setByte(CiaB.controlA, 0);
    setIcrVector(system, system.base('ciab'), IcrBit.timerA, 0);
    release(system, 'lowlevelTimer');
  },
  StopTimerInt: (system) => system.setByte(CiaB.controlA, 0),
  StartTimerInt(system, { d0: time, d1: isContinuous }) {
    const ticks = Math.min(Math.round(toCycles(system, time) / CYCLES_IN_A_TICK), MOST_TICKS);
    system.setByte(CiaB.timerALow, ticks);
    system.setByte(CiaB.timerAHigh, ticks >> 8);
    system.setByte(
      CiaB.controlA,
      TimerControl.start | TimerControl.load | (isContinuous % 2 ** 16 ? 0 : TimerControl.oneShot),
    );
  },
  /** In seconds, with 16 bits of fraction. */
  ElapsedTime(system, { a0: context }) {
    const now = Math.floor(system.machine.cycle / CYCLES_IN_A_TICK);
    const ticks = now - system.quad(context);
    system.setQuad(context, now);
    return Math.floor((ticks * CYCLES_IN_A_TICK * 2 ** 16) / system.machine.cyclesPerSecond) % 2 ** 32;
  },
  /** Returns the first tag that is not served. There are no requesters to suppress, and no CD. */
  SystemControlA(system, { a1 }) {
    for (const { tag, data: value } of tagItems(system, a1)) {
      const nesting = system.exec + Offset.TDNestCnt;
      if (tag === Tag.takeOver)
        system.setByte(nesting, Math.max(-1, signedByte(system.byte(nesting)) + (value ? 1 : -1)));
      if (tag === Tag.stopInput) stopInput(system, value !== 0);
      if (tag === Tag.addCreateKeys)
        return system.refuse('key codes for the joystick, from lowlevel.library') || tag;
    }
    return 0;
  },
};

const places: Part['places'] = {
  joyPortTypes: 2,
  lowlevelFrame: SizeOf.interrupt,
  lowlevelServer: SizeOf.interrupt,
  lowlevelTimer: SizeOf.interrupt,
};

const functions = `
  ReadJoyPort GetLanguageSelection - GetKey QueryKeys AddKBInt RemKBInt SystemControlA AddTimerInt RemTimerInt
  StopTimerInt StartTimerInt ElapsedTime AddVBlankInt RemVBlankInt - - SetJoyPortAttrsA`;

export const lowlevel = library('lowlevel', { functions }, { calls, places });
