/** CLXCON and CLXDAT: which sprites and playfields have touched. */
import { state } from '../core/declare.ts';
import { and, clear, equal, everyByte, LANES, load, lookUp, or, store, type Lanes } from '../core/lanes.ts';
import { playfield } from './playfield.ts';
import { BOTH, EVEN, ODD, planeBits } from './shifter.ts';

const collisions = state('collisions', {
  playfieldsMet: false,
  control: 0,
  /** A row is judged whole, by CLXCON as it was when the row began. */
  rowControl: 0,
});

/** CLXDAT's three fields for sprites. Each is a vector whose bytes are joined when it is read. */
const [withOddPlanes, withEvenPlanes, withEachOther] = ['odd', 'even', 'sprites'].map((name) =>
  state(`collisions.${name}`, new Uint8Array(LANES)),
);

export function collisionBits(): number {
  let bits = 0x8000 | Number(collisions.playfieldsMet);
  for (let lane = 0; lane < LANES; lane++)
    bits |= (withOddPlanes[lane] << 1) | (withEvenPlanes[lane] << 5) | (withEachOther[lane] << 9);
  return bits;
}

export function clearCollisions(): void {
  collisions.playfieldsMet = false;
  clear(withOddPlanes);
  clear(withEvenPlanes);
  clear(withEachOther);
}

export function writeClxcon(value: number): void {
  collisions.control = value;
}

export function latchCollisionControl(): void {
  collisions.rowControl = collisions.control;
}

const enabledPlanes = () => (collisions.rowControl >> 6) & BOTH;
export const collisionsUsePlanes = () => enabledPlanes() !== 0;

/** The bits of a pair's cell that count. The even sprite always does. */
export const countedBits = (pair: number) => (collisions.rowControl & (0x1000 << pair) ? 0xf : 0x3);

export function collidePlayfields(from: number, to: number): void {
  for (let cell = from; cell < to && !collisions.playfieldsMet; cell++)
    collisions.playfieldsMet = ((planeBits[cell] ^ collisions.rowControl) & enabledPlanes()) === 0;
}

/** The field of CLXDAT for each set of sprite pairs that meet. */
const meetings = Uint8Array.from({ length: 16 }, (_, pairs) =>
  [0b0011, 0b0101, 0b1001, 0b0110, 0b1010, 0b1100].reduce(
    (bits, both, index) => ((pairs & both) === both ? bits | (1 << index) : bits),
    0,
  ),
);

function matches(cells: Lanes, group: number): Lanes {
  const planes = group & enabledPlanes();
  return equal(and(cells, everyByte(planes)), everyByte(collisions.rowControl & planes));
}

const add = (field: Uint8Array, bits: Lanes) => store(field, 0, or(load(field, 0), bits));

/** `pairs` has a bit for each pair that counts in each of the cells. */
export function collideSprites(pairs: Lanes, cells: Lanes): void {
  // In a single playfield the odd planes cannot match unless the even ones do.
  add(withOddPlanes, and(pairs, matches(cells, playfield.dual ? ODD : BOTH)));
  add(withEvenPlanes, and(pairs, matches(cells, EVEN)));
  add(withEachOther, lookUp(load(meetings, 0), pairs));
}
