/** Between the CPU's cycles and other measures of emulated time. */
import type { Machine } from './machine.ts';

/** No frame is longer. */
export const frameCycles = ({ cyclesPerSecond, framesPerSecond }: Machine) =>
  Math.round(cyclesPerSecond / framesPerSecond);

export const toMs = ({ cyclesPerSecond }: Machine, cycles: number) => (cycles * 1000) / cyclesPerSecond;
