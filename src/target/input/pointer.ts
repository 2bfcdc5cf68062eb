/** Works the guest's mouse. */
import { clamp, distance, type Point } from '../../base/geometry.ts';
import { signedWord } from '../../base/numbers.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Picture } from '../../video/picture.ts';
import type { StampedInput } from '../history/input-log.ts';
import {
  buttons,
  InputQueue,
  PRESS_FRAMES,
  wait,
  type Action,
  type Button,
  type Release,
} from './input-queue.ts';
import { findPointer, MAX_COUNTS, pixelOf, TURNS_TO_CORNER } from './pointer-search.ts';

/** Turning the mouse while watching the pointer. */
interface Steering {
  from: Point;
  /** Counts a pixel. */
  scale: Point;
  turns: number;
  unanswered: number;
  /** The last turn, until the guest has answered it. */
  awaited?: { readonly counts: Point; frames: number };
}

/** Turning it with nothing to watch. */
interface Counting {
  readonly goal: Point;
  turnsToCorner: number;
  frames: number;
}

/** One attempt to get to the target. */
interface Leg {
  readonly byWords: boolean;
  /** The size of a step of the pointer, in the picture's pixels. */
  readonly grid: Point;
  readonly progress: Steering | Counting;
  isRedirected?: boolean;
}

interface Move {
  target: Point;
  leg?: Leg;
}

/** What has been learnt of how to steer this program's pointer. */
export interface Bearings {
  /** Where counting says that the pointer is, when nothing shows it. */
  reckoned?: Point;
  /** The words that a search has found, in a program that has neither `words` nor a sprite. */
  found?: ReturnType<typeof findPointer>;
  searchAgainAt: number;
}

interface Press {
  readonly button: Button;
  readonly down: boolean;
  /** For which the buttons then stay as they are. */
  readonly frames: number;
}

export type PointerRequest = Move | Press;

/** How long the guest may take to answer a turn of the mouse, and how often it may not answer at all. */
const PATIENCE_FRAMES = 25;
const MAX_UNANSWERED = 3;
const MAX_TURNS = 24;
const MAX_SCALE = 4;
/** A search costs some frames' time, so one that fails is not repeated sooner. */
const SEARCH_AGAIN_FRAMES = 500;
/** Words that will not come nearer than this are no longer the pointer's. */
const LOST_PIXELS = 64;
const BLIND_TURN_FRAMES = 4;

const countsFor = (way: number) => clamp(Math.trunc(way), -MAX_COUNTS, MAX_COUNTS);
const same = (a: Point, b: Point) => a.x === b.x && a.y === b.y;
const onGrid = (point: Point, grid: Point) => ({
  x: Math.floor(point.x / grid.x),
  y: Math.floor(point.y / grid.y),
});

/** Counts a pixel, as far as one turn of the mouse shows it. */
function learnScale(scale: number, counts: number, pixels: number): number {
  // A short turn shows only whether it was too short to move the pointer at all.
  if (Math.abs(counts) < MAX_SCALE)
    return counts !== 0 && pixels === 0 ? Math.min(2 * scale, MAX_SCALE) : scale;
  if (counts * pixels <= 0) return scale;
  return clamp(2 ** Math.round(Math.log2(counts / pixels)), 1 / MAX_SCALE, MAX_SCALE);
}

/** Counts off a frame of waiting for the pointer, which is now at `to`. The wait ends once it has moved. */
function awaitAnswer(steering: Steering, awaited: NonNullable<Steering['awaited']>, to: Point): void {
  const { from, scale } = steering;
  if (same(to, from) && --awaited.frames > 0) return;
  if (same(to, from)) steering.unanswered++;
  steering.scale = {
    x: learnScale(scale.x, awaited.counts.x, to.x - from.x),
    y: learnScale(scale.y, awaited.counts.y, to.y - from.y),
  };
  steering.from = to;
  steering.awaited = undefined;
}

export class Pointer extends InputQueue<PointerRequest> {
  /** The addresses of the words in which the program keeps its pointer. */
  words?: Point;
  /** The frame until which the buttons stay as they are. */
  buttonFreeAt = 0;
  bearings: Bearings = { searchAgainAt: 0 };

  constructor(
    private readonly machine: Machine,
    private readonly picture: () => Picture,
  ) {
    super();
  }

  /** Where the pointer is, in the pixels of the `window` crop, if the guest shows it. */
  get position(): Point | undefined {
    const { machine, words } = this;
    const { found } = this.bearings;
    const wordAt = (address: number) => signedWord(machine.peek(address, 2));
    if (words) return { x: wordAt(words.x), y: wordAt(words.y) };
    const sprite = machine.spritePosition(0);
    if (!sprite) return found && { x: pixelOf(machine, found.x), y: pixelOf(machine, found.y) };
    const size = this.loresPixel();
    return { x: sprite.x * size.x, y: sprite.y * size.y };
  }

  /** In the pixels of the `window` crop. It redirects a move that has not yet arrived. */
  moveTo(x: number, y: number): void {
    const last = this.requests.at(-1);
    if (!last || !('target' in last)) return this.request({ target: { x, y } });
    this.onRequest?.();
    last.target = { x, y };
    if (last.leg) last.leg.isRedirected = true;
  }

