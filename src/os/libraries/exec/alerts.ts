/** Alert, with which a program gives up. Kickstart would show its number as a Guru Meditation. */
import { hex } from '../../../base/numbers.ts';
import { CallError } from '../../call-error.ts';
import type { Part } from '../../system.ts';

/** By the number's second byte. */
const troubles: Partial<Record<number, string>> = {
  1: 'has run out of memory',
  2: 'could not make a library',
  3: 'could not open a library',
  4: 'could not open a device',
  5: 'could not open a resource',
  6: 'had an error from a device',
  7: 'has run out of signals',
  8: 'was given a bad parameter',
};

/** The start-up code of C programs gives the part that it lacks as the number. */
const needs: Partial<Record<number, string>> = {
  0x68020: 'needs a 68020',
  0x68881: 'needs an FPU',
};

export const alerts: Part = {
  calls: {
    Alert(system, { d7: number }) {
      const trouble = needs[number] ?? troubles[(number >> 16) & 0xff] ?? 'gives up';
      const hint = system.refusal && ` (it had asked in vain for ${system.refusal})`;
      throw new CallError(`was called with ${hex(number, 8)}: the program ${trouble}${hint}`);
    },
  },
};
