/** The session as commands that bring a new one to the same moment in the same state. */
import type { Input } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Release } from '../input/input-queue.ts';
import type { Follower } from './history.ts';
import { countUpTo, cutAfter } from './stamped.ts';

const position = (down: boolean) => (down ? 'down' : 'up');

function wireCommand(input: Input): string | undefined {
  switch (input.method) {
    case 'setKey':
      return `wire key ${input.args[0]} ${position(input.args[1])}`;
    case 'moveMouse':
      return `wire mouse ${input.args.join(',')}`;
    case 'setMouseButton':
      return `wire button ${input.args[0]} ${position(input.args[1])}`;
    case 'setJoystick':
      return [`wire joy port${input.args[0]}`, ...input.args[1]].join(' ');
    case 'sendSerial':
      return `wire serial ${input.args[0].join(' ')}`;
    default:
      return undefined;
  }
}

function releaseCommand(release: Release): string {
  const held = 'key' in release ? release.key : 'button' in release ? release.button : `port${release.stick}`;
  return `wire release ${held} ${release.frame}`;
}

/**
 * Input on the wires is written as it arrived, since how it was steered may depend on when someone pressed a key. Any
 * other change is written as the command that made it. What the OS stand-in does, it will do again.
 */
export class ReplayScript implements Follower {
  private lines: { cycle: number; text: string }[] = [];
  /** Counts the inputs that are on no wire. */
  private changes = 0;

  constructor(private readonly machine: Machine) {}

  input(input: Input): void {
    const text = wireCommand(input);
    if (text) this.lines.push({ cycle: this.machine.cycle, text });
    else this.changes++;
  }

  futureDropped(cycle: number): void {
    cutAfter(this.lines, cycle);
  }

  /** Calls `start`, and keeps the command if that changed the machine. */
  noting<Result>(text: string, start: () => Result): Result {
    const { changes, lines } = this;
    const { cycle } = this.machine;
    const result = start();
    if (this.lines !== lines) this.lines.push({ cycle: 0, text });
    else if (this.changes > changes) lines.splice(countUpTo(lines, cycle), 0, { cycle, text });
    return result;
  }

  /** Keeps a command that has the effect of `change`, in place of any that is at work. */
  notingInstead(text: string, change: () => void): void {
    const { changes } = this;
    change();
    this.changes = changes;
    this.lines.push({ cycle: this.machine.cycle, text });
  }

  /** The command at work replaces all that went before. */
  restart(): void {
    this.lines = [];
  }

  /** Up to the machine's moment, and then the releases that are still to come. */
  commands(releases: readonly Release[]): string[] {
    const { lines, machine } = this;
    const commands = [];
    let reached = 0;
    for (const { cycle, text } of lines.slice(0, countUpTo(lines, machine.cycle))) {
      commands.push(cycle > reached ? `seek ${cycle}; ${text}` : text);
      reached = cycle;
    }
    return [...commands, `seek ${machine.cycle}`, ...releases.map(releaseCommand)];
  }
}
