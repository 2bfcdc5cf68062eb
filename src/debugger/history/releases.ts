/** A click or a key press ends when it was due to, also if the past is changed or a state is saved in the middle of it. */
import type { Machine } from '../../machine/machine.ts';
import { ActionQueue, PRESS_FRAMES, type Action } from '../input/action-queue.ts';
import type { Pointer } from '../input/pointer.ts';
import type { Follower, History } from './history.ts';
import type { StampedInput } from './input-log.ts';
import { countUpTo } from './stamped.ts';

/** What stays down for longer than this was being held, and goes on being held. */
const LONGEST_PRESS_FRAMES = 30;

type Control = { readonly key: number } | { readonly button: 'left' | 'right' } | { readonly stick: 0 | 1 };

export type Release = Control & { readonly frame: number };

function moveOf({ method, args }: StampedInput): { control: Control; down: boolean } | undefined {
  if (method === 'setKey') return { control: { key: args[0] }, down: args[1] };
  if (method === 'setMouseButton') return { control: { button: args[0] }, down: args[1] };
  return method === 'setJoystick' ? { control: { stick: args[0] }, down: args[1].size > 0 } : undefined;
}

/** Each control's first move among those near `frame`. */
function firstMoves(inputs: readonly StampedInput[], frame: number): (Release & { down: boolean })[] {
  const moves = new Map<string, Release & { down: boolean }>();
  for (const input of inputs) {
    if (Math.abs(input.frame - frame) > LONGEST_PRESS_FRAMES) break;
    const move = moveOf(input);
    const name = JSON.stringify(move?.control);
    if (move && !moves.has(name)) moves.set(name, { ...move.control, down: move.down, frame: input.frame });
  }
  return [...moves.values()];
}

export class Releases extends ActionQueue implements Follower {
  private expected: Release[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly history: History,
    private readonly hands: { pointer: Pointer; keyboard: ActionQueue; joysticks: ActionQueue },
  ) {
    super();
  }

  /** Those that are still to come. */
  pending(): Release[] {
    const { machine, history, hands } = this;
    const inputs = history.recording.inputs.unpacked;
    const now = countUpTo(inputs, machine.cycle);
    if (history.inPast) return this.releasesAmong(inputs.slice(now));
    const pressed = firstMoves(inputs.slice(0, now).reverse(), machine.frame).filter(({ down }) => down);
    const underWay = pressed.flatMap((press) => {
      const hand = 'button' in press ? hands.pointer : 'key' in press ? hands.keyboard : hands.joysticks;
      const frame = 'button' in press ? hands.pointer.buttonFreeAt : press.frame + PRESS_FRAMES;
      return hand.busy ? { ...press, frame } : [];
    });
    return [...(this.busy ? this.expected : []), ...underWay];
  }

  expect(releases: readonly Release[]): void {
    this.expected = releases.toSorted((a, b) => a.frame - b.frame);
    this.queue = this.expected.map((release) => this.release(release));
  }

  futureDropped(_: number, inputs: readonly StampedInput[]): void {
    this.expect([...(this.busy ? this.expected : []), ...this.releasesAmong(inputs)]);
  }

  private releasesAmong(future: readonly StampedInput[]): Release[] {
    return firstMoves(future, this.machine.frame).filter(({ down }) => !down);
  }

  private *release(release: Release): Action {
    const { ports } = this.machine;
    while (this.machine.frame < release.frame) yield;
    if ('key' in release) ports.setKey(release.key, false);
    else if ('button' in release) ports.setMouseButton(release.button, false);
    else ports.setJoystick(release.stick, new Set());
  }
}
