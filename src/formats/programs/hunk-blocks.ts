/** The numbers of the AmigaDOS executable format, as in dos/doshunks.h. */
export enum HunkBlock {
  Unit = 0x3e7,
  Name = 0x3e8,
  Code = 0x3e9,
  Data = 0x3ea,
  Bss = 0x3eb,
  Reloc32 = 0x3ec,
  Reloc16 = 0x3ed,
  Reloc8 = 0x3ee,
  Ext = 0x3ef,
  Symbol = 0x3f0,
  Debug = 0x3f1,
  End = 0x3f2,
  Header = 0x3f3,
  Overlay = 0x3f5,
  Break = 0x3f6,
  /** Kickstart 2.0 took this number for `Reloc32Short` by mistake, and linkers have used it since. */
  Drel32 = 0x3f7,
  Drel16 = 0x3f8,
  Drel8 = 0x3f9,
  Library = 0x3fa,
  Index = 0x3fb,
  Reloc32Short = 0x3fc,
  RelReloc32 = 0x3fd,
  AbsReloc16 = 0x3fe,
  PpcCode = 0x4e9,
  RelReloc26 = 0x4ec,
}

/** In a block's number: a loader that does not know the block may skip it. */
export const ADVISORY = 1 << 29;

/** In the top bits of a size or a block number. With both set, a long word of memory flags follows the size. */
export const memoryFlags = { any: 0, chip: 1 << 30, fast: 1 << 31 };
