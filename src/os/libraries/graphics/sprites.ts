/** Simple sprites. The first copper list points the chips to them in each frame. */
import { signedWord } from '../../../base/numbers.ts';
import type { Part, System } from '../../system.ts';
import { gfxBase, SimpleSprite, View, ViewPort } from './structures.ts';
import { placeOf } from './viewports.ts';

const SPRITES = 8;
/** In the first copper list, which has two moves for each sprite. */
const POINTER_BYTES = 8;
const EMPTY_SPRITE = 120;
const ATTACHED = 0x80;
/** The pointer's. */
const RESERVED = 1;

export const emptySprite = (system: System) => gfxBase(system).copinit + EMPTY_SPRITE;

/** With no data, it is hidden. */
export function pointSprite(system: System, number: number, data: number): void {
  const { copinit } = gfxBase(system);
  const address = data || emptySprite(system);
  const moves = copinit + POINTER_BYTES * (number % SPRITES);
  if (system.word(moves + 2) !== address >>> 16) system.setWord(moves + 2, address >>> 16);
  if (system.word(moves + 6) !== (address & 0xffff)) system.setWord(moves + 6, address);
}

/** Where the beam is at a pixel of a ViewPort or, with none, of the View. */
export function beamAt(system: System, port: number, x: number, y: number) {
  const active = gfxBase(system).ActiView;
  const view = View(system, active || system.address('view'));
  if (port === 0) return { x: view.DxOffset + x, y: view.DyOffset + y };
  const place = placeOf(system, view, ViewPort(system, port));
  return { x: place.x + Math.floor(x / place.across), y: place.y + Math.floor(y / place.down) };
}

/** SPRxPOS and SPRxCTL. A sprite shows one pixel to the right of its position. */
export function controlWords({ x, y }: { x: number; y: number }, height: number): number {
  const left = Math.max(0, x - 1);
  const top = Math.max(0, y);
  const bottom = top + height;
  const position = ((top & 0xff) << 8) | ((left >> 1) & 0xff);
  return (position << 16) | ((bottom & 0xff) << 8) | ((top >> 8) << 2) | ((bottom >> 8) << 1) | (left & 1);
}

function show(system: System, port: number, address: number): void {
  const { posctldata, x, y, height, num } = SimpleSprite(system, address);
  if (posctldata === 0) return;
  const attached = system.long(posctldata) & ATTACHED;
  system.setLong(posctldata, controlWords(beamAt(system, port, x, y), height) | attached);
  pointSprite(system, num, posctldata);
}

export const sprites: Part = {
  setUp: (system) => gfxBase(system).set({ SpriteReserved: RESERVED }),
  calls: {
    GetSprite(system, { a0, d0 }) {
      const base = gfxBase(system);
      const wanted = signedWord(d0) < 0 ? [...Array(SPRITES).keys()] : [d0 & 0xffff];
      const number = wanted.find((each) => each < SPRITES && !(base.SpriteReserved & (1 << each))) ?? -1;
      if (number >= 0) base.SpriteReserved |= 1 << number;
      SimpleSprite(system, a0).num = number;
      return number;
    },
    FreeSprite(system, { d0 }) {
      if ((d0 & 0xffff) >= SPRITES) return;
      gfxBase(system).SpriteReserved &= ~(1 << (d0 & 0xffff));
      pointSprite(system, d0 & 0xffff, 0);
    },
    ChangeSprite(system, { a0, a1, a2 }) {
      SimpleSprite(system, a1).posctldata = a2;
      show(system, a0, a1);
    },
    MoveSprite(system, { a0, a1, d0, d1 }) {
      SimpleSprite(system, a1).set({ x: d0, y: d1 });
      show(system, a0, a1);
    },
  },
};
