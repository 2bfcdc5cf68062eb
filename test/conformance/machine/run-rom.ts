import { createMachine } from '../../../src/debugger/core.ts';
import type { Machine } from '../../../src/machine/machine.ts';

/** A PAL A500 with 512 KiB of chip RAM, some frames after it was switched on. */
export function runRom(rom: Uint8Array, frames: number, slowKb = 0): Machine {
  const machine = createMachine({ chipKb: 512, slowKb, fastKb: 0, ntsc: false, rom });
  if (machine.run({ untilFrame: frames }) === 'halted')
    throw new Error(`the CPU halted in frame ${machine.frame}`);
  return machine;
}
