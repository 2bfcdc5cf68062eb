import type { Size } from './operands.ts';

/** The low bits of the function code. The supervisor bit is the status register's. */
export enum Space {
  Data = 1,
  Program = 2,
}

export type BusSize = Size.Byte | Size.Word;

/** All that the processor knows of the world. A read or a write takes four cycles, or longer if the bus says so. */
export interface Bus {
  /** The next word of the instruction stream. */
  fetch(address: number): number;
  read(size: BusSize, address: number, space: Space): number;
  write(size: BusSize, address: number, value: number): void;
  /** A bus cycle that an odd address prevented. */
  abort(address: number, space: Space, writing: boolean): void;
  idle(cycles: number): void;
  /** The interrupt lines, as they are this many cycles from now, decide what follows this instruction. */
  sampleInterrupts(cycles: number): void;
  /** The next instruction must go through `step`: tracing, the interrupt mask or the run state may have changed. */
  alert(): void;
  /** Whether the instruction at this address may follow at once. Never after an alert. */
  mayGoOn(address: number): boolean;
  resetDevices(): void;
  /** A call (vector 0) or an exception at `site` has reached its routine. `level` is the stack pointer before it. */
  entered(vector: number, level: number, site: number): void;
  returned(fromException: boolean): void;
}

export let bus: Bus;

export function connect(to: Bus): void {
  bus = to;
}
