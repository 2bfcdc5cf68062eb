/** Follows bits back through the whole past: slowly where they change hands, and at full speed where they rest. */
import { CpuRegister } from '../../cpu/written.ts';
import type { Machine } from '../../machine/machine.ts';
import { frameCycles } from '../../machine/time.ts';
import { Relay } from '../../target/history/errands.ts';
import type { Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import { allBits, inMemory, Store } from '../flow/flow.ts';
import type { Inquiry } from '../inquiry.ts';
import { Chain } from './chain.ts';
import { lastOfRegisters, lastTouch } from './leap.ts';
import { taping, type Tape, type TapeOrder } from './taping.ts';
import { Walker, type Constant, type Seed } from './walker.ts';
import { windowOf } from './window.ts';

/** A window of the most frames takes about 10 MB. */
const FEWEST_FRAMES = 1;
const MOST_FRAMES = 4;

/** A leap counts as one frame read for so many that it passes over, but never as more than the most. */
const LEAPT_PER_FRAME = 8;
const MOST_PER_LEAP = 50;
/** On average. A CPU that runs wild through memory has no loops to fold, and its chain would fill the host's memory. */
const LINKS_PER_FRAME = 10;

export class Search {
  readonly chain = new Chain();
  /** All after this cycle has been gone through. */
  private moment = Infinity;
  private frames = FEWEST_FRAMES;
  /** The value was still being worked on early in the last window, so a leap would not get far. */
  private isBusy = false;
  /** The end of the window that is being read, if the deputy has traced it and the machine is elsewhere. */
  private unreached?: number;
  private readonly walker: Walker;
  private readonly relay: Relay<TapeOrder, Tape>;
  /** The code of the constants that are being followed, once the value itself has been. */
  private followed?: Set<number>;
  isOver = false;

  constructor(
    private readonly target: Target,
    private inquiry: Inquiry,
    seeds: readonly Seed[],
  ) {
    this.walker = new Walker(target, () => this.machineAtWindowEnd(), this.chain);
    this.walker.sow(seeds);
    this.relay = new Relay(target.history.recording, taping);
  }

  /** That up to which it has got. */
  get frame(): number {
    return Math.floor(this.moment / frameCycles(this.target.machine));
  }

  /** Until it is over, or has read about so many frames instruction by instruction, or has found too many steps for them. */
  *run(inquiry: Inquiry, frames = Infinity, followsConstants = true): Task<void> {
    const mostLinks = this.chain.length + frames * LINKS_PER_FRAME;
    this.inquiry = inquiry;
    for (let left = frames; left > 0 && !this.isOver && this.chain.length < mostLinks; left -= this.frames) {
      const { frame } = this;
      if (yield* this.leap()) {
        left -= Math.min(Math.floor((frame - this.frame) / LEAPT_PER_FRAME), MOST_PER_LEAP);
        yield* this.readWindow();
        continue;
      }
      this.endAtStart();
      this.tellConstants();
      this.isOver = !followsConstants || !this.sowConstants();
    }
    this.tellConstants();
  }

  /** Says whether there is anything left to read. */
  private *leap(): Task<boolean> {
    const { walker, moment } = this;
    const { history } = this.target;
    const { wanted } = walker;
    const start = history.start.cycle;
    if (moment <= start) return false;
    if (walker.awaitsChoice || (this.isBusy && !wanted.isEmpty)) return true;
    const seed = Math.min(Math.max(walker.nextSeed ?? start, start), history.present.cycle);
    const { registers } = wanted;
    const floor =
      registers === 0 ? seed : lastOfRegisters(this.target, registers, { from: seed, to: moment });
    if (registers !== 0 && floor >= moment) return true;
    const frame = frameCycles(this.target.machine);
    const stretch = { from: floor, to: moment };
    const touch = wanted.isEmpty ? undefined : yield* lastTouch(this.inquiry, history, wanted, stretch);
    this.moment = touch ?? floor;
    if (moment - this.moment > this.frames * frame) this.frames = FEWEST_FRAMES;
    return this.moment > start;
  }

  private *readWindow(): Task<void> {
    const { inquiry, moment } = this;
    const order = this.orderUpTo(moment, this.frames);
    inquiry.arm();
    const { result: tape, isRelayed } = yield* this.relay.perform(inquiry, order, (to) =>
      this.frames === MOST_FRAMES && to > order.earliest ? this.orderUpTo(to, MOST_FRAMES) : undefined,
    );
    this.unreached = isRelayed ? moment : undefined;
    this.walker.walk(windowOf(inquiry.machine, tape));
    this.unreached = undefined;
    this.isBusy = this.chain.takeOldestFrame() < tape.frame + MOST_FRAMES / 2 && this.frames === MOST_FRAMES;
    this.moment = tape.from;
    this.frames = Math.min(4 * this.frames, MOST_FRAMES);
  }

  /** Now and then the walker looks at code or at a disk. */
  private machineAtWindowEnd(): Machine {
    if (this.unreached !== undefined) this.inquiry.replay.seek(this.unreached);
    this.unreached = undefined;
    return this.inquiry.machine;
  }

  private orderUpTo(to: number, frames: number): TapeOrder {
    const { history, machine } = this.target;
    const spacing = frames === MOST_FRAMES ? frames : undefined;
    return { from: to - frames * frameCycles(machine), to, earliest: history.start.cycle, spacing };
  }

  /** What is still wanted was there when the history began. */
  private endAtStart(): void {
    const { walker, chain } = this;
    const { wanted } = walker;
    const { machine, replay } = this.inquiry;
    const { start, recording } = this.target.history;
    replay.seek(start.cycle);
    for (let index = recording.inputs.countUpTo(start.cycle) - 1; index >= 0; index--)
      walker.undoHost({ input: recording.inputs.inputAt(index), ...start, stoodAt: 0 });
    walker.reach(-1);
    const { bytes } = wanted;
    recording.restore(machine, recording.snapshots[0]);
    walker.media.addOfLaunch(bytes);
    for (const address of bytes) {
      const bits = wanted.take(inMemory(address, 1), -1);
      if (['custom', 'cia'].includes(machine.regionAt(address))) walker.readChip(address, bits);
      else if (!this.followed?.has(address)) chain.offsetsIn({ kind: 'initial' }).add(address);
    }
    for (let register = 0; register < CpuRegister.Count; register++)
      if (wanted.take({ store: Store.Register, at: register, size: 4 }, -1))
        chain.addSource({ kind: 'register', register });
  }

  /** Those that an unpacker or a loader has used on the way to a constant's code are left out. */
  private get constants(): Constant[] {
    if (this.followed) return [];
    const all = [...this.walker.constants.values()];
    const proper = all.filter(({ isFiller }) => !isFiller);
    return proper.length > 0 || this.chain.sources.some(({ kind }) => kind !== 'constant') ? proper : all;
  }

  private tellConstants(): void {
    for (const { pc, code } of this.constants) this.chain.addSource({ kind: 'constant', pc, code });
  }

  /** A constant is part of an instruction, which has come from somewhere too. Says whether there are any to follow. */
  private sowConstants(): boolean {
    const { inquiry } = this;
    if (this.chain.sources.some(({ kind }) => ['disk', 'track', 'file'].includes(kind))) return false;
    const constants = this.constants.filter(({ pc }) => inquiry.machine.regionAt(pc) !== 'rom');
    if (constants.length === 0) return false;
    const places = constants.map(({ pc, place }) => inMemory(place?.at ?? pc, place?.size ?? 2));
    this.walker.sow(
      places.map((place, index) => ({ place, bits: allBits(place.size), before: constants[index].cycle })),
    );
    this.followed = new Set(
      places.flatMap(({ at, size }) => Array.from({ length: size }, (_, byte) => at + byte)),
    );
    this.moment = Infinity;
    return true;
  }
}
