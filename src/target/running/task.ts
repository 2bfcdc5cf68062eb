import type { StopEvent } from '../stops/stop-event.ts';

/** Work that takes time. It yields between slices, so that the controller can keep pace and let other work in. */
export type Task<Result> = Generator<undefined, Result>;

/** Thrown into a task that was waiting its turn while other work ran the machine to a stop. */
export class Overtaken extends Error {
  constructor(readonly stop: StopEvent) {
    super(stop.cause);
  }
}
