/** The end of a game, and its reason in words. */
import { hex } from '../../../base/numbers.ts';
import { CallError } from '../../call-error.ts';
import { textOfError } from '../../files/errors.ts';
import { printable } from '../../files/paths.ts';
import { TEXT_BYTES } from '../../layout.ts';
import type { Part, System } from '../../system.ts';

const ALL_IS_WELL = -1;

export const needsKickstart = (name: string) =>
  `needs the Kickstart image kick${printable(name).replace(/^kick/i, '')}, and slaves that boot a Kickstart are not served`;

function reasonInWords(system: System, reason: number, first: number, second: number): string {
  const text = (address: number) => printable(system.text(address, TEXT_BYTES).replaceAll('\n', ' '));
  const words: Partial<Record<number, () => string>> = {
    1: () => `it could not read ${text(second)}: ${textOfError(first)}`,
    2: () => `it could not write ${text(second)}: ${textOfError(first)}`,
    5: () => `it stopped to be debugged, at ${hex(first)}`,
    6: () => `it could not list ${text(second)}: ${textOfError(first)}`,
    7: () => `it could not read Disk.${second}: ${textOfError(first)}`,
    8: () => `it could not read a floppy disk: trackdisk error ${first}`,
    9: () => "the game's files are damaged, or of a version that it does not know",
    10: () => `its own ${text(first)} lacks function ${second | 0}`,
    11: () => 'the game needs a 68020',
    12: () => 'the game needs the AGA chips',
    13: () => 'the game needs an NTSC machine (use --ntsc)',
    14: () => 'the game needs a PAL machine (leave out --ntsc)',
    15: () => 'it wants a registered WHDLoad',
    27: () => `it could not delete ${text(second)}: ${textOfError(first)}`,
    43: () => text(first),
  };
  return words[reason]?.() ?? `reason ${reason}`;
}

export const aborting: Part = {
  calls: {
    /** A slave jumps here, with the reason and two details on the stack. */
    Abort(system, { a7 }) {
      const [reason, first, second] = [0, 4, 8].map((offset) => system.long(a7 + offset));
      if ((reason | 0) !== ALL_IS_WELL)
        throw new CallError(
          `says that the slave gave up: ${reasonInWords(system, reason | 0, first, second)}`,
        );
      system.continueAt('slave_quits');
    },
    LoadKick(system, { a0 }) {
      throw new CallError(needsKickstart(system.text(a0, TEXT_BYTES)));
    },
  },
};
