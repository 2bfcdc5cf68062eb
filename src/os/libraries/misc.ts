/** misc.resource: who has the serial and the parallel port, and their control lines. */
import type { LibraryCalls, System } from '../system.ts';
import { resource } from './declare.ts';

const UNITS = 4;
const userOf = (system: System, unit: number) => system.address('miscUsers') + 4 * (unit % UNITS);

const calls: LibraryCalls = {
  AllocMiscResource(system, { d0: unit, a1: name }) {
    const user = system.long(userOf(system, unit));
    if (user === 0) system.setLong(userOf(system, unit), name);
    return user;
  },
  FreeMiscResource: (system, { d0: unit }) => system.setLong(userOf(system, unit), 0),
};

export const misc = resource(
  'misc',
  { functions: 'AllocMiscResource FreeMiscResource' },
  { calls, places: { miscUsers: 4 * UNITS } },
);
