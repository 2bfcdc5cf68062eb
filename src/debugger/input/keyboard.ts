/** Works the guest's keyboard. */
import type { Machine } from '../../machine/machine.ts';
import { ActionQueue, PRESS_FRAMES, wait, type Action } from './action-queue.ts';
import type { Chord } from './key-names.ts';

/** A guest that holds the keyboard's line takes no codes, and is not waited for any longer than this. */
const PATIENCE_FRAMES = 50;

export class Keyboard extends ActionQueue {
  /** The tap that is down now. */
  private tapped?: { readonly chord: Chord; framesLeft: number };

  constructor(private readonly machine: Machine) {
    super();
  }

  hold(chord: Chord, frames = 1): void {
    this.request(this.switchKeys(chord, true, frames));
  }

  release(chord: Chord): void {
    this.request(this.switchKeys(chord.toReversed(), false, 1));
  }

  press(chord: Chord, frames: number): void {
    this.hold(chord, frames);
    this.release(chord);
  }

  /** For a person typing: a press that gives way to the next. With `sustain`, one that is still down lasts longer. */
  tap(chord: Chord, sustain: boolean): void {
    const { tapped } = this;
    if (sustain && this.queue.length === 1 && tapped?.chord.join() === chord.join())
      tapped.framesLeft = PRESS_FRAMES;
    else this.request(this.tapping(chord));
  }

  private *tapping(chord: Chord): Action {
    const tapped = (this.tapped = { chord, framesLeft: PRESS_FRAMES });
    yield* this.switchKeys(chord, true, 0);
    while (this.queue.length === 1 && --tapped.framesLeft > 0) yield;
    this.tapped = undefined;
    for (const key of chord.toReversed()) this.machine.ports.setKey(key, false);
  }

  /** The frames count from when the guest has been sent the codes. */
  private *switchKeys(keys: Chord, down: boolean, frames: number): Action {
    const { ports } = this.machine;
    for (const key of keys) ports.setKey(key, down);
    for (let frame = 0; frame < PATIENCE_FRAMES && ports.backlog.keys > 0; frame++) yield;
    yield* wait(frames);
  }
}
