/** A click or a key press ends when it was due to, also if the past is changed or a script ends in the middle of it. */
import type { Machine } from '../../machine/machine.ts';
import { InputQueue, type Action, type Held, type Release } from '../input/input-queue.ts';
import type { Follower, History } from './history.ts';
import type { StampedInput } from './input-log.ts';
import { countUpTo } from './stamped.ts';

/** What stays down for longer than this was being held, and goes on being held. */
const LONGEST_PRESS_FRAMES = 30;

function moveOf({ method, args }: StampedInput): { held: Held; down: boolean } | undefined {
  if (method === 'setKey') return { held: { key: args[0] }, down: args[1] };
  if (method === 'setMouseButton') return { held: { button: args[0] }, down: args[1] };
  return method === 'setJoystick' ? { held: { stick: args[0] }, down: args[1].size > 0 } : undefined;
}

/** Of what is down at `frame`, as its next move shows. */
function releasesAmong(future: readonly StampedInput[], frame: number): Release[] {
  const moved = new Set<string>();
  const releases: Release[] = [];
  for (const input of future) {
    if (input.frame - frame > LONGEST_PRESS_FRAMES) break;
    const move = moveOf(input);
    const name = JSON.stringify(move?.held);
    if (move && !move.down && !moved.has(name)) releases.push({ ...move.held, frame: input.frame });
    moved.add(name);
  }
  return releases;
}

export class Releases extends InputQueue<Release> implements Follower {
  constructor(
    private readonly machine: Machine,
    private readonly history: History,
    private readonly others: readonly InputQueue[],
  ) {
    super();
  }

  /** Those still to come that no other queue will make. */
  get scheduled(): Release[] {
    const { machine, history } = this;
    if (!history.inPast) return this.requests;
    const inputs = history.recording.inputs.unpacked;
    return releasesAmong(inputs.slice(countUpTo(inputs, machine.cycle)), machine.frame);
  }

  /** All that are still to come. */
  get pending(): Release[] {
    const underWay = this.history.inPast ? [] : this.others.flatMap((queue) => queue.nextReleases?.() ?? []);
    return [...this.scheduled, ...underWay];
  }

  override startWith(releases: readonly Release[]): void {
    super.startWith(releases.toSorted((a, b) => a.frame - b.frame));
  }

  schedule(releases: readonly Release[]): void {
    this.startWith([...this.requests, ...releases]);
  }

  futureDropped(_: number, inputs: readonly StampedInput[]): void {
    this.schedule(releasesAmong(inputs, this.machine.frame));
  }

  protected *perform(release: Release): Action {
    const { ports } = this.machine;
    while (this.machine.frame < release.frame) yield;
    if ('key' in release) ports.setKey(release.key, false);
    else if ('button' in release) ports.setMouseButton(release.button, false);
    else ports.setJoystick(release.stick, new Set());
  }
}
