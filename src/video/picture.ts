export const crops = ['window', 'standard', 'full'] as const;
export type Crop = (typeof crops)[number];

/** A crop of a complete frame, row by row. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** $RGB, four bits a channel. */
  readonly colours: Uint16Array;
  /** The colour register that each pixel came from. */
  readonly registers: Uint8Array;
  /** Pixels are half as wide as lores ones. */
  readonly hires: boolean;
  /** Two fields are woven, so rows are half as high as beam lines. */
  readonly woven: boolean;
}
