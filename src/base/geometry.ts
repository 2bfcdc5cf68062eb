export type Point = {
  readonly x: number;
  readonly y: number;
};

export type Dimensions = {
  readonly width: number;
  readonly height: number;
};

export type Rect = Point & Dimensions;

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** `low` wins when the two cross. */
export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
