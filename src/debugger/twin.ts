import type { Machine } from '../machine/machine.ts';
import { createMachine } from './core.ts';

const twins = new WeakMap<Machine, Machine>();

/** A second machine in the same state, to run ahead with. It is good until the next call. */
export function twinOf(machine: Machine): Machine {
  const twin = twins.get(machine) ?? createMachine(machine.config);
  twins.set(machine, twin);
  twin.restore(machine.snapshot());
  return twin;
}
