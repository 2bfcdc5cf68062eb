/** Tag lists. */
import type { System } from '../../system.ts';

const Control = { done: 0, ignore: 1, more: 2, skip: 3 };
const ITEM_BYTES = 8;

export function* tagItems(system: System, list: number) {
  for (let address = list; address !== 0;) {
    const tag = system.long(address);
    if (tag === Control.done) return;
    const data = system.long(address + 4);
    if (tag > Control.skip) yield { address, tag, data };
    address =
      tag === Control.more ? data : (address + ITEM_BYTES * (tag === Control.skip ? data + 1 : 1)) >>> 0;
  }
}