  /** Once the pointer has arrived. The button then stays as it is for at least `frames`. */
  setButton(button: Button, down: boolean, frames = PRESS_FRAMES): void {
    this.request({ button, down, frames });
  }

  override startWith(requests: readonly PointerRequest[]): void {
    super.startWith(requests);
    this.bearings = { searchAgainAt: 0 };
    this.buttonFreeAt = 0;
  }

  reset(): void {
    this.startWith([]);
    for (const button of buttons) this.machine.ports.setMouseButton(button, false);
  }

  futureDropped(_: number, inputs: readonly StampedInput[]): void {
    Object.assign(this, this.without(inputs));
  }

  /** What would still be known if these inputs had not been made. */
  without(inputs: readonly StampedInput[]): Pick<Pointer, 'bearings' | 'buttonFreeAt'> {
    const { bearings, buttonFreeAt, machine } = this;
    const has = (wanted: StampedInput['method']) => inputs.some(({ method }) => method === wanted);
    return {
      bearings: has('moveMouse') ? { ...bearings, reckoned: undefined } : bearings,
      buttonFreeAt: has('setMouseButton')
        ? Math.min(buttonFreeAt, machine.frame + PRESS_FRAMES)
        : buttonFreeAt,
    };
  }

  override nextReleases(): Release[] {
    const next = this.requests.at(0);
    return next && 'button' in next && !next.down ? [{ button: next.button, frame: this.buttonFreeAt }] : [];
  }

  protected perform(request: PointerRequest): Action {
    return 'target' in request ? this.move(request) : this.press(request);
  }

  private *press({ button, down, frames }: Press): Action {
    while (this.machine.frame < this.buttonFreeAt) yield;
    this.machine.ports.setMouseButton(button, down);
    this.buttonFreeAt = this.machine.frame + frames;
  }

  /** The target may change on the way. */
  private *move(request: Move): Action {
    for (;;) {
      const leg = (request.leg ??= this.beginLeg(request.target));
      const { byWords, grid, progress } = leg;
      if ('goal' in progress) yield* this.reckon(progress);
      else yield* this.steer(progress, () => onGrid(request.target, grid), byWords);
      request.leg = undefined;
      if (leg.isRedirected) continue;
      if (byWords && distance(this.position ?? request.target, request.target) > LOST_PIXELS)
        this.bearings.found = undefined;
      return;
    }
  }

  private beginLeg(target: Point): Leg {
    if (!this.position) this.search();
    const byWords =
      this.words !== undefined || (this.bearings.found !== undefined && !this.machine.spritePosition(0));
    const grid = byWords ? { x: 1, y: 1 } : this.loresPixel();
    const from = this.look(byWords);
    const progress = from
      ? { from, scale: { x: 1, y: 1 }, turns: 0, unanswered: 0 }
      : { goal: onGrid(target, grid), turnsToCorner: 0, frames: 0 };
    return { byWords, grid, progress };
  }

  private look(byWords: boolean): Point | undefined {
    return byWords ? this.position : this.machine.spritePosition(0);
  }

  private search(): void {
    const { machine, bearings } = this;
    if (machine.frame < bearings.searchAgainAt) return;
    bearings.searchAgainAt = machine.frame + SEARCH_AGAIN_FRAMES;
    bearings.found = findPointer(machine, this.picture());
    if (bearings.found) bearings.reckoned = undefined;
  }

  /** Turns the mouse, waits for the pointer to follow, and corrects. */
  private *steer(steering: Steering, aim: () => Point, byWords: boolean): Action {
    for (;;) {
      if (steering.awaited) {
        const to = this.look(byWords);
        if (!to) return;
        awaitAnswer(steering, steering.awaited, to);
      }
      if (!steering.awaited) {
        const { from, scale, turns, unanswered } = steering;
        const target = aim();
        const counts = {
          x: countsFor((target.x - from.x) * scale.x),
          y: countsFor((target.y - from.y) * scale.y),
        };
        if (turns >= MAX_TURNS || unanswered >= MAX_UNANSWERED || same(counts, { x: 0, y: 0 })) return;
        this.machine.ports.moveMouse(counts.x, counts.y);
        steering.turns++;
        steering.awaited = { counts, frames: PATIENCE_FRAMES };
      }
      yield;
    }
  }

  /** With nothing to go by: runs into the top left corner once, and counts from there. */
  private *reckon(counting: Counting): Action {
    const { goal } = counting;
    for (;;) {
      yield* wait(counting);
      const { bearings, machine } = this;
      if (!bearings.reckoned && counting.turnsToCorner < TURNS_TO_CORNER) {
        counting.turnsToCorner++;
        machine.ports.moveMouse(-MAX_COUNTS, -MAX_COUNTS);
      } else {
        const at = (bearings.reckoned ??= { x: 0, y: 0 });
        if (same(at, goal)) return;
        const dx = countsFor(goal.x - at.x);
        const dy = countsFor(goal.y - at.y);
        machine.ports.moveMouse(dx, dy);
        bearings.reckoned = { x: at.x + dx, y: at.y + dy };
      }
      counting.frames = BLIND_TURN_FRAMES;
    }
  }

  /** The size of a lores pixel in the picture's own. */
  private loresPixel(): Point {
    const { hires, woven } = this.picture();
    return { x: hires ? 2 : 1, y: woven ? 2 : 1 };
  }
}
