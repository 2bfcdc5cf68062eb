/** graphics.library's structures and flags, by the names of Commodore's C includes. */
import { structure } from '../../fields.ts';
import type { System } from '../../system.ts';

// prettier-ignore
export const
  GfxBase = structure(544, {
    long: { ActiView: 34, copinit: 38, LOFlist: 50, SHFlist: 54, DefaultFont: 154, SimpleSprites: 208 },
    word: {
      Modes: 158, system_bplcon0: 164, MaxDisplayRow: 212, MaxDisplayColumn: 214, NormalDisplayRows: 216,
      NormalDPMX: 220, NormalDPMY: 222, MicrosPerLine: 232, MinDisplayColumn: 234,
    },
    byte: { VBlank: 160, SpriteReserved: 166, ChipRevBits0: 236 },
    inner: { TextFonts: 140 },
  }),
  Rectangle = structure(8, { signedWord: { MinX: 0, MinY: 2, MaxX: 4, MaxY: 6 } }),
  BitMap = structure(40, { word: { BytesPerRow: 0, Rows: 2, pad: 6 }, byte: { Depth: 5 }, inner: { Planes: 8 } }),
  RastPort = structure(100, {
    long: { Layer: 0, BitMap: 4, AreaPtrn: 8, AreaInfo: 16, GelsInfo: 20, Font: 52 },
    byte: { Mask: 24, FgPen: 25, BgPen: 26, AOlPen: 27, DrawMode: 28, linpatcnt: 30, AlgoStyle: 56 },
    signedByte: { AreaPtSz: 29 },
    word: { Flags: 32, LinePtrn: 34, TxHeight: 58, TxWidth: 60, TxBaseline: 62 },
    signedWord: { cp_x: 36, cp_y: 38, TxSpacing: 64 },
  }),
  AreaInfo = structure(24, {
    long: { VctrTbl: 0, VctrPtr: 4, FlagTbl: 8, FlagPtr: 12 },
    signedWord: { Count: 16, MaxCount: 18 },
  }),
  Layer = structure(160, {
    /** `Backing` is the stand-in's own, in reserved fields: a BitMap, and its corner, for what other layers hide. */
    long: {
      front: 0, back: 4, rp: 12, SuperBitMap: 32, Window: 40, LayerInfo: 68, BackFill: 118, Backing: 122,
      ClipRegion: 126, DamageList: 156,
    },
    word: { Flags: 30 },
    signedWord: { Scroll_X: 44, Scroll_Y: 46, Width: 134, Height: 136, BackingX: 138, BackingY: 140 },
    inner: { bounds: 16 },
  }),
  Region = structure(12, { long: { RegionRectangle: 8 }, inner: { bounds: 0 } }),
  RegionRectangle = structure(16, { long: { Next: 0, Prev: 4 }, inner: { bounds: 8 } }),
  TextAttr = structure(8, { long: { Name: 0 }, word: { YSize: 4 }, byte: { Style: 6, Flags: 7 } }),
  TextFont = structure(52, {
    long: { Name: 10, CharData: 34, CharLoc: 40, CharSpace: 44, CharKern: 48 },
    word: { YSize: 20, XSize: 24, Baseline: 26, BoldSmear: 28, Accessors: 30, Modulo: 38 },
    // Depth and ColorData are a ColorTextFont's.
    byte: { Type: 8, Style: 22, Flags: 23, LoChar: 32, HiChar: 33, Depth: 54 },
    inner: { ColorData: 64 },
  }),
  TextExtent = structure(12, { word: { Width: 0, Height: 2 }, inner: { Extent: 4 } }),
  View = structure(18, {
    long: { ViewPort: 0, LOFCprList: 4, SHFCprList: 8 },
    signedWord: { DyOffset: 12, DxOffset: 14 },
    word: { Modes: 16 },
  }),
  ViewPort = structure(40, {
    long: { Next: 0, ColorMap: 4, DspIns: 8, SprIns: 12, ClrIns: 16, UCopIns: 20, RasInfo: 36 },
    signedWord: { DWidth: 24, DHeight: 26, DxOffset: 28, DyOffset: 30 },
    word: { Modes: 32 },
    byte: { SpritePriorities: 34 },
  }),
  /** ViewExtra and ViewPortExtra begin alike. `Owner` is their View or ViewPort. */
  Extra = structure(66, {
    long: { Succ: 0, Owner: 24 },
    byte: { Type: 8, Subsystem: 14, Subtype: 15 },
    inner: { DisplayClip: 28 },
  }),
  RasInfo = structure(12, { long: { Next: 0, BitMap: 4 }, signedWord: { RxOffset: 8, RyOffset: 10 } }),
  ColorMap = structure(52, {
    /** `PensInUse` is the stand-in's own, in the place of cm_batch_items: a bit for each. */
    long: { ColorTable: 4, vpe: 8, vp: 20, NormalDisplayInfo: 24, PensInUse: 32, VPModeID: 36 },
    word: { Count: 2 },
    byte: { Type: 1 },
  }),
  CopList = structure(54, {
    /** `View` is the stand-in's own, in a system field: the one that MakeVPort was given. */
    long: { Next: 0, View: 4, ViewPort: 8, CopIns: 12, CopPtr: 16, CopLStart: 20, CopSStart: 24 },
    word: { Count: 28, MaxCount: 30 },
  }),
  CopIns = structure(6, { word: { OpCode: 0 }, signedWord: { first: 2, second: 4 } }),
  UCopList = structure(12, { long: { Next: 0, FirstCopList: 4, CopList: 8 } }),
  CprList = structure(10, { long: { start: 4 }, word: { MaxCount: 8 } }),
  DBufInfo = structure(84, { inner: { SafeMessage: 8, DispMessage: 40 } }),
  SimpleSprite = structure(12, {
    long: { posctldata: 0 },
    word: { height: 4, num: 10 },
    signedWord: { x: 6, y: 8 },
  });

export type RastPort = ReturnType<typeof RastPort>;
export type Layer = ReturnType<typeof Layer>;
export type TextFont = ReturnType<typeof TextFont>;
export type View = ReturnType<typeof View>;
export type ViewPort = ReturnType<typeof ViewPort>;

export const gfxBase = (system: System) => GfxBase(system, system.base('graphics'));

export const DrawMode = { jam1: 0, jam2: 1, complement: 2, inverse: 4 };

/** Of a View or a ViewPort, and the low word of a mode's ID. */
export const Mode = {
  lace: 0x0004,
  superHires: 0x0020,
  secondPlayfieldInFront: 0x0040,
  halfBrite: 0x0080,
  dualPlayfield: 0x0400,
  ham: 0x0800,
  hidden: 0x2000,
  sprites: 0x4000,
  hires: 0x8000,
};
