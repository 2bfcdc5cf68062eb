/** CLXCON and CLXDAT: which sprites and playfields have touched. */
import { state } from '../core/declare.ts';
import { playfield } from './playfield.ts';
import { planeBits } from './shifter.ts';

const collisions = state('collisions', {
  bits: 0,
  control: 0,
  enabledPlanes: 0,
  wantedBits: 0,
  spriteMask: 0,
});

export const collisionBits = () => collisions.bits | 0x8000;

export function clearCollisions(): void {
  collisions.bits = 0;
}

export function writeClxcon(value: number): void {
  collisions.control = value;
}

/** The bits of a sprite cell that count, by CLXCON's top four bits. The even sprites always do. */
const spriteMasks = Uint16Array.from({ length: 16 }, (_, odd) =>
  [0, 1, 2, 3].reduce((mask, pair) => mask | ((odd & (1 << pair) ? 0xf : 0x3) << (4 * pair)), 0),
);

/** A row is judged whole, by CLXCON as it was when the row began. */
export function latchCollisionControl(): void {
  collisions.wantedBits = collisions.control & 63;
  collisions.enabledPlanes = (collisions.control >> 6) & 63;
  collisions.spriteMask = spriteMasks[collisions.control >> 12];
}

export const collisionsUsePlanes = () => collisions.enabledPlanes !== 0;

const mismatches = (bits: number) => (bits ^ collisions.wantedBits) & collisions.enabledPlanes;

export function collidePlayfields(from: number, to: number): void {
  for (let cell = from; cell < to && !(collisions.bits & 1); cell++) {
    if (mismatches(planeBits[cell]) === 0) collisions.bits |= 1;
  }
}

/** CLXDAT's bits for each set of sprite pairs that meet. */
const meetings = Uint16Array.from({ length: 16 }, (_, pairs) =>
  [0b0011, 0b0101, 0b1001, 0b0110, 0b1010, 0b1100].reduce(
    (bits, both, index) => ((pairs & both) === both ? bits | (0x200 << index) : bits),
    0,
  ),
);

export function collideSprites(spriteCell: number, bits: number): void {
  const counted = spriteCell & collisions.spriteMask;
  const pairs =
    (counted & 0xf ? 1 : 0) |
    (counted & 0xf0 ? 2 : 0) |
    (counted & 0xf00 ? 4 : 0) |
    (counted & 0xf000 ? 8 : 0);
  const evenMatch = (mismatches(bits) & 0b101010) === 0;
  // In a single playfield the odd planes cannot match unless the even ones do.
  const oddMatch = (mismatches(bits) & 0b010101) === 0 && (evenMatch || playfield.dual);
  collisions.bits |= meetings[pairs] | (oddMatch ? pairs << 1 : 0) | (evenMatch ? pairs << 5 : 0);
}
