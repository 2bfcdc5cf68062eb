/** What a slave can ask about the machine and the options, and what it can tell the user. */
import { CallError } from '../../call-error.ts';
import { Offset } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { needless } from '../declare.ts';
import { format } from '../exec/format.ts';
import { characterOf } from '../keymap/american.ts';
import { tagItems } from '../utility/tags.ts';
import { buttonWait, customValue } from './settings.ts';

const FIRST_TAG = 0x88000000;
/** By their numbers, as they are named after `WHDLTAG_`. */
const TAGS = `
  ATTNFLAGS ECLOCKFREQ MONITOR - - - BUTTONWAIT CUSTOM1 CUSTOM2 CUSTOM3 CUSTOM4 CUSTOM5 CBSWITCH CHIPREVBITS IOERR -
  CBAF VERSION REVISION BUILD TIME BPLCON0 KEYTRANS CHKBLTWAIT CHKBLTSIZE CHKBLTHOG CHKCOLBST LANG DBGADR DBGSEG
  CHKCOPCON - CUST_DISABLE CUST_READ CUST_WRITE CUST_STROBE - - - -`
  .trim()
  .split(/\s+/);

const WHDLOAD_VERSION = 19;
const MonitorId = { ntsc: 0x11000, pal: 0x21000 };
const COLOUR_BURST = 0x0200;
const AMERICAN = 1;
const KEYS = 128;
const Time = { year: 12, size: 18 };

/** The machine is switched on at the first moment of 1978. */
function startTime(system: System): number {
  const time = system.address('slaveTime');
  system.setBytes(time + Time.year, Uint8Array.of(78, 1, 1));
  return time;
}

/** Each key's character: plain, with Shift, with Alt, and with both. */
function keyTables(system: System): number {
  const tables = system.address('slaveKeyTables');
  system.setBytes(
    tables,
    Uint8Array.from({ length: 4 * KEYS }, (_, index) => characterOf(index % KEYS, Math.floor(index / KEYS))),
  );
  return tables;
}

/** The other tags set up checks and call-backs for events that never happen here. */
const answers: Partial<Record<string, (system: System) => number>> = {
  ATTNFLAGS: () => 0,
  ECLOCKFREQ: ({ machine }) => machine.cyclesPerSecond / 10,
  MONITOR: ({ machine }) => (machine.config.ntsc ? MonitorId.ntsc : MonitorId.pal),
  BUTTONWAIT: buttonWait,
  ...Object.fromEntries(
    [1, 2, 3, 4, 5].map((n) => [`CUSTOM${n}`, (system: System) => customValue(system, n - 1)]),
  ),
  CHIPREVBITS: (system) => system.byte(system.base('graphics') + Offset.gb_ChipRevBits0),
  IOERR: (system) => system.long(system.address('slaveIoErr')),
  VERSION: () => WHDLOAD_VERSION,
  REVISION: () => 0,
  BUILD: () => 0,
  TIME: startTime,
  BPLCON0: () => COLOUR_BURST,
  KEYTRANS: keyTables,
  LANG: () => AMERICAN,
};

const control: LibraryCall = (system, { a0 }) => {
  for (const { address, tag } of tagItems(system, a0)) {
    if (tag < FIRST_TAG || tag >= FIRST_TAG + TAGS.length) return 0;
    const answer = answers[TAGS[tag - FIRST_TAG]];
    if (answer) system.setLong(address + 4, answer(system));
  }
  return -1;
};

/** There are no caches, so a call only remembers the bits that it is given, and returns those that it had. */
const remembering =
  (place: string): LibraryCall =>
  (system, { d0: bits, d1: mask }) => {
    const old = system.long(system.address(place));
    system.setLong(system.address(place), (old & ~mask) | (bits & mask));
    return old;
  };

export const controlling: Part = {
  places: { slaveTime: Time.size, slaveCacr: 4, slaveCpu: 4, slaveKeyTables: 4 * KEYS },
  calls: {
    ...needless(
      'FlushCache',
      'ProtectRead',
      'ProtectReadWrite',
      'ProtectWrite',
      'ProtectRemove',
      'ProtectSMC',
    ),
    SetCACR: remembering('slaveCacr'),
    SetCPU: remembering('slaveCpu'),
    Control: control,
    GetCustom(system, { d0: room, a0: buffer }) {
      const text = system.text(system.address('slaveCustom'));
      if (room > 0) system.setText(buffer, text, room);
      return text.length < room ? -1 : 0;
    },
    VSNPrintF(system, { d0: room, a0: buffer, a1, a2 }) {
      const { text } = format(system, a1, a2);
      if (room > 0) system.setText(buffer, text, room);
      system.machine.setRegister('a0', buffer + Math.max(0, Math.min(text.length, room - 1)));
      return text.length;
    },
    Log(system, { a0, a7 }) {
      system.host.print(Buffer.from(`${format(system, a0, a7 + 4).text}\n`, 'latin1'));
    },
    Install() {
      throw new CallError('is private to WHDLoad');
    },
  },
};
