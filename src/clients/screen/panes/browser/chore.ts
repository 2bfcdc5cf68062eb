import type { Task } from '../../../../target/running/task.ts';

/** Keys and frames wait for no longer than one of these, and the step that overruns it. */
const SLICE_MS = 4;
/** Between two repaints. */
const STINT_MS = 300;

/** Work that a pane has done between other things. It goes on only while the pane keeps asking, as it is drawn. */
export class Chore<Result> {
  result?: Result;
  isDone = false;
  private isAtWork = false;

  constructor(
    private readonly task: Task<Result>,
    private readonly repaint: () => void,
    private readonly mayGoOn = () => true,
  ) {}

  goOn(): void {
    if (this.isAtWork || this.isDone) return;
    this.isAtWork = true;
    this.schedule(performance.now() + STINT_MS);
  }

  abandon(): void {
    this.isDone = true;
  }

  private schedule(until: number): void {
    setTimeout(() => {
      const end = performance.now() + SLICE_MS;
      while (!this.isDone && this.mayGoOn() && performance.now() < end) this.step();
      this.isAtWork = !this.isDone && this.mayGoOn() && performance.now() < until;
      if (this.isAtWork) this.schedule(until);
      else this.repaint();
    }).unref();
  }

  private step(): void {
    const next = this.task.next();
    if (!next.done) return;
    this.result = next.value;
    this.isDone = true;
  }
}
