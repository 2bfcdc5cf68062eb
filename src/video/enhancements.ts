/** What the ECS Denise does to colours. It goes over what has been painted, so that the original Denise pays nothing. */
import { state } from '../core/declare.ts';
import { Bplcon0, Bplcon2, Bplcon3, Register } from '../signals/registers.ts';
import { colourOf, playfield } from './playfield.ts';
import { colourRegisters, colours, raster, row } from './raster.ts';
import { shifter } from './shifter.ts';

export const enhancements = state('denise.enhancements', {
  isEnabled: false,
  wantsBlankBorder: false,
  killsHalfBrite: false,
  /** Whether `retouch` has anything to do. */
  areInUse: false,
});

const blanksBorder = () => enhancements.isEnabled && enhancements.wantsBlankBorder;

export function setEnhancements(register: number, value: number): void {
  'out of line';
  if (register === Register.BPLCON0) enhancements.isEnabled = (value & Bplcon0.ECSENA) !== 0;
  if (register === Register.BPLCON2) enhancements.killsHalfBrite = (value & Bplcon2.KILLEHB) !== 0;
  if (register === Register.BPLCON3) enhancements.wantsBlankBorder = (value & Bplcon3.BRDRBLNK) !== 0;
  enhancements.areInUse = blanksBorder() || enhancements.killsHalfBrite;
}

const cellAt = (x: number) => (raster.rowStart + (x >> row.shift)) | 0;

/** Inside the window, the border goes on until the row's first word of planes. */
export function retouch(from: number, to: number, inWindow: boolean): void {
  'out of line';
  if (enhancements.killsHalfBrite && inWindow && !playfield.ham) {
    for (let cell = cellAt(from); cell < cellAt(to); cell++) {
      colourRegisters[cell] &= 31;
      colours[cell] = colourOf(colourRegisters[cell]);
    }
  }
  if (!blanksBorder()) return;
  const end = cellAt(inWindow ? Math.min(to, shifter.firstWordX) : to);
  for (let cell = cellAt(from); cell < end; cell++) colours[cell] = 0;
}
