/** Lists in order of emulated time. */

export interface Stamped {
  readonly cycle: number;
}

/** How many of so many items are from `cycle` or before. */
export function countCyclesUpTo(length: number, cycleAt: (index: number) => number, cycle: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cycleAt(middle) <= cycle) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const countUpTo = (items: readonly Stamped[], cycle: number) =>
  countCyclesUpTo(items.length, (index) => items[index].cycle, cycle);

/** Takes out those after `cycle`, and returns them. */
export const cutAfter = <Item extends Stamped>(items: Item[], cycle: number) =>
  items.splice(countUpTo(items, cycle));
