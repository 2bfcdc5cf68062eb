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

interface Move {
  target: Point;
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

/** Counts a pixel, as far as one turn of the mouse shows it. */
function learnScale(scale: number, counts: number, pixels: number): number {
  // A short turn shows only whether it was too short to move the pointer at all.
  if (Math.abs(counts) < MAX_SCALE)
    return counts !== 0 && pixels === 0 ? Math.min(2 * scale, MAX_SCALE) : scale;
  if (counts * pixels <= 0) return scale;
  return clamp(2 ** Math.round(Math.log2(counts / pixels)), 1 / MAX_SCALE, MAX_SCALE);
}

export class Pointer extends InputQueue<PointerRequest> {
  /** The addresses of the words in which the program keeps its pointer. */
  words?: Point;
  /** The frame until which the buttons stay as they are. */
  buttonFreeAt = 0;
  /** Where counting says that the pointer is, when nothing shows it. */
  private reckoned?: Point;
  /** The words that a search has found, in a program that has neither `words` nor a sprite. */
  private found?: ReturnType<typeof findPointer>;
  private searchAgainAt = 0;

  constructor(
    private readonly machine: Machine,
    private readonly picture: () => Picture,
  ) {
    super();
  }

  /** Where the pointer is, in the pixels of the `window` crop, if the guest shows it. */
  get position(): Point | undefined {
    const { machine, words, found } = this;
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
  }

  /** Once the pointer has arrived. The button then stays as it is for at least `frames`. */
  setButton(button: Button, down: boolean, frames = PRESS_FRAMES): void {
    this.request({ button, down, frames });
  }

  override startWith(requests: readonly PointerRequest[]): void {
    super.startWith(requests);
    this.reckoned = this.found = undefined;
    this.buttonFreeAt = this.searchAgainAt = 0;
  }

  reset(): void {
    this.startWith([]);
    for (const button of buttons) this.machine.ports.setMouseButton(button, false);
  }

  futureDropped(_: number, inputs: readonly StampedInput[]): void {
    if (inputs.some(({ method }) => method === 'moveMouse')) this.reckoned = undefined;
    if (inputs.some(({ method }) => method === 'setMouseButton'))
      this.buttonFreeAt = Math.min(this.buttonFreeAt, this.machine.frame + PRESS_FRAMES);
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
    for (let target; target !== request.target;) {
      target = request.target;
      if (!this.position) this.search();
      const byWords =
        this.words !== undefined || (this.found !== undefined && !this.machine.spritePosition(0));
      const grid = byWords ? { x: 1, y: 1 } : this.loresPixel();
      const aim = () => ({
        x: Math.floor(request.target.x / grid.x),
        y: Math.floor(request.target.y / grid.y),
      });
      const look = () => (byWords ? this.position : this.machine.spritePosition(0));
      yield* look() ? this.steer(aim, look) : this.reckon(aim());
      if (byWords && target === request.target && distance(look() ?? target, target) > LOST_PIXELS)
        this.found = undefined;
    }
  }

  private search(): void {
    const { machine } = this;
    if (machine.frame < this.searchAgainAt) return;
    this.searchAgainAt = machine.frame + SEARCH_AGAIN_FRAMES;
    this.found = findPointer(machine, this.picture());
    if (this.found) this.reckoned = undefined;
  }

  /** Turns the mouse, waits for the pointer to follow, and corrects. */
  private *steer(aim: () => Point, look: () => Point | undefined): Action {
    let scale = { x: 1, y: 1 };
    let from = look();
    for (let turn = 0, unanswered = 0; turn < MAX_TURNS && unanswered < MAX_UNANSWERED; turn++) {
      const target = aim();
      if (!from) return;
      const dx = countsFor((target.x - from.x) * scale.x);
      const dy = countsFor((target.y - from.y) * scale.y);
      if (dx === 0 && dy === 0) return;
      this.machine.ports.moveMouse(dx, dy);
      let to: Point | undefined = from;
      for (let frame = 0; frame < PATIENCE_FRAMES && to && same(to, from); frame++) {
        yield;
        to = look();
      }
      if (!to) return;
      if (same(to, from)) unanswered++;
      scale = { x: learnScale(scale.x, dx, to.x - from.x), y: learnScale(scale.y, dy, to.y - from.y) };
      from = to;
    }
  }

  /** With nothing to go by: runs into the top left corner once, and counts from there. */
  private *reckon(target: Point): Action {
    for (let turn = 0; !this.reckoned && turn < TURNS_TO_CORNER; turn++) {
      this.machine.ports.moveMouse(-MAX_COUNTS, -MAX_COUNTS);
      yield* wait({ frames: BLIND_TURN_FRAMES });
    }
    let at = (this.reckoned ??= { x: 0, y: 0 });
    while (!same(at, target)) {
      const [dx, dy] = [countsFor(target.x - at.x), countsFor(target.y - at.y)];
      this.machine.ports.moveMouse(dx, dy);
      this.reckoned = at = { x: at.x + dx, y: at.y + dy };
      yield* wait({ frames: BLIND_TURN_FRAMES });
    }
  }

  /** The size of a lores pixel in the picture's own. */
  private loresPixel(): Point {
    const { hires, woven } = this.picture();
    return { x: hires ? 2 : 1, y: woven ? 2 : 1 };
  }
}
