import { mappingOf } from '../../../../questions/map/mapping.ts';
import type { Task } from '../../../../target/running/task.ts';
import type { Target } from '../../../../target/target.ts';
import type { Activity } from '../../activity.ts';
import { Chore } from './chore.ts';

/** Brings the map up to date with the past, while the machine stands still. */
export class Feeder {
  private chore?: Chore<void>;

  constructor(
    private readonly target: Target,
    private readonly activity: Activity,
    private readonly repaint: () => void,
  ) {
    const abandon = () => this.chore?.abandon();
    target.history.followers.push({ futureDropped: abandon, restarted: abandon });
  }

  /** Returns how much of the past the map has seen, in per cent, unless that is all. */
  goOn(): number | undefined {
    const { activity, repaint } = this;
    const mapping = mappingOf(this.target);
    if (!mapping.isBehind) return undefined;
    if (!this.chore || this.chore.isDone)
      this.chore = new Chore(this.quietly(mapping.observe()), repaint, () => !activity.running);
    if (!activity.running) this.chore.goOn();
    return Math.floor(100 * mapping.shareSeen);
  }

  /** The status line is for the searches that the user waits for. */
  private *quietly(task: Task<void>): Task<void> {
    for (const pause of task) {
      this.target.runner.searching = undefined;
      yield pause;
    }
  }
}
