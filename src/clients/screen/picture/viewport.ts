import { clamp, contains, type Dimensions, type Point, type Rect } from '../../../base/geometry.ts';
import type { Picture } from '../../../video/picture.ts';

export interface Image extends Omit<Picture, 'registers'> {
  /** It is white on black, and its thin lines are to stay bright when it shrinks. */
  readonly isMask?: boolean;
}

/** A character in place of a cell's blocks. The colours are 0xRRGGBB. */
export interface CellLetter {
  readonly column: number;
  readonly code: number;
  readonly ink: number;
  readonly paper: number;
}

/** Which part of an image shows in which cells. */
export interface Projection {
  readonly image: Image;
  readonly cells: Rect;
  /** For each row of cells. */
  readonly letters?: readonly (readonly CellLetter[])[];
  /** The pixel at the top left. */
  readonly origin: Point;
  /** Pixels to a cell. */
  readonly step: Dimensions;
  /** Columns to a lores pixel, which is square: 1 is the exact picture. In real pixels, it counts those and not columns. */
  readonly scale: number;
  /** The size of a cell, if the image is to be shown in real pixels. */
  readonly pixelsACell?: Dimensions;
}

const PAN_FRACTION = 1 / 4;
/** Square dots to a cell. */
export const HALF_BLOCKS: Dimensions = { width: 1, height: 2 };
const PIXEL_ZOOMS = [1 / 4, 1 / 2, 1, 2, 4, 8, 16, 32];
const MIDDLE: Point = { x: 0.5, y: 0.5 };
/** Keeps a size that is whole from being rounded up. */
const ROUNDING = 1e-9;

export function loresSize({ width, height, hires, woven }: Image): Dimensions {
  return { width: hires ? width / 2 : width, height: woven ? height / 2 : height };
}

/** Whole multiples and simple fractions keep edges sharp, so one that is nearly as large is preferred. */
export function fittingScale(image: Image, area: Dimensions): { scale: number; sharp: boolean } {
  const { width, height } = loresSize(image);
  const largest = Math.min(area.width / width, (area.height * 2) / height);
  const whole = largest >= 1 ? Math.floor(largest) : 1 / Math.ceil(1 / largest);
  const sharp = largest >= 1 || whole >= Math.max(1 / 4, largest * 0.92);
  return { scale: sharp ? whole : largest, sharp };
}

/** The largest at which each of the image's pixels is a whole number of the terminal's, or else what fills the area. */
function fittingPixelScale(image: Image, area: Dimensions, cell: Dimensions): number {
  const { width, height } = loresSize(image);
  const largest = Math.min((area.width * cell.width) / width, (area.height * cell.height) / height);
  const unit = image.hires || image.woven ? 2 : 1;
  return Math.floor(largest / unit) * unit || largest;
}

/** The pixel at a place within a cell, or in its middle, if the cell shows one. */
export function pixelAt(
  { image, cells, origin, step }: Projection,
  cell: Point & { readonly within?: Point },
): Point | undefined {
  if (!contains(cells, cell)) return undefined;
  const { within = MIDDLE } = cell;
  return {
    x: Math.min(image.width - 1, Math.floor(origin.x + (cell.x - cells.x + within.x) * step.width)),
    y: Math.min(image.height - 1, Math.floor(origin.y + (cell.y - cells.y + within.y) * step.height)),
  };
}

/** Zoom and pan. */
export class Viewport {
  /** Undefined fits the whole image. */
  zoom?: number;
  centre?: Point;
  /** The latest result of `place`. */
  projection?: Projection;
  private fitted = 0;
  pixelsACell?: Dimensions;

  constructor(private readonly blockZooms: readonly number[]) {}

  /** From now on it places real pixels in cells of this size, or else blocks. A zoom means another thing in each. */
  usePixels(cell: Dimensions | undefined): void {
    if (!cell !== !this.pixelsACell) this.zoom = undefined;
    this.pixelsACell = cell;
  }

  place(image: Image, area: Rect): Projection {
    const { pixelsACell } = this;
    this.fitted = pixelsACell ? fittingPixelScale(image, area, pixelsACell) : fittingScale(image, area).scale;
    const scale = this.zoom ?? this.fitted;
    const dots = pixelsACell ?? HALF_BLOCKS;
    const step = {
      width: ((image.hires ? 2 : 1) * dots.width) / scale,
      height: ((image.woven ? 2 : 1) * dots.height) / scale,
    };
    const cellsFor = (exact: number) => (pixelsACell ? Math.ceil(exact - ROUNDING) : Math.round(exact));
    const width = clamp(cellsFor(image.width / step.width), 1, area.width);
    const height = clamp(cellsFor(image.height / step.height), 1, area.height);
    const centre = this.centre ?? { x: image.width / 2, y: image.height / 2 };
    const start = (middle: number, shown: number, whole: number) =>
      this.zoom ? Math.ceil(clamp(middle - shown / 2, 0, whole - shown)) : 0;
    const origin = {
      x: start(centre.x, width * step.width, image.width),
      y: start(centre.y, height * step.height, image.height),
    };
    const cells = {
      x: area.x + ((area.width - width) >> 1),
      y: area.y + ((area.height - height) >> 1),
      width,
      height,
    };
    return (this.projection = { image, cells, origin, step, scale, pixelsACell });
  }

  /** `+` and `-` zoom; the arrows pan while zoomed. Says whether the key was one of those. */
  key(name: string): boolean {
    const scale = this.zoom ?? this.fitted;
    const zooms = this.pixelsACell ? PIXEL_ZOOMS : this.blockZooms;
    switch (name) {
      case '+':
      case '=':
        this.zoom = zooms.find((zoom) => zoom > scale) ?? this.zoom;
        return true;
      case '-':
        this.zoom = zooms.findLast((zoom) => zoom < scale && zoom > this.fitted);
        return true;
      case 'LEFT':
        return this.pan(-1, 0);
      case 'RIGHT':
        return this.pan(1, 0);
      case 'UP':
        return this.pan(0, -1);
      case 'DOWN':
        return this.pan(0, 1);
      default:
        return false;
    }
  }

  private pan(right: number, down: number): boolean {
    if (!this.zoom || !this.projection) return false;
    const { image, cells, step } = this.projection;
    const move = (from: number, direction: number, shown: number, whole: number) => {
      const within = (middle: number) => clamp(middle, shown / 2, whole - shown / 2);
      return within(within(from) + direction * shown * PAN_FRACTION);
    };
    this.centre = {
      x: move(this.centre?.x ?? image.width / 2, right, cells.width * step.width, image.width),
      y: move(this.centre?.y ?? image.height / 2, down, cells.height * step.height, image.height),
    };
    return true;
  }
}
