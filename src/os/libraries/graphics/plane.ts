/** A box of one bitplane on the host. All drawing is done on these, sixteen pixels at a time as by the blitter. */
import { CallError } from '../../call-error.ts';
import type { System } from '../../system.ts';
import { heightOf, holds, isEmpty, widthOf, type Box } from './boxes.ts';

/** The sixteen pixels from x on. */
export type Bits = (x: number, y: number) => number;
/** What becomes of the sixteen pixels from x on. */
export type Ink = (x: number, y: number, old: number) => number;

export const ALL = 0xffff;
export const solid: Bits = () => ALL;
export const blank: Bits = () => 0;
export const shifted =
  (bits: Bits, dx: number, dy: number): Bits =>
  (x, y) =>
    bits(x - dx, y - dy);

const MOST_BYTES = 2 << 20;
/** The history spends about this much on each write, so changes that are closer are written as one. */
const WRITE_GAP = 400;
/** A box is charged a cycle for so many bytes, even where nothing is drawn. That bounds the host's work. */
const BYTES_PER_CYCLE = 16;

const firstByteOf = ({ left }: Box) => (left >> 4) * 2;
const bytesAcross = (box: Box) => ((box.right + 15) >> 4) * 2 - firstByteOf(box);

function admit(system: System, box: Box, rowBytes: number): number {
  if (isEmpty(box)) return 0;
  const length = (heightOf(box) - 1) * Math.abs(rowBytes) + bytesAcross(box);
  if (Math.max(length, bytesAcross(box) * heightOf(box)) > MOST_BYTES)
    throw new CallError(`was given ${widthOf(box)}x${heightOf(box)} pixels in rows of ${rowBytes} bytes`);
  system.charge(Math.floor((bytesAcross(box) * heightOf(box)) / BYTES_PER_CYCLE));
  return length;
}

export class Plane {
  /** Where pixel 0,0 would be in `bytes`. */
  private readonly origin: number;

  private constructor(
    readonly box: Box,
    private readonly rowBytes: number,
    private readonly bytes: Uint8Array,
  ) {
    this.origin = Plane.originOf(box, rowBytes);
  }

  static blank(system: System, box: Box): Plane {
    const rowBytes = bytesAcross(box);
    return new Plane(box, rowBytes, new Uint8Array(admit(system, box, rowBytes)));
  }

  /** Pixel 0,0 is at `address`. The bytes between the rows are read too, but take no emulated time. */
  static read(system: System, address: number, rowBytes: number, box: Box): Plane {
    const start = (address & ~1) - Plane.originOf(box, rowBytes);
    return new Plane(box, rowBytes, system.machine.peekBytes(start, admit(system, box, rowBytes)));
  }

  /** Reads a box of the guest's plane, and writes back what `change` has changed. */
  static edit(system: System, address: number, rowBytes: number, box: Box, change: (plane: Plane) => void) {
    const plane = Plane.read(system, address, rowBytes, box);
    const { bytes } = plane;
    const before = bytes.slice();
    change(plane);
    const start = (address & ~1) - plane.origin;
    for (let first = 0; first < bytes.length; first++) {
      if (bytes[first] === before[first]) continue;
      let last = first;
      for (let at = first; at < bytes.length && at < last + WRITE_GAP; at++) {
        if (bytes[at] !== before[at]) last = at;
      }
      if (last === first) system.machine.poke(start + first, 1, bytes[first]);
      else system.machine.pokeBytes(start + first, bytes.subarray(first, last + 1));
      first = last;
    }
  }

  private static originOf(box: Box, rowBytes: number): number {
    return -firstByteOf(box) - (rowBytes < 0 ? box.bottom - 1 : box.top) * rowBytes;
  }

  /** Those that are outside the box mean nothing. */
  readonly bits: Bits = (x, y) => {
    const { bytes } = this;
    const at = this.origin + y * this.rowBytes + (x >> 3);
    return (((bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2]) >> (8 - (x & 7))) & ALL;
  };

  has(x: number, y: number): boolean {
    return holds(this.box, x, y) && this.bits(x, y) >> 15 === 1;
  }

  plot(x: number, y: number): void {
    if (holds(this.box, x, y)) this.bytes[this.origin + y * this.rowBytes + (x >> 3)] |= 0x80 >> (x & 7);
  }

  /** Changes the pixels that `stencil` has, in a box within the plane's. Returns how many words it met. */
  paint(box: Box, ink: Ink, stencil = solid): number {
    if (isEmpty(box)) return 0;
    const { bytes } = this;
    let words = 0;
    for (let y = box.top; y < box.bottom; y++) {
      for (let x = box.left & ~15; x < box.right; x += 16) {
        let mask = stencil(x, y) & ALL;
        if (x < box.left) mask &= ALL >> (box.left - x);
        if (x + 16 > box.right) mask &= ALL << (x + 16 - box.right);
        if (mask === 0) continue;
        const at = this.origin + y * this.rowBytes + (x >> 3);
        const old = (bytes[at] << 8) | bytes[at + 1];
        const word = (old & ~mask) | (ink(x, y, old) & mask);
        bytes[at] = word >> 8;
        bytes[at + 1] = word;
        words++;
      }
    }
    return words;
  }
}

/** The pen of a pixel. */
export const penAt = (planes: readonly Plane[], x: number, y: number) =>
  planes.reduce((pen, plane, number) => pen | (Number(plane.has(x, y)) << number), 0);
