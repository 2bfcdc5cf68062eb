import type { StopEvent } from '../stops/stop-event.ts';

/** Work that takes time. It yields between slices, so that the controller can keep pace and let other work in. */
export type Task<Result> = Generator<undefined, Result>;

/** Does all of it, and lets nothing else in. */
export function doAtOnce<Result>(work: Generator<unknown, Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

/** The same task, with something else done wherever it yields. What is thrown in there ends it. */
export function* withPauses<Result>(task: Task<Result>, atPause: () => void): Task<Result> {
  try {
    for (let step = task.next(); ; step = task.next()) {
      if (step.done) return step.value;
      atPause();
      yield;
    }
  } finally {
    task.return(undefined as Result);
  }
}

/** Thrown into a task that was waiting its turn while other work ran the machine to a stop. */
export class Overtaken extends Error {
  constructor(readonly stop: StopEvent) {
    super(stop.cause);
  }
}

/** Thrown when the user stops a search of the past, which had got to that frame. */
export class Abandoned extends Error {
  constructor(readonly frame: number) {
    super('abandoned');
  }
}
