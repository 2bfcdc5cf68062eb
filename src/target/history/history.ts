/** Records all that happens to the session's machine, and takes it to any moment of that. */
import { UserError } from '../../base/errors.ts';
import { createMachine } from '../../host/core.ts';
import { listenToInputs, type Input } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Deed } from '../../machine/marks.ts';
import type { RunLimit, StopCause } from '../../machine/stop.ts';
import type { Crop, Picture } from '../../video/picture.ts';
import type { StampedInput } from './input-log.ts';
import { Recording } from './recording.ts';
import { Replay } from './replay.ts';
import { PastSearch, type Searcher } from './search.ts';
import type { Stretch } from './stamped.ts';

/** For the parts of a session that keep something about the past. */
export interface Follower {
  /** The machine is at the latest moment, and is about to jump. */
  leavingPresent?(): void;
  /** The machine has jumped to this moment. */
  movedTo?(cycle: number): void;
  /** The past was changed at this moment, so this input and all else after it never happens. */
  futureDropped?(cycle: number, inputs: readonly StampedInput[]): void;
  /** The machine has been given a saved state, so all that went before is gone. */
  restarted?(): void;
  /** Input from outside is about to take effect: neither replayed, nor an answer to the guest. */
  input?(input: Input): void;
}

export class History {
  readonly recording = new Recording(() => this.machine.frame);
  readonly followers: Follower[] = [];
  /** The last run went over old ground, so whatever answered the guest there must not answer again. */
  repeating = false;
  /** It began with a saved state, which may be forged. */
  isFromFile = false;
  /** The latest moment, while the machine is before it. */
  private left?: { readonly cycle: number; readonly frame: number };
  private readonly own: Replay;
  private spare?: Replay;
  private painter?: Replay;
  /** The frame that the painter has the picture for. */
  private painted?: number;
  private arriving = false;
  private readonly news: string[] = [];

  constructor(private readonly machine: Machine) {
    this.own = new Replay(machine, this.recording);
    listenToInputs(machine, (input) => this.note(input));
  }

  /** The earliest moment within reach. */
  get start(): { cycle: number; frame: number } {
    return this.begun().snapshots[0];
  }

  /** The latest moment so far. */
  get present(): { cycle: number; frame: number } {
    return this.left ?? { cycle: this.machine.cycle, frame: this.machine.frame };
  }

  get inPast(): boolean {
    return this.left !== undefined;
  }

  /** The machine on which ways of going back look for their moment. */
  get scout(): Replay {
    this.begun();
    return (this.spare ??= this.replay());
  }

  /** As `Machine.run`, and it may end early. `arrive` is called there before any recorded input is applied. */
  run<Result>(limit: RunLimit, arrive: (cause: StopCause) => Result): Result {
    const { machine, left, own } = this;
    const [recording, frame] = [this.begun(), machine.frame];
    const cause = left
      ? own.run({ ...limit, untilCycle: Math.min(limit.untilCycle ?? Infinity, left.cycle) })
      : machine.run(limit);
    if (machine.frame > frame) recording.offerSnapshot(machine);
    if (machine.frame > frame && !left) recording.offerChapter(machine);
    [this.repeating, this.arriving] = [left !== undefined, true];
    const result = arrive(cause);
    this.repeating = this.arriving = false;
    if (this.left) own.applyInput();
    if (machine.cycle >= this.present.cycle) this.left = undefined;
    return result;
  }

  /** Takes the session to a moment between `start` and `present`. */
  moveTo(cycle: number, drawn = true): void {
    const { machine, present } = this;
    this.borrowMachine().seek(Math.min(cycle, present.cycle), drawn);
    this.left = machine.cycle < present.cycle ? present : undefined;
    for (const follower of this.followers) follower.movedTo?.(machine.cycle);
  }

  /** The session's own machine, which unlike the scout costs nothing to make. `moveTo` must follow before any yield. */
  borrowMachine(): Replay {
    this.begun();
    if (!this.inPast) for (const follower of this.followers) follower.leavingPresent?.();
    this.left = this.present;
    return this.own;
  }

  /** On a new machine, for a question about the past. It is nowhere until it is told to `seek`. */
  replay(): Replay {
    return new Replay(createMachine(this.machine.config), this.begun());
  }

  search({ from, to }: Stretch, searcher: Searcher): PastSearch {
    const within = { from, to: Math.min(to, this.present.cycle) };
    return new PastSearch(this.begun(), this.machine, within, searcher);
  }

  /** Says at once whether one of the deeds can have been done in a stretch. */
  mayHaveDone(deeds: readonly Deed[], { from, to }: Stretch): boolean {
    return this.recording.latestDone(this.machine, deeds, to) > from;
  }

  /** The last complete frame. If its pixels were skipped, another machine runs those frames again. */
  picture(crop: Crop): Picture {
    const { machine } = this;
    if (machine.hasPicture) return machine.picture(crop);
    this.begun();
    this.painter ??= this.replay();
    if (this.painted !== machine.frame) this.painter.seek(machine.cycle, true);
    this.painted = machine.frame;
    return this.painter.machine.picture(crop);
  }

  /** With the answer to the command that is at work. */
  tell(news: string): void {
    this.news.push(news);
  }

  /** What the user has yet to be told. */
  takeNews(): string[] {
    return this.news.splice(0);
  }

  /** The machine has been given a saved state, which is no part of this history. */
  restart(news?: string): void {
    if (news) this.news.push(news);
    this.isFromFile = true;
    this.recording.dropAfter(-1);
    this.left = this.painted = undefined;
    for (const replay of [this.spare, this.painter]) replay?.machine.refit(this.machine.config);
    for (const follower of this.followers) follower.restarted?.();
  }

  /** What is wrong with a forged state may take any time to trap the core. The machine is then put back. */
  undoingTraps<Result>(action: () => Result): Result {
    const { cycle, frame } = this.machine;
    try {
      return action();
    } catch (error) {
      if (!this.isFromFile || !(error instanceof WebAssembly.RuntimeError)) throw error;
      this.recording.dropAfter(cycle);
      this.own.seek(cycle);
      throw new UserError(`the state that was loaded is damaged: it cannot run through frame ${frame}`);
    }
  }

  /** What is done to the machine from now on is input, even if it has yet to run. */
  begin(): void {
    this.begun();
  }

  /** Makes this moment the latest. */
  dropFuture(): void {
    if (!this.left) return;
    const { cycle } = this.machine;
    this.news.push(`the past has changed, so the future from here to frame ${this.left.frame} is dropped`);
    const inputs = this.recording.dropAfter(cycle);
    for (const follower of this.followers) follower.futureDropped?.(cycle, inputs);
    this.left = this.painted = undefined;
  }

  /** Setting a machine up is no part of its history, which begins when it first runs. */
  private begun(): Recording {
    if (this.recording.snapshots.length === 0) this.recording.addSnapshot(this.machine);
    return this.recording;
  }

  private note(input: Input): void {
    this.dropFuture();
    if (this.recording.snapshots.length > 0)
      this.recording.inputs.add(input, this.machine.cycle, this.machine.frame);
    if (!this.arriving) for (const follower of this.followers) follower.input?.(input);
  }
}
