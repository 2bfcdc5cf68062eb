/** Works the guest's keyboard. */
import type { Machine } from '../machine/machine.ts';
import { ActionQueue, wait, type Action } from './action-queue.ts';
import type { Chord } from './key-names.ts';

/** A guest that holds the keyboard's line takes no codes, and is not waited for any longer than this. */
const PATIENCE_FRAMES = 50;

export class Keyboard extends ActionQueue {
  constructor(private readonly machine: Machine) {
    super();
  }

  hold(chord: Chord, frames = 1): void {
    this.queue.push(this.switchKeys(chord, true, frames));
  }

  release(chord: Chord): void {
    this.queue.push(this.switchKeys(chord.toReversed(), false, 1));
  }

  press(chord: Chord, frames: number): void {
    this.hold(chord, frames);
    this.release(chord);
  }

  /** The frames count from when the guest has been sent the codes. */
  private *switchKeys(keys: Chord, down: boolean, frames: number): Action {
    const { ports } = this.machine;
    for (const key of keys) ports.setKey(key, down);
    for (let frame = 0; frame < PATIENCE_FRAMES && ports.backlog.keys > 0; frame++) yield;
    yield* wait(frames);
  }
}
