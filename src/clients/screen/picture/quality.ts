// What a thin link gives up of a moving picture.
import { toRgb24 } from '../../../formats/pictures/blocks.ts';
import { toRgb12 } from '../rgb.ts';
import type { TwoColours } from './two-colours.ts';

/** How far a channel may be from the picture's. A step of the Amiga's is 17. */
const tolerances = [0, 8, 20, 36, 56];
const SLOW_MS = 200;
const BRISK_MS = 70;
/** So that a picture which is only just affordable does not flicker between two grades. */
const HOLD_MS = 500;

export function isNear(a: number, b: number, tolerance: number): boolean {
  return (
    Math.abs((a >> 16) - (b >> 16)) <= tolerance &&
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)) <= tolerance &&
    Math.abs((a & 255) - (b & 255)) <= tolerance
  );
}

const nearestAmigaColour = (rgb: number) => toRgb24(toRgb12(rgb));

/** Makes a cell cheaper to send: the same as the one before, or else of fewer colours. It then becomes the one before. */
export function coarsen(cell: TwoColours, before: TwoColours, tolerance: number): void {
  const repeats =
    cell.mask === before.mask &&
    isNear(cell.ink, before.ink, tolerance) &&
    isNear(cell.paper, before.paper, tolerance);
  if (!repeats) {
    before.mask = cell.mask;
    before.ink = nearestAmigaColour(cell.ink);
    before.paper = isNear(before.ink, cell.paper, tolerance) ? before.ink : nearestAmigaColour(cell.paper);
  }
  cell.ink = before.ink;
  cell.paper = before.paper;
}

/** Trades a moving picture's colours for its rate, by how long the link takes to carry one. */
export class Quality {
  private grade = 0;
  private behindSince?: number;
  private lastStrained = 0;

  get tolerance(): number {
    return tolerances[this.grade];
  }

  /** Time spent paused says nothing of the link. */
  rest(): void {
    this.behindSince = undefined;
  }

  /** To be told at each chance to paint whether the terminal has caught up with the picture. */
  observe(caughtUp: boolean, now: number): void {
    const behind = now - (this.behindSince ??= now);
    if (behind > BRISK_MS) this.lastStrained = now;
    if (caughtUp) this.behindSince = undefined;
    if (behind > SLOW_MS) {
      this.grade = Math.min(this.grade + 1, tolerances.length - 1);
      this.behindSince = undefined;
    } else if (caughtUp && now > this.lastStrained + HOLD_MS) {
      this.grade = Math.max(this.grade - 1, 0);
      this.lastStrained = now;
    }
  }
}
