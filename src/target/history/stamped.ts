/** Lists in order of emulated time. */
import { countKeysUpTo } from '../../base/sorted.ts';

export interface Stamped {
  readonly cycle: number;
}

/** From one moment, which is not part of it, up to and including another. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export const countUpTo = (items: readonly Stamped[], cycle: number) =>
  countKeysUpTo(items.length, (index) => items[index].cycle, cycle);

/** Takes out those after `cycle`, and returns them. */
export const cutAfter = <Item extends Stamped>(items: Item[], cycle: number) =>
  items.splice(countUpTo(items, cycle));
