/** What the debugger can ask the core to take note of. */

/** The accesses that a watch sees. */
export enum Watch {
  CpuRead = 1,
  CpuWrite = 2,
  /** By any channel but the bitplanes. */
  DmaRead = 4,
  DmaWrite = 8,
  PlaneRead = 16,
}

export enum Note {
  /** An access that a watch saw. */
  Read = 1,
  Write = 2,
  Call = 4,
  Exception = 8,
  Return = 16,
  /** The rest tell how Denise made a row: words entering its shifters, spans inside the window, sprites in front. */
  PlaneLoad = 32,
  SpriteLoad = 64,
  WindowSpan = 128,
  SpritePixel = 256,
  Row = 512,
  /** The CPU begins an instruction, or puts one off for an interrupt or a trace exception. Only a trace has these. */
  Instruction = 1024,
  Interruption = 2048,
  /** The blitter's busy flag has cleared. Its last word is yet to be written. Only a trace has this too. */
  BlitEnd = 4096,
}

/** The modes of a `WindowSpan`. */
export enum Span {
  Dual = 1,
  Ham = 2,
}

/** Any other master is a DMA channel's bit. */
export const CPU = 0;

/** Which of the blitter's channels reads. */
export enum BlitterSource {
  A,
  B,
  C,
}

/** The cells of one note in the log. `detail` is the value that a write replaced, or the plane or source that reads. */
export enum Cell {
  Kind,
  Slot,
  Master,
  Pc,
  Address,
  Size,
  Value,
  Detail,
  Count,
}
