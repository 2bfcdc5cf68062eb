/** What the slave and the options have said, where every call finds it: in the system's RAM. */
import { TEXT_BYTES } from '../../layout.ts';
import type { Part, System } from '../../system.ts';

export const settings: Part = {
  places: {
    slaveFlags: 2,
    slaveQuitKey: 1,
    slaveDataFolders: TEXT_BYTES,
    slaveCustom: TEXT_BYTES,
    slaveCustoms: 5 * 4,
    slaveButtonWait: 4,
    slaveIoErr: 4,
  },
};

export const hasFlag = (system: System, flag: number) =>
  (system.word(system.address('slaveFlags')) & flag) !== 0;

/** CUSTOM1 has the index 0. */
export const customValue = (system: System, index: number) =>
  system.long(system.address('slaveCustoms') + 4 * index);

export const buttonWait = (system: System) => system.long(system.address('slaveButtonWait'));

/** The cycles that a 68000 takes for a byte. Files come as fast as WHDLoad copies those that it has preloaded. */
const cyclesPerByte = { copying: 4, crc: 40, unpacking: 60 };
/** So that the largest load stays within what one call may cost. */
const LONGEST_CYCLES = 10_000_000;

export function takeTime(system: System, work: keyof typeof cyclesPerByte, bytes: number): void {
  system.charge(Math.min(LONGEST_CYCLES, cyclesPerByte[work] * bytes));
}
