// Shares a rectangle out among rows and columns of tiles.
import type { Rect } from '../../../base/geometry.ts';

export interface Tile<T> {
  readonly content: T;
  readonly rect: Rect;
}

/** Undefined where there is nothing to show, and its neighbours then take the room. */
export type Tiling<T> = ((rect: Rect) => Tile<T>[]) | undefined;

/** With the rows or columns that it wants, and its share of those that are left. */
export type Part<T> = readonly [tiling: Tiling<T>, wanted: number, share?: number];

function split<T>(parts: readonly Part<T>[], start: 'x' | 'y', extent: 'width' | 'height'): Tiling<T> {
  const present = parts.filter(([tiling]) => tiling);
  if (present.length === 0) return undefined;
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  return (rect) => {
    const spare = rect[extent] - sum(present.map(([, wanted]) => wanted));
    const byShare = spare >= 0 && present.some(([, , share]) => share);
    const weights = present.map(([, wanted, share = 0]) => (byShare ? share : wanted || 1));
    const sizes = present.map(([, wanted], index) => wanted + (spare * weights[index]) / sum(weights));
    const edge = (index: number) => rect[start] + Math.round(sum(sizes.slice(0, index)));
    return present.flatMap(
      ([tiling], index) =>
        tiling?.({ ...rect, [start]: edge(index), [extent]: edge(index + 1) - edge(index) }) ?? [],
    );
  };
}

export const rows = <T>(...parts: Part<T>[]) => split(parts, 'y', 'height');
export const columns = <T>(...parts: Part<T>[]) => split(parts, 'x', 'width');
