/** Tag lists. */
import type { System } from '../../system.ts';

const Control = { done: 0, ignore: 1, more: 2, skip: 3 };
const ITEM_BYTES = 8;
const DATA = 4;

export interface TagItem {
  readonly address: number;
  readonly tag: number;
  readonly data: number;
}

/** Those that count, in their order. */
export function* tagItems(system: System, list: number): Generator<TagItem, void> {
  for (let address = list; address !== 0;) {
    const tag = system.long(address);
    if (tag === Control.done) return;
    const data = system.long(address + DATA);
    if (tag > Control.skip) yield { address, tag, data };
    address =
      tag === Control.more ? data : (address + ITEM_BYTES * (tag === Control.skip ? data + 1 : 1)) >>> 0;
  }
}

/** Each tag's value. Of a tag that comes twice, the first counts. */
export const tagValues = (system: System, list: number) =>
  new Map([...tagItems(system, list)].reverse().map(({ tag, data }) => [tag, data]));
