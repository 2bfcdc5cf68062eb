import type { Dimensions, Rect } from '../../../base/geometry.ts';
import { geometryOf } from '../picture/canvas.ts';
import { Resampler } from '../picture/resample.ts';
import type { Projection } from '../picture/viewport.ts';
import { toRgb12 } from '../rgb.ts';
import type { Patch } from './protocol.ts';

const COLOURS = 4096;
const BLACK = 0;
const UNUSED = -1;

const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 1e-9;

function differ(a: Uint16Array, b: Uint16Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (a[at] !== b[at]) return true;
  return false;
}

/** For each of the terminal's pixels along one axis, the sample that it shows. Beyond the picture that is `samples`. */
function samplesAlong(pixels: number, origin: number, repeats: number, samples: number): Int32Array {
  return Int32Array.from({ length: pixels }, (_, at) => Math.min(origin + Math.floor(at / repeats), samples));
}

/**
 * A picture in its place as the terminal's own pixels, and which of its cells have changed. At a whole scale its samples are
 * the picture's pixels. At any other they are the terminal's, each the mean of what it covers.
 */
export class Raster {
  /** 1 for each cell, row by row, that the terminal may not show as it is. */
  readonly stale: Uint8Array;
  private readonly size: Dimensions;
  private readonly samples: Uint16Array;
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  private readonly shrinking?: { resampler: Resampler; source: Uint16Array; result: Uint16Array };
  private readonly geometry: string;

  constructor(
    readonly projection: Projection,
    private readonly cell: Dimensions,
  ) {
    const { image, cells, origin, step } = projection;
    const width = cells.width * cell.width;
    const height = cells.height * cell.height;
    const across = cell.width / step.width;
    const down = cell.height / step.height;
    if (isWhole(across) && isWhole(down)) {
      this.size = { width: image.width, height: image.height };
      this.columns = samplesAlong(width, origin.x, Math.round(across), image.width);
      this.rows = samplesAlong(height, origin.y, Math.round(down), image.height);
    } else {
      const resampler = new Resampler(projection, { across: cell.width, down: cell.height });
      const source = new Uint16Array(image.colours.length).fill(COLOURS);
      this.size = {
        width: Math.min(width, Math.round((image.width - origin.x) * across)),
        height: Math.min(height, Math.round((image.height - origin.y) * down)),
      };
      this.shrinking = { resampler, source, result: new Uint16Array(this.size.width * this.size.height) };
      this.columns = samplesAlong(width, 0, 1, this.size.width);
      this.rows = samplesAlong(height, 0, 1, this.size.height);
    }
    this.samples = this.samplesOf(image.colours).slice();
    this.stale = new Uint8Array(cells.width * cells.height).fill(1);
    this.geometry = geometryOf(projection);
  }

  isPlacedAs(projection: Projection): boolean {
    return geometryOf(projection) === this.geometry;
  }

  update(colours: Uint16Array): void {
    const { samples, stale, columns, rows, cell, size } = this;
    const { width, height } = this.projection.cells;
    const now = this.samplesOf(colours);
    for (let row = 0; row < height; row++) {
      const last = Math.min(rows[(row + 1) * cell.height - 1], size.height - 1);
      for (let y = rows[row * cell.height]; y <= last; y++) {
        const line = y * size.width;
        for (let column = 0; column < width; column++) {
          if (stale[row * width + column]) continue;
          const end = Math.min(columns[(column + 1) * cell.width - 1] + 1, size.width);
          if (differ(samples, now, line + columns[column * cell.width], line + end))
            stale[row * width + column] = 1;
        }
      }
    }
    samples.set(now);
  }

  /** `part` counts from the picture's own first cell. What the picture leaves of its last cells is black. */
  cut(part: Rect): Patch {
    const { cell, size } = this;
    const columns = this.columns.subarray(part.x * cell.width, (part.x + part.width) * cell.width);
    const rows = this.rows.subarray(part.y * cell.height, (part.y + part.height) * cell.height);
    const across = columns[columns.length - 1] - columns[0] + 1;
    const down = rows[rows.length - 1] - rows[0] + 1;
    const lefts = new Int32Array(across + 1);
    columns.forEach((sample, x) => (lefts[sample - columns[0] + 1] = x + 1));

    const palette: number[] = [];
    const places = new Int16Array(COLOURS).fill(UNUSED);
    const samples = new Uint16Array(across * down);
    for (let y = rows[0], at = 0; at < samples.length; y++) {
      for (let x = columns[0], end = x + across; x < end; x++) {
        const colour = x < size.width && y < size.height ? this.samples[y * size.width + x] : BLACK;
        if (places[colour] === UNUSED) places[colour] = palette.push(colour) - 1;
        samples[at++] = places[colour];
      }
    }
    const { cells } = this.projection;
    return {
      cells: { ...part, x: cells.x + part.x, y: cells.y + part.y },
      width: columns.length,
      height: rows.length,
      palette,
      samples,
      lefts,
      rowStarts: rows.map((sample) => (sample - rows[0]) * across),
    };
  }

  private samplesOf(colours: Uint16Array): Uint16Array {
    if (!this.shrinking) return colours;
    const { resampler, source, result } = this.shrinking;
    const { cell, size, columns } = this;
    for (let row = 0; row < this.projection.cells.height; row++) {
      if (!differ(source, colours, ...resampler.pixelsOf(row))) continue;
      const dots = resampler.dotsOf(row, colours);
      for (let line = 0, y = row * cell.height; line < cell.height && y < size.height; line++, y++)
        for (let x = 0; x < size.width; x++)
          result[y * size.width + x] = toRgb12(dots[line * columns.length + x]);
    }
    source.set(colours);
    return result;
  }
}
