/** Clocks as text, for the `clocks` command and the Clocks pane alike. */
import type { CiaTimer } from '../../machine/chip-state.ts';
import type { Clocks } from './clocks.ts';

/** The time that half a cell of a strip stands for, unless it is zoomed. */
export const HALF_CELL_MS = 25;

/** By whether a cell's left and right halves hold a tick. */
const CELLS = ['·', '▐', '▌', '█'];
const MIN_LABEL_GAP = 8;
const LABEL_STEPS_MS = [100, 200, 500, 1000, 2000, 5000];

/** A strip for each clock, with now at the right. */
export function strips(clocks: Clocks, width: number, halfCellMs = HALF_CELL_MS): string[] {
  const cell = (ticked: boolean[], x: number) => CELLS[2 * Number(ticked[2 * x]) + Number(ticked[2 * x + 1])];
  return clocks
    .timelines(2 * width, halfCellMs)
    .map((ticked) => Array.from({ length: width }, (_, x) => cell(ticked, x)).join(''));
}

/** The line below the strips. Each label ends at its time. */
export function axis(width: number, halfCellMs = HALF_CELL_MS): string {
  const cellMs = 2 * halfCellMs;
  const step = LABEL_STEPS_MS.find((ms) => ms >= MIN_LABEL_GAP * cellMs) ?? Infinity;
  let line = 'now╯';
  for (let ms = step; ms < width * cellMs; ms += step) {
    const longer = `-${ms / 1000}s╯${line.padStart(Math.round(ms / cellMs))}`;
    if (longer.length <= width) line = longer;
  }
  return line.padStart(width);
}

/** Such as `A.TA 1234/65535`, its counter and its latch. */
export function describeTimer({ name, counter, latch, running }: CiaTimer): string {
  return `${name} ${String(counter).padStart(5)}${running ? `/${latch}` : ' off'}`;
}
