// Shares a rectangle out among rows and columns of tiles.
import { clamp, type Rect } from '../../../base/geometry.ts';

export type Axis = 'x' | 'y';

export interface Tile<T> {
  readonly content: T;
  readonly rect: Rect;
}

/** Where two parts meet. The user can move it. */
export interface Divider {
  /** After the first tile on each side, so that it means the same in another terminal and on another day. */
  readonly name: string;
  readonly axis: Axis;
  /** The first column or row of the second part. */
  readonly rect: Rect;
  /** Where it is until it is moved, and how far it can go. */
  readonly usual: number;
  readonly first: number;
  readonly last: number;
}

export interface Tiled<T> {
  readonly tiles: Tile<T>[];
  readonly dividers: Divider[];
}

/** By how many cells a divider has been moved. */
export type Shifts = (name: string, axis: Axis) => number;

interface Region<T> {
  /** That of its first tile. */
  readonly name: string;
  readonly least: Record<Axis, number>;
  fill(rect: Rect, shifts: Shifts): Tiled<T>;
}

/** Undefined where there is nothing to show, and its neighbours then take the room. */
export type Tiling<T> = Region<T> | undefined;

/** With the rows or columns that it wants, and its share of those that are left. */
export type Part<T> = readonly [tiling: Tiling<T>, wanted: number, share?: number];

export const extents = { x: 'width', y: 'height' } as const;
/** Room for a title. */
const LEAST_TILE = { x: 16, y: 1 };

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export function single<T>(name: string, content: T): Tiling<T> {
  return { name, least: LEAST_TILE, fill: (rect) => ({ tiles: [{ content, rect }], dividers: [] }) };
}

function split<T>(parts: readonly Part<T>[], axis: Axis): Tiling<T> {
  const present = parts.flatMap(([region, wanted, share = 0]) => (region ? [{ region, wanted, share }] : []));
  if (present.length === 0) return undefined;
  const extent = extents[axis];
  const leastOf = (along: Axis) => present.map(({ region }) => region.least[along]);
  const least = { x: Math.max(...leastOf('x')), y: Math.max(...leastOf('y')), [axis]: sum(leastOf(axis)) };

  function usualSizes(room: number): number[] {
    const spare = room - sum(present.map(({ wanted }) => wanted));
    const byShare = spare >= 0 && present.some(({ share }) => share);
    const weights = present.map(({ wanted, share }) => (byShare ? share : wanted || 1));
    return present.map(({ wanted }, index) => wanted + (spare * weights[index]) / sum(weights));
  }

  function dividersIn(rect: Rect, shifts: Shifts): Divider[] {
    const sizes = usualSizes(rect[extent]);
    let start = rect[axis];
    return present.slice(1).map(({ region: after }, index) => {
      const before = present[index].region;
      const name = `${before.name}${axis === 'x' ? '|' : '/'}${after.name}`;
      const usual = rect[axis] + Math.round(sum(sizes.slice(0, index + 1)));
      const first = start + before.least[axis];
      const last = rect[axis] + rect[extent] - sum(leastOf(axis).slice(index + 1));
      start = clamp(usual + shifts(name, axis), first, last);
      return { name, axis, usual, first, last, rect: { ...rect, [axis]: start, [extent]: 1 } };
    });
  }

  function fill(rect: Rect, shifts: Shifts): Tiled<T> {
    const own = dividersIn(rect, shifts);
    const edges = [rect[axis], ...own.map((divider) => divider.rect[axis]), rect[axis] + rect[extent]];
    const inner = present.map(({ region }, index) =>
      region.fill({ ...rect, [axis]: edges[index], [extent]: edges[index + 1] - edges[index] }, shifts),
    );
    return {
      tiles: inner.flatMap(({ tiles }) => tiles),
      dividers: [...own, ...inner.flatMap(({ dividers }) => dividers)],
    };
  }

  return { name: present[0].region.name, least, fill };
}

export const rows = <T>(...parts: Part<T>[]) => split(parts, 'y');
export const columns = <T>(...parts: Part<T>[]) => split(parts, 'x');
