import type { Machine, MachineConfig } from '../machine/machine.ts';

export function createMachine(config: MachineConfig): Machine {
  throw new Error(`The core is not built yet (${config.chipKb} KiB chip RAM).`);
}
