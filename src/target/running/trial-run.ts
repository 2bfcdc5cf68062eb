/** Runs a second machine on the OS stand-in, out of sight, to see what would happen. */
import { createMachine } from '../../host/core.ts';
import type { Machine } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { StandIn, type Ending, type OsHook, type Turn } from '../../os/stand-in.ts';
import type { GuestHost } from '../media/guest-host.ts';

export interface Os {
  readonly standIn: StandIn;
  readonly host: GuestHost;
}

export class TrialRun {
  readonly standIn: StandIn;
  readonly host: GuestHost;
  /** Once it is set, nothing more runs. */
  end?: Ending | Turn;
  private readonly hooks: Map<number, OsHook>;

  constructor(
    readonly machine: Machine,
    { standIn, host }: Os,
  ) {
    this.host = host.forTrial();
    this.standIn = new StandIn(machine, standIn.rom, this.host, standIn.launch);
    this.hooks = this.standIn.hooks();
    for (const address of this.hooks.keys()) machine.setBreakpoint(address, true);
    machine.setDrawing(false);
  }

  /** From where `original` is now. */
  static from(original: Machine, os: Os): TrialRun {
    const machine = createMachine(original.config);
    machine.restore(original.snapshot());
    return new TrialRun(machine, os);
  }

  /** That at which the CPU stands, if there is one. */
  callHook(): void {
    this.end = this.hooks.get(this.machine.register('pc') & ADDRESS_MASK)?.();
  }

  run(frames: number): void {
    const { machine } = this;
    for (const untilFrame = machine.frame + frames; !this.end && machine.frame < untilFrame;) {
      const cause = machine.run({ untilFrame });
      if (cause === 'halted') this.end = { fault: cause };
      if (cause === 'breakpoint') this.callHook();
    }
  }
}
