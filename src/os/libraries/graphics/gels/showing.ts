/** Draws Bobs into the bitmap, and gives virtual sprites to the chips' sprites through the copper. */
import { Register } from '../../../../signals/registers.ts';
import type { Part, System } from '../../../system.ts';
import { pickedInk } from '../blits.ts';
import { moved } from '../boxes.ts';
import { newCopList, OpCode, setInstructions, type Instruction } from '../copper-lists.ts';
import { Plane, shifted } from '../plane.ts';
import { beamAt, controlWords, emptySprite } from '../sprites.ts';
import { ViewPort } from '../structures.ts';
import { afterBlit, capture, paint, portAt, surfaceOf, WordCycles, type Surface } from '../surface.ts';
import { colourMove, move } from '../viewports.ts';
import {
  Bob,
  BobFlag,
  boxOf,
  DBufPacket,
  GelFlag,
  gelsOf,
  infoOf,
  isSprite,
  rowBytesOf,
  unlink,
  VSprite,
} from './list.ts';

/** By this column, the chips have fetched a line's sprites. */
const AFTER_SPRITES = 0x38;
const FIRST_SPRITE_LINE = 0x1b;
const FIRST_SPRITE_COLOUR = 17;

const bobOf = (system: System, gel: VSprite) => Bob(system, gel.VSBob);
const savedPlane = (system: System, gel: VSprite, plane: number) =>
  bobOf(system, gel).SaveBuffer + plane * rowBytesOf(gel) * gel.Height;

/** One of a GEL's own planes, with its corner at x,y. */
export const bitsAt = (system: System, gel: VSprite, plane: number, x = gel.X, y = gel.Y) =>
  shifted(Plane.read(system, plane, rowBytesOf(gel), boxOf(gel, 0, 0)).bits, x, y);

function erase(system: System, surface: Surface, gel: VSprite): void {
  const { OldX, OldY, Turn } = gel;
  gel.Turn = 0;
  if (Turn === 0 || bobOf(system, gel).Flags & BobFlag.stays) return;
  const ink = (plane: number) => bitsAt(system, gel, savedPlane(system, gel, plane), OldX, OldY);
  paint(system, surface, { box: boxOf(gel, OldX, OldY), ink, cycles: WordCycles.copy });
}

function draw(system: System, surface: Surface, gel: VSprite, turn: number): void {
  const bob = bobOf(system, gel);
  const box = boxOf(gel);
  if (gel.Flags & GelFlag.savesBackground && bob.SaveBuffer) {
    const own = moved(box, -box.left, -box.top);
    capture(system, surface, box).forEach(({ bits }, plane) =>
      Plane.edit(system, savedPlane(system, gel, plane), rowBytesOf(gel), own, (saved) =>
        system.charge(WordCycles.copy * saved.paint(own, shifted(bits, -box.left, -box.top))),
      ),
    );
    gel.Turn = turn;
  }
  gel.set({ OldX: box.left, OldY: box.top });
  const stencil =
    gel.Flags & GelFlag.overlay && bob.ImageShadow ? bitsAt(system, gel, bob.ImageShadow) : undefined;
  paint(system, surface, { box, stencil, ink: pickedInk(system, gel, box) });
}

/** With two bitmaps, what was saved of the other one is kept aside. */
function changeBuffer(system: System, gel: VSprite): void {
  const bob = bobOf(system, gel);
  if (bob.DBuffer === 0) return;
  const other = DBufPacket(system, bob.DBuffer);
  const { BufX, BufY, Turn, BufBuffer } = other;
  other.set({ BufX: gel.OldX, BufY: gel.OldY, Turn: gel.Turn, BufBuffer: bob.SaveBuffer });
  gel.set({ OldX: BufX, OldY: BufY, Turn });
  bob.SaveBuffer = BufBuffer;
}

/** As in the list, except where a Bob names one that it comes before or after. */
function drawingOrder(system: System, gels: readonly VSprite[]): VSprite[] {
  const bobs = gels.map((gel) => ({
    gel,
    address: gel.VSBob,
    before: bobOf(system, gel).Before,
    after: bobOf(system, gel).After,
  }));
  const waiting = new Set(bobs);
  const take = (bob: (typeof bobs)[number]): VSprite[] =>
    waiting.delete(bob)
      ? [
          ...bobs
            .filter(({ address, before }) => address === bob.after || before === bob.address)
            .flatMap(take),
          bob.gel,
        ]
      : [];
  return bobs.flatMap(take);
}

