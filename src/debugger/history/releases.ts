/** When the past is changed in the middle of a click or a key press, its release still comes when it was due. */
import type { Machine } from '../../machine/machine.ts';
import { ActionQueue, type Action } from '../action-queue.ts';
import type { Follower } from './history.ts';
import type { StampedInput } from './recording.ts';

/** What stays down for longer than this was being held, and goes on being held. */
const LONGEST_PRESS_SECONDS = 0.6;

/** Which switch an input moves, and how to do that again if it is a release. */
function moveOf({ ports }: Machine, { method, args }: StampedInput) {
  if (method === 'setKey')
    return { name: `key ${args[0]}`, release: !args[1] && (() => ports.setKey(...args)) };
  if (method === 'setMouseButton')
    return { name: `button ${args[0]}`, release: !args[1] && (() => ports.setMouseButton(...args)) };
  if (method === 'setJoystick')
    return { name: `stick ${args[0]}`, release: args[1].size === 0 && (() => ports.setJoystick(...args)) };
  return undefined;
}

export class Releases extends ActionQueue implements Follower {
  constructor(private readonly machine: Machine) {
    super();
  }

  futureDropped(cycle: number, inputs: readonly StampedInput[]): void {
    const moved = new Set<string>();
    for (const input of inputs) {
      if (input.cycle - cycle > LONGEST_PRESS_SECONDS * this.machine.cyclesPerSecond) return;
      const move = moveOf(this.machine, input);
      if (move?.release && !moved.has(move.name)) this.queue.push(this.when(input.cycle, move.release));
      if (move) moved.add(move.name);
    }
  }

  private *when(cycle: number, release: () => void): Action {
    const halfAFrame = this.machine.cyclesPerSecond / this.machine.framesPerSecond / 2;
    while (this.machine.cycle < cycle - halfAFrame) yield;
    release();
  }
}
