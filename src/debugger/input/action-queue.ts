/** Input that takes time. Requests wait in a queue and are carried out frame by frame as the machine runs. */

/** Yields to wait for the next frame. */
export type Action = Generator<void, void>;

/** Even a program that looks five times a second sees a button that stays this long as it is. */
export const PRESS_FRAMES = 12;

export function* wait(frames: number): Action {
  for (let i = 0; i < frames; i++) yield;
}

export class ActionQueue {
  /** Called before each request. */
  onRequest?: () => void;
  protected queue: Action[] = [];

  get busy(): boolean {
    return this.queue.length > 0;
  }

  /** To be called as each frame begins. */
  advance(): void {
    while (this.busy && this.queue[0].next().done) this.queue.shift();
  }

  clear(): void {
    this.queue = [];
  }

  protected request(action: Action): void {
    this.onRequest?.();
    this.queue.push(action);
  }
}
