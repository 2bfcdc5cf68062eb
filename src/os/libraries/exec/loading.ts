/** Libraries and devices from files on the program's disk. */
import { fromBptr, Offset } from '../../structures.ts';
import type { Part, System } from '../../system.ts';
import { loadSeg, unLoadSeg } from '../dos/segments.ts';
import { openDeviceInMemory } from './devices.ts';
import { openLibraryInMemory } from './libraries.ts';
import { findName, remove } from './lists.ts';
import { builtIn, withoutFolder } from './modules.ts';

const RTC_MATCHWORD = 0x4afc;

function residentIn(system: System, segments: number): number {
  for (let link = fromBptr(segments); link !== 0; link = fromBptr(system.long(link))) {
    const end = link - 4 + system.long(link - 4);
    for (let at = link + 4; at < end; at += 2) {
      if (system.word(at) === RTC_MATCHWORD && system.long(at + Offset.rt_MatchTag) === at) return at;
    }
  }
  return 0;
}

/**
 * Unless it is in exec's `list`, looks for a library or a device in the assign or folder `home`, and beside the program.
 * If it is there, the ROM starts it and goes on to the label `then`, with the registers as they are.
 */
function loadIfMissing(system: System, list: number, home: string, name: string, then: string): boolean {
  if (!system.has('start_loaded') || withoutFolder(name) === '') return false;
  const present = findName(system, system.exec + list, withoutFolder(name));
  if (present && !builtIn(system, present)?.parts.some(({ isLastResort }) => isLastResort)) return false;
  const folders = name.includes(':')
    ? ['']
    : [`${home}:`, `:${home}/`, '', `${home}/`, 'progdir:', `progdir:${home}/`];
  const segments = folders.reduce((found, folder) => found || loadSeg(system, folder + name), 0);
  const resident = residentIn(system, segments);
  if (resident === 0) {
    unLoadSeg(system, segments);
    return false;
  }
  if (present) remove(system, present);
  system.continueAt(then);
  system.push(resident);
  system.finishAt(system.address('start_loaded'), segments);
  return true;
}

function openLibrary(system: System, name: string, version: number): number {
  system.setByte(system.address('privilegeSettled'), 1);
  const isLoading = loadIfMissing(system, Offset.LibList, 'libs', name, 'host_open_loaded_library');
  return isLoading ? version : openLibraryInMemory(system, name, version);
}

export const loading: Part = {
  hooks: {
    open_loaded_library: {
      within: 'OpenLibrary',
      call: (system, { a1, d0 }) => openLibraryInMemory(system, system.text(a1), d0),
    },
    open_loaded_device: { within: 'OpenDevice', call: openDeviceInMemory },
  },
  calls: {
    OpenLibrary: (system, { a1, d0 }) => openLibrary(system, system.text(a1), d0),
    OldOpenLibrary: (system, { a1 }) => openLibrary(system, system.text(a1), 0),
    OpenDevice(system, registers) {
      const name = system.text(registers.a0);
      const isLoading = loadIfMissing(system, Offset.DeviceList, 'devs', name, 'host_open_loaded_device');
      return isLoading ? undefined : openDeviceInMemory(system, registers);
    },
  },
};
