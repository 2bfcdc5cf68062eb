/** What the hooks say about a program's flood fills: the routine, where it starts, and the image that bounds it. */
import type { Dimensions } from '../../base/geometry.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Traps } from '../stops/traps.ts';
import { Contour } from './contour.ts';

export class Fills {
  contour?: Contour;
  /** The screen lays the contour over the picture. */
  overlay = false;
  /** A table of points: a word for x and one for y. */
  starts?: { readonly address: number; readonly count: number };
  /** Where `break fill` stops. */
  routine?: { readonly address: number; readonly remove: () => void };

  constructor(
    private readonly machine: Machine,
    private readonly traps: Traps,
  ) {}

  /** Arriving there starts the contour's record of reads afresh. */
  setRoutine(address: number): void {
    this.routine?.remove();
    this.routine = { address, remove: this.traps.add(address, () => void this.contour?.beginFill()) };
  }

  setContour(address: number, { width, height }: Dimensions): void {
    this.watchContour(false);
    this.contour = new Contour(this.machine, address, width, height);
    this.watchContour(true);
  }

  forget(): void {
    this.routine?.remove();
    this.watchContour(false);
    this.routine = this.starts = this.contour = undefined;
  }

  private watchContour(on: boolean): void {
    if (this.contour) this.machine.setWatch(this.contour.address, this.contour.length, on);
  }
}
