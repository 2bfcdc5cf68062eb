/** The GELs' masks, and the collisions that they tell of. */
import type { LibraryCall, Part, System } from '../../../system.ts';
import { overlap } from '../boxes.ts';
import { Plane, solid } from '../plane.ts';
import { boxOf, GelsInfo, gelsOf, infoOf, isSprite, rowBytesOf, VSprite } from './list.ts';
import { bitsAt } from './showing.ts';

const BORDER_HIT = 1;
const PAIR_CYCLES = 40;

type Callback = readonly [routine: number, first: number, second: number];

/** As the call returns, these are called in turn, with two arguments on the stack as in C. */
function callBack(system: System, callbacks: readonly Callback[]): void {
  for (const [routine, first, second] of callbacks.filter(([address]) => address).reverse()) {
    for (const value of [second, first, system.address('drop_arguments'), routine]) system.push(value);
  }
}

/** A sprite's two planes alternate by words, and a Bob's follow each other. */
function initMasks(system: System, gel: VSprite): void {
  const rowBytes = rowBytesOf(gel);
  const size = Math.max(0, rowBytes * gel.Height);
  const image = system.bytes(gel.ImageData, size * (isSprite(gel) ? 2 : Math.max(0, gel.Depth)));
  const mask = new Uint8Array(size);
  const line = new Uint8Array(Math.max(0, rowBytes));
  image.forEach((byte, at) => {
    const place = isSprite(gel) ? 2 * (at >> 2) + (at & 1) : at % size;
    mask[place] |= byte;
    line[place % rowBytes] |= byte;
  });
  if (gel.CollMask) system.setBytes(gel.CollMask, mask);
  if (gel.BorderLine) system.setBytes(gel.BorderLine, line);
}

const maskOf = (system: System, gel: VSprite) => (gel.CollMask ? bitsAt(system, gel, gel.CollMask) : solid);

function touch(system: System, a: VSprite, b: VSprite): boolean {
  system.charge(PAIR_CYCLES);
  const box = overlap(boxOf(a), boxOf(b));
  const [first, second] = [a, b].map((gel) => maskOf(system, gel));
  return Plane.blank(system, box).paint(box, solid, (x, y) => first(x, y) & second(x, y)) > 0;
}

/** A bit each for the top, the bottom, the left and the right. */
function bordersHit(system: System, port: number, gel: VSprite): number {
  const { topmost, bottommost, leftmost, rightmost } = infoOf(system, port);
  const { left, top, right, bottom } = boxOf(gel);
  const line = gel.BorderLine ? bitsAt(system, gel, gel.BorderLine) : solid;
  const columns = Array.from({ length: right - left }, (_, index) => left + index).filter(
    (x) => line(x, top) >> 15,
  );
  const hits = [
    top < topmost,
    bottom - 1 > bottommost,
    columns.some((x) => x < leftmost),
    columns.some((x) => x > rightmost),
  ];
  return hits.reduce((bits, isHit, bit) => bits | (Number(isHit) << bit), 0);
}

const doCollision: LibraryCall = (system, { a1: port }) => {
  const { collHandler } = infoOf(system, port);
  const gels = gelsOf(system, port);
  const routine = (number: number) => collHandler && system.long(collHandler + 4 * number);
  const callbacks = gels.flatMap((gel, index): Callback[] => {
    const borders = gel.HitMask & BORDER_HIT && bordersHit(system, port, gel);
    const ofPairs = gels.slice(index + 1).flatMap((other): Callback[] => {
      const shared = gel.HitMask & other.MeMask & ~BORDER_HIT;
      const lowestBit = 31 - Math.clz32(shared & -shared);
      return shared && touch(system, gel, other) ? [[routine(lowestBit), gel.address, other.address]] : [];
    });
    return borders ? [[routine(0), gel.address, borders], ...ofPairs] : ofPairs;
  });
  callBack(system, callbacks);
};

export const collisions: Part = {
  calls: {
    InitMasks: (system, { a0 }) => initMasks(system, VSprite(system, a0)),
    SetCollision: (system, { d0, a0, a1 }) =>
      system.setLong(GelsInfo(system, a1).collHandler + 4 * (d0 & 0xffff), a0),
    DoCollision: doCollision,
  },
};
