/** A 1-bit image in the guest's memory, and the places in it that the guest really reads. */
import { Mode } from '../cpu/operands.ts';
import { decode } from '../cpu/variants.ts';
import type { Access, Machine } from '../machine/machine.ts';

/** A run of pixels in one row: one for a bit test, otherwise all that the access covered. */
export interface ContourRead {
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

/** Longer than a fill spends on recolouring the widest row. */
const RECENT_SECONDS = 0.1;

const extensionBytes = (mode: Mode) => (mode === Mode.AbsoluteLong ? 4 : mode >= Mode.Displacement ? 2 : 0);

/** The bit number, if the instruction that ends at the PC is a BTST on memory. */
function bitJustTested(machine: Machine): number | undefined {
  const pc = machine.register('pc');
  for (let length = 2; length <= 8; length += 2) {
    const opcode = machine.peek(pc - length, 2);
    const variant = decode(opcode);
    if (variant?.operation !== 'btst') continue;
    const [bit, place] = variant.operands;
    if (place.mode < Mode.Indirect) continue;
    if (length !== 2 + extensionBytes(bit.mode) + extensionBytes(place.mode)) continue;
    if (bit.mode === Mode.ImmediateWord) return machine.peek(pc - length + 2, 2) & 7;
    return machine.register(`d${((opcode >> bit.shift) & 7) as 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}`) & 7;
  }
  return undefined;
}

export class Contour {
  /** Rows are whole words, as in a bitplane. */
  readonly bytesPerRow: number;
  readonly length: number;
  /** One byte a pixel: 1 where the guest has read since the fill routine was last entered. */
  readonly visited: Uint8Array;
  firstRead?: ContourRead;
  lastRead?: ContourRead;
  private lastReadCycle = 0;

  constructor(
    private readonly machine: Machine,
    readonly address: number,
    readonly width: number,
    readonly height: number,
  ) {
    this.bytesPerRow = Math.ceil(width / 16) * 2;
    this.length = this.bytesPerRow * height;
    this.visited = new Uint8Array(width * height);
  }

  /** The last read, while it is fresh enough for the guest to be still at work on the image. */
  get recentRead(): ContourRead | undefined {
    const { cycle, cyclesPerSecond } = this.machine;
    return cycle - this.lastReadCycle < cyclesPerSecond * RECENT_SECONDS ? this.lastRead : undefined;
  }

  /** From live memory, one byte a pixel: 1 where the bit is set. */
  pixels(): Uint8Array {
    const { width, height, bytesPerRow } = this;
    const bytes = this.machine.peekBytes(this.address, this.length);
    const pixels = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        pixels[y * width + x] = (bytes[y * bytesPerRow + (x >> 3)] >> (~x & 7)) & 1;
      }
    }
    return pixels;
  }

  /** Takes note of the accesses of the instruction that has just run. */
  observe(accesses: readonly Access[]): void {
    for (const { address, size, write } of accesses) {
      const offset = address - this.address;
      if (write || offset < 0 || offset >= this.length) continue;
      const bit = size === 1 ? bitJustTested(this.machine) : undefined;
      const x = (offset % this.bytesPerRow) * 8 + (bit === undefined ? 0 : 7 - bit);
      if (x >= this.width) continue;
      const y = Math.floor(offset / this.bytesPerRow);
      const width = bit === undefined ? Math.min(size * 8, this.width - x) : 1;
      this.lastRead = { x, y, width };
      this.lastReadCycle = this.machine.cycle;
      this.firstRead ??= this.lastRead;
      this.visited.fill(1, y * this.width + x, y * this.width + x + width);
    }
  }

  forgetReads(): void {
    this.visited.fill(0);
    this.firstRead = this.lastRead = undefined;
  }
}
