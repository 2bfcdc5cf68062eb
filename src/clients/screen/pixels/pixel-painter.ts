import type { Dimensions, Rect } from '../../../base/geometry.ts';
import type { Projection } from '../picture/viewport.ts';
import { gather } from './gather.ts';
import type { Protocol } from './protocol.ts';
import { Raster } from './raster.ts';

/** Until a row has been sent, it is taken to be this busy. */
const FIRST_BYTES_A_PIXEL = 0.25;
/** Patches may go this far over the budget, since smaller ones would be mostly palette. */
const LEAST_PATCH_BYTES = 4000;
/** One that has come out this many times too large is made again, smaller. */
const OVERSHOOT = 2;
/** tmux keeps 19 images. */
const WHOLE_PATCHES = 10;
const SPARE_PATCHES = 5;

/** Sends the cells of a picture that have changed, as patches of real pixels. */
export class PixelPainter {
  private raster?: Raster;
  private exposed: Uint8Array = new Uint8Array();
  /** For each cell of the picture, 1 if no text lies over it. */
  private open = new Uint8Array();
  private withdrawal: string;
  private bytesACell: number;
  private patchesSinceWhole = 0;
  private isConsolidating = false;

  constructor(
    private readonly protocol: Protocol,
    private readonly cell: Dimensions,
    private readonly size: Dimensions,
  ) {
    this.withdrawal = protocol.withdraw?.() ?? '';
    this.bytesACell = cell.width * cell.height * FIRST_BYTES_A_PIXEL;
  }

  /** Text has been drawn wherever `exposed` is 0. */
  expose(exposed: Uint8Array): void {
    this.exposed = exposed;
    if (this.raster && Buffer.compare(this.openIn(this.raster.projection.cells), this.open))
      this.start(undefined);
  }

  /** The picture to paint from now on, if any. With `finishFirst`, one that stays in its place is left to be finished. */
  show(projection: Projection | undefined, finishFirst = false): void {
    if (!projection || !this.raster?.isPlacedAs(projection)) return this.start(projection);
    if (finishFirst) return;
    this.raster.update(projection.image.colours);
    this.leaveCoveredCells(this.raster);
  }

  get isFinished(): boolean {
    return !this.raster?.stale.includes(1);
  }

  /**
   * tmux draws a pane again from the last few images that it was sent, and passes none on while the pane is hidden. This
   * sends the whole picture in that few, unless it is so already.
   */
  consolidate(): void {
    if (!this.raster || this.isConsolidating || this.patchesSinceWhole <= SPARE_PATCHES) return;
    this.raster.stale.set(this.open);
    this.isConsolidating = true;
  }

  /** Returns what brings the terminal up to date: all of it, or about `budget` bytes. */
  paint(budget = Infinity): string {
    let text = this.withdrawal;
    this.withdrawal = '';
    while (this.raster && text.length < budget) {
      const patch = this.nextPatch(this.raster, Math.max(budget - text.length, LEAST_PATCH_BYTES));
      if (!patch) break;
      text += patch;
      this.patchesSinceWhole = this.isConsolidating ? 0 : this.patchesSinceWhole + 1;
    }
    this.isConsolidating &&= !this.isFinished;
    return text;
  }

  private nextPatch(raster: Raster, bytes: number): string | undefined {
    const { open, protocol } = this;
    const { stale } = raster;
    const { width, height } = raster.projection.cells;
    const leastArea = this.isConsolidating ? width * Math.ceil(height / WHOLE_PATCHES) : 1;
    for (;;) {
      const area = Math.max(leastArea, Math.floor(bytes / this.bytesACell));
      const part = gather({ width, height, stale, open }, this.shapeFor(area, width));
      if (!part) return undefined;
      const patch = raster.cut(part);
      const image = protocol.encode(patch);
      const cells = part.width * part.height;
      // A small patch is mostly overhead, and says little.
      if (image.length > bytes / OVERSHOOT || cells >= width) this.bytesACell = image.length / cells;
      if (image.length > bytes * OVERSHOOT && cells > leastArea) continue;
      for (let y = part.y; y < part.y + part.height; y++)
        stale.fill(0, y * width + part.x, y * width + part.x + part.width);
      return image + (protocol.sent?.(patch.cells) ?? '');
    }
  }

  /** The largest patch of about that many cells. Its rows fill the protocol's bands, if that leaves it wide enough. */
  private shapeFor(area: number, pictureWidth: number): Dimensions {
    const { cell } = this;
    const { bandRows = 1 } = this.protocol;
    const largest = this.protocol.largestPatch?.(cell) ?? this.size;
    let step = 1;
    while ((step * cell.height) % bandRows !== 0) step++;
    if (step * step > area) step = 1;
    const width = Math.min(pictureWidth, largest.width, Math.floor(area / step));
    const rows = Math.min(largest.height, area / width);
    return { width, height: Math.max(1, Math.floor(rows / step) * step) };
  }

  private start(projection: Projection | undefined): void {
    if (this.raster) this.withdrawal = this.protocol.withdraw?.() ?? '';
    this.isConsolidating = false;
    this.raster = projection && new Raster(projection, this.cell);
    if (!this.raster) return;
    this.open = this.openIn(this.raster.projection.cells);
    this.leaveCoveredCells(this.raster);
  }

  private leaveCoveredCells({ stale }: Raster): void {
    for (let at = 0; at < stale.length; at++) stale[at] &= this.open[at];
  }

  /** An image in the terminal's last row would scroll it. */
  private openIn({ x, y, width, height }: Rect): Uint8Array<ArrayBuffer> {
    const open = new Uint8Array(width * height);
    for (let row = 0; row < height && y + row < this.size.height - 1; row++) {
      const start = (y + row) * this.size.width + x;
      open.set(this.exposed.subarray(start, start + width), row * width);
    }
    return open;
  }
}
