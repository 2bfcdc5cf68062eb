/** A 1-bit image in the guest's memory, and the places in it that the guest really reads. */
import type { Point } from '../../base/geometry.ts';
import { Mode } from '../../cpu/operands.ts';
import { decode } from '../../cpu/variants.ts';
import type { Machine } from '../../machine/machine.ts';
import { dataRegisters } from '../../machine/named-registers.ts';
import type { Access } from '../../machine/probes.ts';
import { cutAfter } from '../history/stamped.ts';
import { twinOf } from '../history/twin.ts';
import { readPlanes, rowBytes } from './bitmap.ts';

/** A run of pixels in one row: one for a bit test, otherwise all that the access covered. */
export type ContourRead = Point & {
  readonly width: number;
};

/** What there is to say of a pixel. Each outranks those before it. */
export enum Mark {
  Clear,
  /** Read by the fill and found clear. */
  Span,
  Outline,
  Gap,
  Start,
  Tested,
}

export const MAX_CONTOUR_SIDE = 2048;

/** Longer than a fill spends on recolouring the widest row. */
const RECENT_SECONDS = 0.1;
/** So many reads at least can be taken back. */
const KEPT_READS = 1 << 16;

/** A read, or else the entry into the fill routine. */
interface TrailEntry {
  readonly cycle: number;
  readonly read?: ContourRead;
  readonly isFirst: boolean;
}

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
    return machine.register(dataRegisters[(opcode >> bit.shift) & 7]) & 7;
  }
  return undefined;
}

export class Contour {
  /** Rows are whole words, as in a bitplane. */
  readonly bytesPerRow: number;
  readonly length: number;
  /** One byte a pixel: 1 where the guest has read since it entered the fill routine, or last set to work. */
  readonly visited: Uint8Array;
  firstRead?: ContourRead;
  lastRead?: ContourRead;
  private checked?: { readonly cycle: number; readonly gaps: readonly Point[] };
  /** When the guest last read the image or entered the fill routine. */
  private activeAt = -Infinity;
  private readonly trail: TrailEntry[] = [];
  private forecast?: { readonly cycle: number; readonly read?: ContourRead };

  constructor(
    private readonly machine: Machine,
    readonly address: number,
    readonly width: number,
    readonly height: number,
  ) {
    this.bytesPerRow = rowBytes(width);
    this.length = this.bytesPerRow * height;
    this.visited = new Uint8Array(width * height);
  }

  /** What a check found, until the machine runs on. */
  get gaps(): readonly Point[] {
    return this.checked?.cycle === this.machine.cycle ? this.checked.gaps : [];
  }

  set gaps(gaps: readonly Point[]) {
    this.checked = { cycle: this.machine.cycle, gaps };
  }

  /** The place most worth a look, and why. */
  get focus(): { on: 'start' | 'read' | 'gap'; at: Point } | undefined {
    const { start, lastRead, gaps } = this;
    if (gaps.length > 0) return { on: 'gap', at: gaps[0] };
    if (!this.active || !start) return undefined;
    return lastRead ? { on: 'read', at: lastRead } : { on: 'start', at: start };
  }

  /** From live memory, one byte a pixel: 1 where the bit is set. */
  pixels(): Uint8Array {
    return readPlanes(this.machine, this);
  }

  /** A `Mark` for each pixel. Those of a fill show only while it is at work. */
  marks(): Uint8Array {
    const { active, visited, width } = this;
    const marks = this.pixels().map((set, at) =>
      set ? Mark.Outline : active && visited[at] ? Mark.Span : Mark.Clear,
    );
    for (const { x, y } of this.gaps) marks[y * width + x] ||= Mark.Gap;
    if (active) {
      this.cover(marks, this.start, Mark.Start);
      this.cover(marks, this.lastRead, Mark.Tested);
    }
    return marks;
  }

  /** Takes note of the accesses of the instruction that has just run. */
  observe(accesses: readonly Access[]): void {
    for (const read of this.readsAmong(accesses, this.machine)) {
      this.add({ cycle: this.machine.cycle, read, isFirst: !this.active });
    }
  }

  forgetReads(): void {
    this.visited.fill(0);
    this.firstRead = this.lastRead = this.forecast = this.checked = undefined;
    this.activeAt = -Infinity;
  }

  beginFill(): void {
    this.add({ cycle: this.machine.cycle, isFirst: true });
  }

  goBackTo(cycle: number): void {
    const { trail } = this;
    if (cutAfter(trail, cycle).length === 0) return;
    this.forgetReads();
    const fillStart = trail.findLastIndex(({ isFirst }) => isFirst);
    for (const entry of trail.slice(Math.max(0, fillStart))) this.take(entry);
  }

  private add(entry: TrailEntry): void {
    if (this.trail.push(entry) > 2 * KEPT_READS) this.trail.splice(0, KEPT_READS);
    this.take(entry);
  }

  private take({ cycle, read, isFirst }: TrailEntry): void {
    if (isFirst) this.forgetReads();
    this.firstRead ??= read;
    this.lastRead = read;
    this.activeAt = cycle;
    this.cover(this.visited, read, 1);
  }

  private get active(): boolean {
    const { cycle, cyclesPerSecond } = this.machine;
    return cycle >= this.activeAt && cycle - this.activeAt < cyclesPerSecond * RECENT_SECONDS;
  }

  /** The fill's first read, which may be still to come. */
  private get start(): ContourRead | undefined {
    if (this.firstRead || !this.active) return this.firstRead;
    const { cycle } = this.machine;
    if (this.forecast?.cycle !== cycle) this.forecast = { cycle, read: this.nextRead() };
    return this.forecast.read;
  }

  /** Found by letting a second machine run ahead. */
  private nextRead(): ContourRead | undefined {
    const twin = twinOf(this.machine);
    const untilFrame = twin.frame + 2;
    let read: ContourRead | undefined;
    twin.setWatch(this.address, this.length, true);
    while (!read && twin.frame < untilFrame && twin.run({ untilFrame }) !== 'halted') {
      read = this.readsAmong(twin.watchedAccesses, twin).at(0);
    }
    twin.setWatch(this.address, this.length, false);
    return read;
  }

  private readsAmong(accesses: readonly Access[], machine: Machine): ContourRead[] {
    return accesses.flatMap(({ address, size, write }) => {
      const offset = address - this.address;
      if (write || offset < 0 || offset >= this.length) return [];
      const bit = size === 1 ? bitJustTested(machine) : undefined;
      const x = (offset % this.bytesPerRow) * 8 + (bit === undefined ? 0 : 7 - bit);
      const y = Math.floor(offset / this.bytesPerRow);
      return x < this.width
        ? { x, y, width: bit === undefined ? Math.min(size * 8, this.width - x) : 1 }
        : [];
    });
  }

  private cover(pixels: Uint8Array, read: ContourRead | undefined, value: number): void {
    if (read) pixels.fill(value, read.y * this.width + read.x, read.y * this.width + read.x + read.width);
  }
}
