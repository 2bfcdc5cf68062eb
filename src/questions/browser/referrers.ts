/** Finds the map's references to an address a page at a time, so that the screen can go on meanwhile. */
import { decode } from '../../cpu/variants.ts';
import { readArea } from '../../machine/memory-search.ts';
import { isRam } from '../../machine/ram.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import { isCall, type Reference } from '../map/links.ts';
import { mappingOf } from '../map/mapping.ts';
import { nearbyMapsOf, PAGE, pageOf } from '../map/nearby.ts';
import { reaches } from '../map/observations.ts';

/** As far as a short branch goes, or from an opcode to its last word. */
const NEAR = 0x100;

function pagesSeenUsing(target: Target, address: number): Set<number> {
  const pages = new Set([address - NEAR, address + NEAR].map((near) => pageOf(near & ADDRESS_MASK)));
  for (const [at, all] of mappingOf(target).observations.instructions) {
    const uses = all.some(
      ({ targets, read, written }) =>
        targets?.has(address) || [read, written].some((reach) => reach && reaches(reach, address)),
    );
    if (uses) pages.add(pageOf(at));
  }
  return pages;
}

/** Whether one of its words could hold the address, or the way to it. */
function mayName({ machine }: Target, page: number, address: number): boolean {
  const { bytes } = readArea(machine, page, PAGE + 8);
  const isLow = address <= 0xffff || address >= 0xff8000;
  for (let at = 2; at < bytes.length; at += 2) {
    const word = bytes.readUInt16BE(at);
    if (word === 0 && bytes.readUInt16BE(at - 2) === 0) continue;
    if (word === (address & 0xffff) && (isLow || bytes[at - 1] === address >> 16)) return true;
    if (page + at + bytes.readInt16BE(at) === address) return true;
  }
  return false;
}

/** In order of address. The ROM's code is looked through only for an address of its own. */
export function* referrersOf(target: Target, address: number): Task<Reference[]> {
  const { machine } = target;
  const seen = pagesSeenUsing(target, address);
  const isInRom = machine.regionAt(address) === 'rom';
  const references = [];
  for (let page = 0; page <= ADDRESS_MASK; page += PAGE) {
    const hasCode = isRam(machine, page)
      ? machine.probes.mainAddress(page) === page
      : isInRom && machine.regionAt(page) === 'rom';
    if (!hasCode && !seen.has(page)) continue;
    if (seen.has(page) || mayName(target, page, address)) {
      const found = nearbyMapsOf(target).at(page).referencesTo(address);
      references.push(...found.filter(({ from }) => pageOf(from) === page));
    }
    yield;
  }
  // A page's map cannot tell that an `rts` goes back to a call in another page.
  const before = nearbyMapsOf(target)
    .at(address)
    .instructionAt(address - 1);
  const isAfterCall = before !== undefined && isCall(before);
  return references.filter(
    ({ from }) => !(isAfterCall && decode(machine.peek(from, 2))?.operation === 'rts'),
  );
}
