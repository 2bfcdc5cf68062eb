/** The machine's marks for each part of the past, so that a search can pass over the parts in which nothing of interest happened. */
import type { Machine } from '../../machine/machine.ts';
import type { MarkRange } from '../../machine/mark-set.ts';
import { zoneOf } from '../../signals/mark-layout.ts';
import { BitLog } from './bit-log.ts';
import { Rest } from './rest.ts';
import { Shelf } from './shelf.ts';

const CHAPTER_FRAMES = 128;
/** On the host's clock, so that a machine with much RAM spends about a hundredth of its time on them. */
const PAUSE_MS_A_ZONE = 0.15;

/** Each zone of the marks has a shelf of its own, so that a busy picture does not crowd out the variables and the code. */
export class Chapters {
  bytes = 0;
  private readonly shelves = new Map<number, Shelf>();
  /** Which of the CPU's registers each chapter's instructions may have written. */
  private readonly registers = new BitLog();
  /** Where the chapter that is open began. */
  private openedAt = 0;
  private dueFrame = CHAPTER_FRAMES;
  private readonly rest = new Rest();

  isDue(frame: number): boolean {
    return frame >= this.dueFrame && this.rest.isOver();
  }

  /** Ends the chapter that is open. The machine must be at the latest moment. */
  close({ marks, cycle, frame }: Machine, budget: number): void {
    this.registers.add(this.openedAt, cycle, BigInt(marks.registersWritten));
    for (const [zone, made] of marks.take()) {
      const shelf = this.shelves.get(zone) ?? new Shelf(zone);
      this.shelves.set(zone, shelf);
      this.change(shelf, () => shelf.add(this.openedAt, cycle, made));
    }
    for (let shelf; this.bytes > budget && (shelf = this.fullest());)
      this.change(shelf, shelf.shrink.bind(shelf));
    this.openedAt = cycle;
    this.dueFrame = frame + CHAPTER_FRAMES;
    this.rest.begin(marks.zones.length * PAUSE_MS_A_ZONE);
  }

  dropAfter(cycle: number): void {
    for (const shelf of this.shelves.values()) this.change(shelf, () => shelf.dropAfter(cycle));
    this.registers.dropAfter(cycle);
    this.openedAt = Math.min(this.openedAt, Math.max(cycle, 0));
    this.dueFrame = 0;
    this.rest.begin(0);
  }

  /**
   * Of the chapters that begin by `cycle`, the end of the last that may have a mark in one of the ranges, or else -1.
   * The machine has the marks of the one that is open.
   */
  lastMarked({ marks }: Machine, ranges: readonly MarkRange[], cycle: number): number {
    if (cycle >= this.openedAt && ranges.some((range) => marks.hasAny(range))) return Infinity;
    let last = -1;
    for (const [zone, shelf] of this.shelves) {
      const inZone = ranges.filter((range) => zoneOf(range.first) <= zone && zone <= zoneOf(range.last));
      if (inZone.length > 0) last = Math.max(last, shelf.lastMarked(inZone, cycle));
    }
    return last;
  }

  /** As `lastMarked`, for the instructions that may write one of the registers. */
  lastWritten(machine: Machine, registers: number, cycle: number): number {
    const isOpen = cycle >= this.openedAt;
    if (isOpen && (machine.cycle < this.openedAt || machine.marks.registersWritten & registers))
      return Infinity;
    return this.registers.lastWith(BigInt(registers), cycle);
  }

  private change(shelf: Shelf, action: () => void): void {
    this.bytes -= shelf.bytes;
    action();
    this.bytes += shelf.bytes;
  }

  private fullest(): Shelf | undefined {
    let fullest: Shelf | undefined;
    for (const shelf of this.shelves.values())
      if (shelf.bytes > (fullest?.bytes ?? 0) && shelf.canShrink) fullest = shelf;
    return fullest;
  }
}
