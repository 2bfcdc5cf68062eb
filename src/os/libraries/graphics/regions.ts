/** Regions: sets of rectangles, which clip a layer. */
import { chain } from '../../fields.ts';
import { MemoryFlag } from '../../structures.ts';
import type { LibraryCall, Part, System } from '../../system.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { around, moved, readBox, within, without, writeBox, type Box } from './boxes.ts';
import { Region, RegionRectangle } from './structures.ts';

const PAIR_CYCLES = 20;

const rectanglesOf = (system: System, region: number) =>
  chain(system, RegionRectangle, Region(system, region).RegionRectangle, 'Next');

/** In the guest they are relative to the region's corner. */
export function boxesOf(system: System, region: number): Box[] {
  const { left, top } = readBox(system, region);
  return rectanglesOf(system, region).map(({ bounds }) => moved(readBox(system, bounds), left, top));
}

/** With no room for them all, the region stays as it was. */
function setBoxes(system: System, region: number, boxes: readonly Box[]): number {
  const nodes = boxes.map(() => allocMem(system, RegionRectangle.size, 0));
  const hasRoom = !nodes.includes(0);
  const unwanted = hasRoom ? rectanglesOf(system, region).map(({ address }) => address) : nodes;
  for (const node of unwanted) freeMem(system, node, RegionRectangle.size);
  if (!hasRoom) return 0;
  const bounds = around(boxes);
  system.clear(region, Region.size);
  if (boxes.length > 0) writeBox(system, region, bounds);
  const head = Region(system, region);
  head.RegionRectangle = nodes.at(0) ?? 0;
  nodes.forEach((node, index) => {
    const rectangle = RegionRectangle(system, node);
    rectangle.set({ Next: nodes.at(index + 1) ?? 0, Prev: index > 0 ? nodes[index - 1] : region + 8 });
    writeBox(system, rectangle.bounds, moved(boxes[index], -bounds.left, -bounds.top));
  });
  return 1;
}

type Operation = (own: readonly Box[], other: readonly Box[]) => Box[];
const or: Operation = (own, other) => [...without(own, other), ...without(other, [])];
const xor: Operation = (own, other) => [...without(own, other), ...without(other, own)];

function combine(system: System, region: number, other: readonly Box[], operation: Operation): number {
  const own = boxesOf(system, region);
  system.charge(PAIR_CYCLES * own.length * other.length);
  return setBoxes(system, region, operation(own, other));
}

const withRectangle =
  (operation: Operation): LibraryCall =>
  (system, { a0, a1 }) =>
    combine(system, a0, [readBox(system, a1)], operation);

const withRegion =
  (operation: Operation): LibraryCall =>
  (system, { a0, a1 }) =>
    combine(system, a1, boxesOf(system, a0), operation);

export const regions: Part = {
  calls: {
    NewRegion: (system) => allocMem(system, Region.size, MemoryFlag.clear),
    ClearRegion: (system, { a0 }) => setBoxes(system, a0, []),
    DisposeRegion(system, { a0 }) {
      if (a0) setBoxes(system, a0, []);
      freeMem(system, a0, Region.size);
    },
    AndRectRegion: withRectangle(within),
    OrRectRegion: withRectangle(or),
    XorRectRegion: withRectangle(xor),
    ClearRectRegion: withRectangle(without),
    AndRegionRegion: withRegion(within),
    OrRegionRegion: withRegion(or),
    XorRegionRegion: withRegion(xor),
  },
};
