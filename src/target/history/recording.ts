/** All that is needed to be at any moment again: snapshots and the input between them, within a budget. */
import type { Machine } from '../../machine/machine.ts';
import type { Deed } from '../../machine/marks.ts';
import { Chapters } from './chapters.ts';
import { InputLog, type StampedInput } from './input-log.ts';
import { Pages, type PageList } from './pages.ts';
import { Rest } from './rest.ts';
import { countUpTo, cutAfter, type Stamped } from './stamped.ts';

export const DEFAULT_BUDGET_MB = 256;
/**
 * Of the budget. Neither takes from the other, since freed pages stay in memory. The rest is left for the machines that
 * replay, and for the deputy.
 */
const PAGES_SHARE = 23 / 64;
const CHAPTERS_SHARE = 5 / 32;
/** Of the budget. The pages make way for the input. */
const PAGES_AND_INPUT_SHARE = 1 / 2;
/** A run comes up for air at each multiple of this, and may then take a snapshot. */
export const STRIDE_FRAMES = 16;
/** Or one is due after this many inputs, which a program that calls the OS stand-in in a loop makes in a few frames. */
const SNAPSHOT_INPUTS = 10_000;
/** On the host's clock, so that snapshots cost a few per cent at most. A step back may have to replay as much. */
const PAUSE_MS = 20;
/** Up to this far from where the user is, or a search, nearer snapshots are worth more. Beyond it they are thinned evenly. */
const NEAR_FRAMES = 2000;

export interface Snapshot extends Stamped {
  readonly frame: number;
  readonly pages: PageList;
  /** The first has no earlier frames from which its pictures could be drawn again. */
  readonly withPictures: boolean;
}

/** A snapshot is of the machine as it arrived at its cycle, before any input of that cycle. */
export class Recording {
  /** In bytes. */
  budget = DEFAULT_BUDGET_MB * 2 ** 20;
  readonly snapshots: Snapshot[] = [];
  /** Counts the times that the past has been changed. */
  edition = 0;
  readonly inputs = new InputLog();
  private readonly pages = new Pages();
  private readonly chapters = new Chapters();
  private readonly rest = new Rest();

  constructor(private readonly sessionFrame: () => number) {}

  get bytes(): number {
    return this.pages.bytes + this.chapters.bytes + this.inputs.bytes;
  }

  /** The last at or before `cycle`, or else the first. */
  snapshotAt(cycle: number): Snapshot {
    return this.snapshots[Math.max(0, countUpTo(this.snapshots, cycle) - 1)];
  }

  /** Takes a snapshot if one is due. Where they lie changes nothing but how quickly a moment is reached. */
  offerSnapshot(machine: Machine): void {
    if (!this.rest.isOver()) return;
    const { inputs } = this;
    const before = this.snapshotAt(machine.cycle);
    const isDue =
      Math.floor(machine.frame / STRIDE_FRAMES) > Math.floor(before.frame / STRIDE_FRAMES) ||
      inputs.countUpTo(machine.cycle) - inputs.countUpTo(before.cycle) > SNAPSHOT_INPUTS;
    if (isDue) this.addSnapshot(machine);
  }

  /** The machine must be the session's own, at the latest moment. */
  offerChapter(machine: Machine): void {
    if (this.chapters.isDue(machine.frame)) this.chapters.close(machine, this.budget * CHAPTERS_SHARE);
  }

  /**
   * The latest moment up to `cycle` at which one of the deeds may have been done, or else -1. The machine has the marks
   * of the chapter that is open.
   */
  latestDone(machine: Machine, deeds: readonly Deed[], cycle: number): number {
    const { chapters, inputs } = this;
    const ranges = machine.marks.rangesOf(deeds);
    if (!ranges) return cycle;
    // Input comes after the end of a chapter at the same cycle, and so is marked in the next.
    const hasInput = inputs.countUpTo(cycle) > inputs.countUpTo(cycle - 1);
    return Math.min(cycle, chapters.lastMarked(machine, ranges, hasInput ? cycle : cycle - 1));
  }

  /** The latest moment up to `cycle` at which an instruction may have written one of the `CpuRegister`s with these bits. */
  latestWritten(machine: Machine, registers: number, cycle: number): number {
    const start = this.snapshots[0].cycle;
    const latest = Math.max(start, this.chapters.lastWritten(machine, registers, cycle));
    return latest >= cycle || machine.marks.hasStrayed ? cycle : latest;
  }

  addSnapshot(machine: Machine): void {
    const { cycle, frame } = machine;
    const index = countUpTo(this.snapshots, cycle);
    const before: Snapshot | undefined = this.snapshots[index - 1];
    if (before?.frame === frame) return;
    const hasSameDisks = before !== undefined && !this.wereDrivesWorked(before.cycle, cycle);
    const pages = this.pages.store(
      machine.storage.memories(!before),
      before?.pages,
      (memory) => hasSameDisks && machine.drives.isUnwrittenSurface(memory),
    );
    this.snapshots.splice(index, 0, { cycle, frame, pages, withPictures: !before });
    this.keepToBudget(frame);
    this.rest.begin(PAUSE_MS);
  }

  restore(machine: Machine, snapshot: Snapshot): void {
    machine.storage.refill(this.readerOf(snapshot), snapshot.withPictures);
  }

  /** Returns a function that fills each of a machine's memories in turn. */
  readerOf({ pages }: Snapshot): (memory: Uint8Array) => void {
    return this.pages.reader(pages);
  }

  /** Returns the input that went. */
  dropAfter(cycle: number): StampedInput[] {
    this.edition++;
    for (const { pages } of cutAfter(this.snapshots, cycle)) this.pages.release(pages);
    this.chapters.dropAfter(cycle);
    return this.inputs.dropAfter(cycle);
  }

  /** By input, which can change a disk and leave it unmodified. */
  private wereDrivesWorked(from: number, to: number): boolean {
    const { unpacked } = this.inputs;
    return unpacked
      .slice(countUpTo(unpacked, from - 1), countUpTo(unpacked, to))
      .some(({ part }) => part === 'drives');
  }

  private keepToBudget(frame: number): void {
    const { budget, pages, inputs, snapshots } = this;
    const room = () => Math.min(budget * PAGES_SHARE, budget * PAGES_AND_INPUT_SHARE - inputs.bytes);
    while (pages.bytes > room() && snapshots.length > 2) this.makeRoom(frame);
  }

  /** Thinning leaves every moment within reach. Only when the input itself fills half the budget does the start go. */
  private makeRoom(frame: number): void {
    const { snapshots, inputs } = this;
    const forgets = inputs.bytes > this.budget * PAGES_AND_INPUT_SHARE && snapshots[1].frame < frame;
    const [{ pages }] = snapshots.splice(forgets ? 0 : this.leastMissed(frame), 1);
    this.pages.release(pages);
    if (forgets) inputs.dropBefore(snapshots[0].cycle);
  }

  private leastMissed(frame: number): number {
    const { snapshots } = this;
    const here = this.sessionFrame();
    const distanceOf = ({ frame: at }: Snapshot) => Math.min(Math.abs(at - frame), Math.abs(at - here));
    let [best, least] = [1, Infinity];
    for (let index = 1; index < snapshots.length - 1; index++) {
      const gap = snapshots[index + 1].frame - snapshots[index - 1].frame;
      const loss = gap / Math.min(distanceOf(snapshots[index]) + 1, NEAR_FRAMES);
      if (loss < least) [best, least] = [index, loss];
    }
    return best;
  }
}
