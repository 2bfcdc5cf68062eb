import { createMachine } from '../../host/core.ts';
import type { MachineConfig } from '../../machine/config.ts';
import type { Machine } from '../../machine/machine.ts';

const twins = new WeakMap<MachineConfig, Machine>();

/** A second machine in the same state, to run ahead with. It is good until the next call. */
export function twinOf(machine: Machine): Machine {
  const twin = twins.get(machine.config) ?? createMachine(machine.config);
  twins.set(machine.config, twin);
  twin.restore(machine.snapshot());
  return twin;
}
