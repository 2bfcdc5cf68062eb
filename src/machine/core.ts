/** All that runs in emulated time, and the part of it that `Machine` may touch. The build compiles this module. */
import { beginLine, catchUp } from '../chipset/agnus.ts';
import { cias, updateCia } from '../chipset/cia.ts';
import { latchCustom } from '../chipset/custom.ts';
import { deliverDelayed, LONGEST_DELAY } from '../chipset/delays.ts';
import { connect, type BusSize } from '../cpu/bus.ts';
import { resetProcessor } from '../cpu/processor.ts';
import { beginField } from '../video/denise.ts';
import { cpuBus } from './cpu-bus.ts';
import { resetDevices, writeDevice } from './devices.ts';
import { regions } from './memory-map.ts';
import { bankOf, isMemory } from './regions.ts';

export { beam } from '../chipset/beam.ts';
export { ciaTimers } from '../chipset/cia.ts';
export { peekCustom } from '../chipset/custom.ts';
export { bytes, dma } from '../chipset/dma.ts';
export { gamePorts } from '../chipset/game-ports.ts';
export { time } from '../chipset/scheduler.ts';
export { sent, sentBytes } from '../chipset/serial.ts';
export { lastException } from '../cpu/exceptions.ts';
export { cpu, registers, setStatusRegister, statusRegister } from '../cpu/state.ts';
export { colourRegisters, colours, fields, hiresRows, raster } from '../video/raster.ts';
export { sprites } from '../video/sprites.ts';
export { peekWord } from './devices.ts';
export { expansion } from './expansion.ts';
export { fitted, regions, remap, watchedBanks } from './memory-map.ts';
export { limit, run } from './run.ts';
export { breakpoints, hits, watchedBytes, watching } from './watches.ts';

connect(cpuBus);

export function powerOn(): void {
  beginField();
  beginLine();
}

/** What the debugger does takes no time, so it cannot wait for writes to arrive. */
const settle = () => deliverDelayed(latchCustom, LONGEST_DELAY);

export function reset(): void {
  resetDevices();
  settle();
  resetProcessor();
  catchUp();
}

export function poke(size: BusSize, address: number, value: number): void {
  writeDevice(size, address, value);
  if (!isMemory(regions[bankOf(address)])) settle();
}

export function updateCias(): void {
  for (const cia of cias) updateCia(cia);
}