function remove(system: System, gel: VSprite): void {
  unlink(system, gel);
  gel.Flags |= GelFlag.gone;
  bobOf(system, gel).Flags |= BobFlag.left;
}

function drawBobs(system: System, port: number, gels: readonly VSprite[]): void {
  if (gels.length === 0) return;
  const surface = surfaceOf(system, portAt(system, port));
  for (const gel of gels) changeBuffer(system, gel);
  for (const gel of gels.toSorted((a, b) => b.Turn - a.Turn)) erase(system, surface, gel);
  drawingOrder(system, gels).forEach((gel, index) => {
    const { Flags, DBuffer } = bobOf(system, gel);
    if (!(Flags & BobFlag.leaving)) draw(system, surface, gel, index + 1);
    else if (DBuffer === 0 || DBufPacket(system, DBuffer).Turn === 0) remove(system, gel);
  });
}

/** Each gets a sprite that is free by then, and whose partner needs no other colours. */
function spriteInstructions(
  system: System,
  gels: readonly VSprite[],
  viewPort: number,
  usable: number,
): Instruction[] {
  const top = beamAt(system, viewPort, 0, 0).y;
  const sprites = Array.from({ length: 8 }, () => ({ freeFrom: FIRST_SPRITE_LINE, colours: 0 }));
  const steps = gels.flatMap((gel) => {
    const { Height, SprColors, ImageData } = gel;
    const place = beamAt(system, viewPort, gel.X, gel.Y);
    const isFree = (number: number) => sprites[number].freeFrom < place.y;
    const number = sprites.findIndex(
      (_, each) =>
        usable & (1 << each) &&
        isFree(each) &&
        (isFree(each ^ 1) || !SprColors || sprites[each ^ 1].colours === SprColors),
    );
    gel.Flags = number < 0 ? gel.Flags | GelFlag.noSpriteLeft : gel.Flags & ~GelFlag.noSpriteLeft;
    if (number < 0) return [];
    sprites[number] = { freeFrom: place.y + Height, colours: SprColors };
    const pair = (register: number, value: number) => [
      move(register, value >>> 16),
      move(register + 2, value),
    ];
    const colours = (SprColors ? [0, 1, 2] : []).map((index) =>
      colourMove(FIRST_SPRITE_COLOUR + 4 * (number >> 1) + index, system.word(SprColors + 2 * index)),
    );
    const pointer = Register.SPR0PTH + 4 * number;
    const start = [
      ...pair(pointer, ImageData),
      ...pair(Register.SPR0POS + 8 * number, controlWords(place, Height)),
      ...colours,
    ];
    return [
      { line: place.y - 1, moves: start },
      { line: place.y + Height - 1, moves: pair(pointer, emptySprite(system)) },
    ];
  });
  return steps
    .sort((a, b) => a.line - b.line)
    .flatMap(({ line, moves }): Instruction[] => [[OpCode.wait, line - top, AFTER_SPRITES], ...moves]);
}

export const showingGels: Part = {
  calls: afterBlit({
    DrawGList(system, { a1: port, a0 }) {
      const gels = gelsOf(system, port);
      const sprites = gels.filter(isSprite);
      const viewPort = ViewPort(system, a0);
      drawBobs(
        system,
        port,
        gels.filter((gel) => !isSprite(gel) && gel.VSBob),
      );
      if (a0 === 0 || (sprites.length === 0 && viewPort.SprIns === 0)) return;
      viewPort.SprIns ||= newCopList(system);
      if (viewPort.SprIns)
        setInstructions(
          system,
          viewPort.SprIns,
          spriteInstructions(system, sprites, a0, infoOf(system, port).sprRsrvd),
        );
    },
    RemIBob(system, { a0, a1: port }) {
      const gel = VSprite(system, Bob(system, a0).BobVSprite);
      erase(system, surfaceOf(system, portAt(system, port)), gel);
      remove(system, gel);
    },
  }),
};
