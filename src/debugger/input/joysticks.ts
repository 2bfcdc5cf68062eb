/** Works a joystick in either game port. */
import type { Machine } from '../../machine/machine.ts';
import { joystickSwitches, type JoystickSwitch } from '../../machine/ports.ts';
import type { StampedInput } from '../history/input-log.ts';
import { ActionQueue, PRESS_FRAMES, wait, type Action } from './action-queue.ts';

export interface Push {
  readonly port: 0 | 1;
  readonly switches: readonly JoystickSwitch[];
}

/** A stick cannot go both ways at once. */
const opposites: Partial<Record<JoystickSwitch, JoystickSwitch>> = {
  up: 'down',
  down: 'up',
  left: 'right',
  right: 'left',
};

export class Joysticks extends ActionQueue {
  private readonly closed = [new Set<JoystickSwitch>(), new Set<JoystickSwitch>()];
  /** The frames that are left of each tap. */
  private readonly taps = new Map<JoystickSwitch, number>();

  constructor(private readonly machine: Machine) {
    super();
  }

  hold(push: Push, frames = 1): void {
    this.request(this.move(push, true, frames));
  }

  /** With no switches named, all of them. */
  release({ port, switches }: Push): void {
    this.request(this.move({ port, switches: switches.length > 0 ? switches : joystickSwitches }, false, 1));
  }

  override clear(): void {
    super.clear();
    for (const switches of this.closed) switches.clear();
  }

  /** For a person whose keys tell of no release. Taps overlap, and another makes one last longer. */
  tap(port: Push['port'], name: JoystickSwitch): void {
    if (!this.busy) this.taps.clear();
    if (this.taps.size === 0) this.request(this.tapping(port));
    this.taps.delete(opposites[name] ?? name);
    this.taps.set(name, PRESS_FRAMES);
  }

  futureDropped(_: number, inputs: readonly StampedInput[]): void {
    for (const { method, args } of inputs) if (method === 'setJoystick') this.closed[args[0]].clear();
  }

  private *tapping(port: Push['port']): Action {
    const { taps, machine } = this;
    while (taps.size > 0) {
      machine.ports.setJoystick(port, new Set([...this.closed[port], ...taps.keys()]));
      yield;
      for (const [name, frames] of taps)
        if (frames > 1) taps.set(name, frames - 1);
        else taps.delete(name);
    }
    machine.ports.setJoystick(port, this.closed[port]);
  }

  private *move({ port, switches }: Push, close: boolean, frames: number): Action {
    const closed = this.closed[port];
    for (const name of switches) {
      if (close) closed.delete(opposites[name] ?? name);
      closed[close ? 'add' : 'delete'](name);
    }
    this.machine.ports.setJoystick(port, closed);
    yield* wait(frames);
  }
}
