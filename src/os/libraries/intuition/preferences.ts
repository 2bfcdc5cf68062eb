/** The preferences, and the time that two clicks may be apart. */
import { structure } from '../../fields.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { setColours } from '../graphics/colours.ts';
import { bytesOfWords } from '../graphics/copper-lists.ts';
import { DEFAULT_COLOURS } from '../graphics/viewports.ts';
import { STANDARD_CORNER } from '../graphics/views.ts';
import { MICROSECONDS } from '../timer/clock.ts';
import { ARROW } from './display.ts';
import { currentTime } from './messages.ts';
import { defaultScreen } from './screens.ts';

// prettier-ignore
const Preferences = structure(232, {
  byte: { FontHeight: 0 },
  long: { KeyRptMicros: 8, KeyRptDelayMicros: 16, DoubleClickSeconds: 20, DoubleClickMicros: 24 },
  word: { PointerTicks: 108, ViewInitX: 120, ViewInitY: 122 },
  inner: { PointerRows: 32, PointerColours: 102, Colours: 110 },
});

const preferencesAt = (system: System, place: 'preferences' | 'usualPreferences') =>
  Preferences(system, system.address(place));

function setUp(system: System): void {
  const usual = preferencesAt(system, 'usualPreferences');
  usual.set({
    FontHeight: 8,
    KeyRptMicros: 60_000,
    KeyRptDelayMicros: 600_000,
    DoubleClickSeconds: 1,
    DoubleClickMicros: 500_000,
  });
  usual.set({ PointerTicks: 1, ViewInitX: STANDARD_CORNER.DxOffset, ViewInitY: STANDARD_CORNER.DyOffset });
  system.setBytes(usual.PointerRows, bytesOfWords(ARROW));
  system.setBytes(usual.PointerColours, bytesOfWords(DEFAULT_COLOURS.slice(17, 20)));
  system.setBytes(usual.Colours, bytesOfWords(DEFAULT_COLOURS.slice(0, 4)));
  system.setBytes(system.address('preferences'), system.bytes(usual.address, Preferences.size));
}

const copy = (system: System, from: number, to: number, length: number) =>
  system.setBytes(to, system.bytes(from, Math.min(length & 0xffff, Preferences.size)));

const getting =
  (place: 'preferences' | 'usualPreferences'): LibraryCall =>
  (system, { a0, d0 }) => {
    copy(system, system.address(place), a0, d0);
    return a0;
  };

export const preferences: Part = {
  places: { preferences: Preferences.size, usualPreferences: Preferences.size },
  setUp,
  calls: {
    GetPrefs: getting('preferences'),
    GetDefPrefs: getting('usualPreferences'),
    SetPrefs(system, { a0, d0 }) {
      const { address, Colours } = preferencesAt(system, 'preferences');
      copy(system, a0, address, d0);
      setColours(
        system,
        defaultScreen(system).ViewPort,
        0,
        [0, 1, 2, 3].map((pen) => system.word(Colours + 2 * pen)),
      );
      return a0;
    },
    DoubleClick(system, { d0, d1, d2, d3 }) {
      const { DoubleClickSeconds, DoubleClickMicros } = preferencesAt(system, 'preferences');
      return Number((d2 - d0 - DoubleClickSeconds) * MICROSECONDS + d3 - d1 <= DoubleClickMicros);
    },
    CurrentTime(system, { a0, a1 }) {
      const { Seconds, Micros } = currentTime(system);
      system.setLong(a0, Seconds);
      system.setLong(a1, Micros);
    },
  },
};
