/** GELs are Bobs and virtual sprites. A RastPort's are in one list, sorted from the top left. */
import { chain, structure } from '../../../fields.ts';
import type { Part, System } from '../../../system.ts';
import { sized } from '../boxes.ts';
import { portAt } from '../surface.ts';

// prettier-ignore
export const
  GelsInfo = structure(38, {
    byte: { sprRsrvd: 0 },
    long: { gelHead: 2, gelTail: 6, collHandler: 18 },
    signedWord: { leftmost: 22, rightmost: 24, topmost: 26, bottommost: 28 },
  }),
  VSprite = structure(58, {
    /** `Turn` is the stand-in's own, in the place of DrawPath: its place in the order of drawing, while its background is saved. */
    long: { NextVSprite: 0, PrevVSprite: 4, Turn: 8, ImageData: 36, BorderLine: 40, CollMask: 44, SprColors: 48, VSBob: 52 },
    signedWord: { OldY: 16, OldX: 18, Y: 22, X: 24, Height: 26, Width: 28, Depth: 30 },
    word: { Flags: 20, MeMask: 32, HitMask: 34 },
    byte: { PlanePick: 56, PlaneOnOff: 57 },
  }),
  Bob = structure(30, {
    word: { Flags: 0 },
    long: { SaveBuffer: 2, ImageShadow: 6, Before: 10, After: 14, BobVSprite: 18, DBuffer: 26 },
  }),
  DBufPacket = structure(12, { signedWord: { BufY: 0, BufX: 2 }, long: { Turn: 4, BufBuffer: 8 } });

export type VSprite = ReturnType<typeof VSprite>;
export type Bob = ReturnType<typeof Bob>;

export const GelFlag = { sprite: 1, savesBackground: 2, overlay: 4, gone: 0x400, noSpriteLeft: 0x800 };
export const BobFlag = { stays: 1, systemBits: 0xff00, leaving: 0x400, left: 0x800 };

export const infoOf = (system: System, port: number) => GelsInfo(system, portAt(system, port).GelsInfo);
export const isSprite = ({ Flags }: VSprite) => (Flags & GelFlag.sprite) !== 0;
export const rowBytesOf = (gel: VSprite) => (isSprite(gel) ? 2 : 2 * gel.Width);
export const boxOf = (gel: VSprite, x = gel.X, y = gel.Y) => sized(x, y, 8 * rowBytesOf(gel), gel.Height);

/** Without the two that mark its ends. */
export function gelsOf(system: System, port: number): VSprite[] {
  const info = infoOf(system, port);
  return info.address ? chain(system, VSprite, info.gelHead, 'NextVSprite').slice(1, -1) : [];
}

function link(gels: readonly VSprite[]): void {
  gels.forEach((gel, index) => {
    const next = gels.at(index + 1)?.address ?? 0;
    const previous = index > 0 ? gels[index - 1].address : 0;
    if (gel.NextVSprite !== next || gel.PrevVSprite !== previous)
      gel.set({ NextVSprite: next, PrevVSprite: previous });
  });
}

function sort(system: System, port: number, added: readonly VSprite[] = []): void {
  const { address, gelHead, gelTail } = infoOf(system, port);
  if (address === 0) return;
  const gels = [
    ...gelsOf(system, port).filter((gel) => added.every((other) => other.address !== gel.address)),
    ...added,
  ];
  link([VSprite(system, gelHead), ...gels.sort((a, b) => a.Y - b.Y || a.X - b.X), VSprite(system, gelTail)]);
}

export function unlink(system: System, { NextVSprite, PrevVSprite }: VSprite): void {
  if (PrevVSprite) VSprite(system, PrevVSprite).NextVSprite = NextVSprite;
  if (NextVSprite) VSprite(system, NextVSprite).PrevVSprite = PrevVSprite;
}

function addBob(system: System, bob: Bob, port: number): void {
  const gel = VSprite(system, bob.BobVSprite);
  const isListed = gelsOf(system, port).some(({ address }) => address === gel.address);
  bob.Flags &= ~BobFlag.systemBits;
  if (isListed) return;
  gel.set({ Turn: 0, VSBob: bob.address, Flags: gel.Flags & ~GelFlag.gone });
  if (bob.DBuffer) DBufPacket(system, bob.DBuffer).Turn = 0;
  sort(system, port, [gel]);
}

export const gelList: Part = {
  calls: {
    InitGels(system, { a0: head, a1: tail, a2: info }) {
      GelsInfo(system, info).set({ gelHead: head, gelTail: tail });
      VSprite(system, head).set({ X: -0x8000, Y: -0x8000, NextVSprite: tail, PrevVSprite: 0 });
      VSprite(system, tail).set({ X: 0x7fff, Y: 0x7fff, NextVSprite: 0, PrevVSprite: head });
    },
    AddVSprite: (system, { a0, a1 }) => sort(system, a1, [VSprite(system, a0)]),
    AddBob: (system, { a0, a1 }) => addBob(system, Bob(system, a0), a1),
    RemVSprite: (system, { a0 }) => unlink(system, VSprite(system, a0)),
    SortGList: (system, { a1 }) => sort(system, a1),
  },
};
