import { decodeAdf } from '../../../src/formats/disks/adf.ts';
import { createMachine } from '../../../src/host/core.ts';
import type { Machine } from '../../../src/machine/machine.ts';

interface Extras {
  slowKb?: number;
  extendedRom?: Uint8Array;
  adf?: Uint8Array;
}

/** A PAL A500 with 512 KiB of chip RAM, some frames after it was switched on. */
export function runRom(rom: Uint8Array, frames: number, { slowKb = 0, extendedRom, adf }: Extras): Machine {
  const machine = createMachine({ chipKb: 512, slowKb, fastKb: 0, ntsc: false, rom, extendedRom });
  if (adf) machine.drives.insert(0, decodeAdf(adf));
  if (machine.run({ untilFrame: frames }) === 'halted')
    throw new Error(`the CPU halted in frame ${machine.frame}`);
  return machine;
}
