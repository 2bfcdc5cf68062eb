/** Input that takes time. Requests wait in a queue and are carried out frame by frame as the machine runs. */

/** Yields to wait for the next frame. */
export type Action = Generator<void, void>;

export const buttons = ['left', 'right', 'middle'] as const;
export type Button = (typeof buttons)[number];

export type Held = { readonly key: number } | { readonly button: Button } | { readonly stick: 0 | 1 };
export type Release = Held & { readonly frame: number };

/** Even a program that looks five times a second sees a button that stays this long as it is. */
export const PRESS_FRAMES = 12;

/** So that a frame stays short even if a saved state brings a flood of requests that take no time. */
const REQUESTS_PER_FRAME = 100;

/** Counts the frames off in the request itself. */
export function* wait(request: { frames: number }): Action {
  while (request.frames > 0) {
    request.frames--;
    yield;
  }
}

export abstract class InputQueue<Request = unknown> {
  /** Called before each request. */
  onRequest?: () => void;
  /** Plain data that says what is left to do, so that a saved state can hold it. */
  requests: Request[] = [];
  /** That of the first request, once it has begun. */
  private action?: Action;

  get busy(): boolean {
    return this.requests.length > 0;
  }

  /** To be called as each frame begins. */
  advance(): void {
    for (let done = 0; this.busy && done < REQUESTS_PER_FRAME; done++) {
      this.action ??= this.perform(this.requests[0]);
      if (!this.action.next().done) return;
      this.requests.shift();
      this.action = undefined;
    }
  }

  /** Forgets all that was asked, and takes these instead. */
  startWith(requests: readonly Request[]): void {
    this.requests = [...requests];
    this.action = undefined;
  }

  /** Those that end the press which is under way. */
  nextReleases?(): Release[];

  protected request(request: Request): void {
    this.onRequest?.();
    this.requests.push(request);
  }

  /** All progress is noted in the request, so that beginning again after any yield is the same as going on. */
  protected abstract perform(request: Request): Action;
}
