/** The 68000 alone, on 16 MiB of RAM that logs every bus cycle. Like the machine, it can run as it is or compiled. */
import { scratch } from '../../src/core/declare.ts';
import { connect, Space } from '../../src/cpu/bus.ts';
import { raiseAddressError } from '../../src/cpu/exceptions.ts';
import { Size } from '../../src/cpu/operands.ts';
import { step } from '../../src/cpu/processor.ts';
import { cpu } from '../../src/cpu/state.ts';

export { cpu, registers, setStatusRegister, statusRegister } from '../../src/cpu/state.ts';

export const memory = scratch(new Uint16Array(0x800000));
export const counters = scratch({ cycles: 0, logged: 0 });
/** Six cells a bus cycle: start time, kind (numbered as in the vectors), function code, address, size, data. */
export const log = scratch(new Int32Array(6 * 64));

function record(kind: number, space: Space, address: number, size: Size, data: number): number {
  'out of line';
  const at = 6 * (counters.logged & 63);
  log[at] = counters.cycles;
  log[at + 1] = kind;
  log[at + 2] = space | (cpu.supervisor ? 4 : 0);
  log[at + 3] = address & 0xffffff;
  log[at + 4] = size;
  log[at + 5] = data;
  counters.logged++;
  counters.cycles += 4;
  return data;
}

const shiftOf = (size: Size, address: number) => (size === Size.Byte && !(address & 1) ? 8 : 0);
const maskOf = (size: Size) => (size === Size.Byte ? 0xff : 0xffff);

function read(size: Size, address: number, space: Space): number {
  'out of line';
  const word = memory[(address & 0xffffff) >> 1];
  return record(2, space, address, size, (word >> shiftOf(size, address)) & maskOf(size));
}

function write(size: Size, address: number, value: number): void {
  'out of line';
  const index = (address & 0xffffff) >> 1;
  const shift = shiftOf(size, address);
  const data = record(1, Space.Data, address, size, value & maskOf(size));
  memory[index] = (memory[index] & ~(maskOf(size) << shift)) | (data << shift);
}

const ignore = () => {};

connect({
  fetch: (address) => read(Size.Word, address, Space.Program),
  read,
  write,
  abort: (address, space, writing) => {
    record(writing ? 5 : 4, space, address, Size.Word, 0);
  },
  idle: (cycles) => {
    counters.cycles += cycles;
  },
  sampleInterrupts: ignore,
  alert: ignore,
  entered: ignore,
  returned: ignore,
  mayGoOn: () => false,
  resetDevices: ignore,
});

export function stepOnce(interruptLevel: number): void {
  try {
    step(interruptLevel);
  } catch {
    raiseAddressError();
  }
}
