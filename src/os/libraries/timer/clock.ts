/** The system's time. It comes from the machine's count of cycles, and starts at 0, which is 1 January 1978. */
import type { Part, System } from '../../system.ts';

export const MICROSECONDS = 1_000_000;
export const CYCLES_IN_A_TICK = 10;

/** In microseconds, as all times here. */
export const timeval = (system: System, address: number) =>
  system.long(address) * MICROSECONDS + system.long(address + 4);

export function setTimeval(system: System, address: number, time: number): void {
  const seconds = Math.floor(time / MICROSECONDS);
  system.setLongs(address, [0, seconds], [4, time - seconds * MICROSECONDS]);
}

export const toCycles = ({ machine }: System, time: number) =>
  Math.ceil((time / MICROSECONDS) * machine.cyclesPerSecond);

export function systemTime(system: System): number {
  const { cycle, cyclesPerSecond } = system.machine;
  const passed = (cycle - system.quad(system.address('clockSetAt'))) / cyclesPerSecond;
  return timeval(system, system.address('clockSetTo')) + Math.floor(passed * MICROSECONDS);
}

export function setSystemTime(system: System, time: number): void {
  system.setQuad(system.address('clockSetAt'), system.machine.cycle);
  setTimeval(system, system.address('clockSetTo'), time);
}

export const clock: Part = {
  places: { clockSetAt: 8, clockSetTo: 8 },
  setUp: (system) => setSystemTime(system, 0),
};
