/** Lists in order of emulated time. */

export interface Stamped {
  readonly cycle: number;
}

/** How many of the items are from `cycle` or before. */
export function countUpTo(items: readonly Stamped[], cycle: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].cycle <= cycle) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Takes out those after `cycle`, and returns them. */
export const cutAfter = <Item extends Stamped>(items: Item[], cycle: number) =>
  items.splice(countUpTo(items, cycle));
