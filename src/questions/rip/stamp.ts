/** What a blit does to one plane, whatever was there before. */

/** In the order of the minterms' bits, from the highest. */
export enum Source {
  A,
  B,
  C,
}

export interface Operands {
  readonly words: number;
  readonly rows: number;
  readonly minterms: number;
  readonly shifts: readonly number[];
  readonly isDescending: boolean;
  /** Of A's first and last word. */
  readonly masks: readonly [number, number];
  /** The source that brings what was there, or -1. */
  readonly background: number;
  /** By source: its rows, or the word in its data register. */
  readonly inputs: readonly (Uint8Array | number)[];
}

/** What becomes of a pixel. */
export enum Ink {
  Kept,
  Cleared,
  Set,
}

const result = (minterms: number, bits: readonly number[]) =>
  (minterms >> (4 * bits[Source.A] + 2 * bits[Source.B] + bits[Source.C])) & 1;

/** By the sources' three bits. A pixel that is inverted counts as set, as it is on an empty screen. */
function inkTable({ minterms, background }: Operands): Ink[] {
  return Array.from({ length: 8 }, (_, index) => {
    const bits = [index >> 2, (index >> 1) & 1, index & 1];
    const [onClear, onSet] = [0, 1].map((old) =>
      result(minterms, background < 0 ? bits : bits.with(background, old)),
    );
    return onClear ? Ink.Set : onSet ? Ink.Kept : Ink.Cleared;
  });
}

/** Of two, the mask is the one that alone can keep a pixel. */
function imageOf({ inputs }: Operands, table: readonly Ink[]): Source {
  const read = [Source.A, Source.B, Source.C].filter((source) => typeof inputs[source] !== 'number');
  const isMask = (source: Source) =>
    [0, 1].some((bit) =>
      table.every((ink, index) => ((index >> (2 - source)) & 1) !== bit || ink === Ink.Kept),
    );
  return read.find((source) => !isMask(source)) ?? read[0];
}

/** One byte a pixel, row after row, which is how the blitter shifts them. */
function pixelsOf({ words, rows, masks, isDescending, inputs }: Operands, source: Source): Uint8Array {
  const input = inputs[source];
  const [leftMask, rightMask] = isDescending ? masks.toReversed() : masks;
  const pixels = new Uint8Array(16 * words * rows);
  for (let at = 0; at < words * rows; at++) {
    let word = typeof input === 'number' ? input : (input[2 * at] << 8) | input[2 * at + 1];
    if (source === Source.A && at % words === 0) word &= leftMask;
    if (source === Source.A && at % words === words - 1) word &= rightMask;
    for (let bit = 0; bit < 16; bit++) pixels[16 * at + bit] = (word >> (15 - bit)) & 1;
  }
  return pixels;
}

export class Stamp {
  readonly width: number;
  readonly height: number;
  /** The source that has the image, as opposed to its mask. */
  readonly image: Source;
  /** It only cuts the hole that a second blit will draw in. */
  readonly isEraser: boolean;
  private readonly table: readonly Ink[];
  private pixels?: Uint8Array;

  constructor(private readonly operands: Operands) {
    const { words, rows, masks, background } = operands;
    this.table = inkTable(operands);
    this.image = imageOf(operands, this.table);
    this.isEraser = !this.table.includes(Ink.Set);
    // A blit that shifts has a spare word, which its mask blanks.
    const hasSpare = words > 1 && masks[1] === 0 && (this.image === Source.A || background >= 0);
    this.width = 16 * (words - Number(hasSpare));
    this.height = rows;
  }

  /** Some pixels are kept. */
  get isMasked(): boolean {
    return this.table.includes(Ink.Kept) && this.inks.includes(Ink.Kept);
  }

  /** An `Ink` for each pixel, as the image lies in memory, before it is shifted. */
  get inks(): Uint8Array {
    return (this.pixels ??= this.draw());
  }

  private draw(): Uint8Array {
    const { operands, width, height, table, image } = this;
    const { words, shifts, isDescending, inputs } = operands;
    const [a, b, c] = [Source.A, Source.B, Source.C].map((source) => pixelsOf(operands, source));
    const lagOf = (source: Source) => (isDescending ? -1 : 1) * (shifts[image] - shifts[source]);
    const lagA = lagOf(Source.A);
    const lagB = typeof inputs[Source.B] === 'number' ? 0 : lagOf(Source.B);
    const lagC = lagOf(Source.C);
    const left = isDescending ? 16 * words - width : 0;
    const inks = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = 16 * words * y + left; x < width; x++, at++)
        inks[y * width + x] = table[(a[at + lagA] << 2) | (b[at + lagB] << 1) | c[at + lagC]];
    }
    return inks;
  }
}
