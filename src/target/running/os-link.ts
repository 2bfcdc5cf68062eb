/** Joins the OS stand-in to the traps and the history of its machine. */
import { standInRom } from '../../host/core.ts';
import type { Machine } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { romImage, StandIn, type Ending, type OsHook } from '../../os/stand-in.ts';
import type { LoadListener } from '../../os/system.ts';
import type { History } from '../history/history.ts';
import type { StopEvent } from '../stops/stop-event.ts';
import type { Traps } from '../stops/traps.ts';
import { leftD0Alone } from './left-alone.ts';
import { MoreRam } from './more-ram.ts';
import type { Os } from './trial-run.ts';

export type { Os };

const HALT = 'a double bus fault halted the CPU';

export function stopFor(ending: Ending): StopEvent {
  const failed = !('returned' in ending && ending.returned === 0);
  const hint = failed && ending.refusal ? ` (it had asked in vain for ${ending.refusal})` : '';
  return 'fault' in ending
    ? { reason: 'crash', cause: `crashed: ${ending.fault}${hint}` }
    : { reason: 'exit', cause: `the program returned ${ending.returned}${hint}`, returned: ending.returned };
}

export class OsLink {
  os?: Os;
  private moreRam?: MoreRam;
  private removers: (() => void)[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly history: History,
    private readonly traps: Traps,
    private readonly loads: LoadListener,
  ) {}

  use(os: Os | undefined): void {
    this.os = os;
    for (const remove of this.removers) remove();
    this.moreRam = os && new MoreRam(this.machine, this.history, os);
    if (!os || !this.moreRam) return;
    os.standIn.takeRamFrom(this.moreRam);
    os.standIn.tellLoadsTo(this.loads);
    this.removers = [...os.standIn.hooks()].map(([address, hook]) =>
      this.traps.add(address, () => {
        // What a hook did to the machine is recorded as input, so going over the past needs no hook.
        if (this.history.repeating) return undefined;
        // A hook that brings in today's stand-in moves the CPU on, and the new hook at its address must let it go.
        return (this.machine.register('pc') & ADDRESS_MASK) === address ? this.call(os, hook) : undefined;
      }),
    );
  }

  /** On a machine that has just been reset. */
  restart(): void {
    if (this.os) this.upToDate(this.os).start();
  }

  /** The CPU has halted, with a ROM or without. Nothing, if the program has been started again. */
  halted(): StopEvent | undefined {
    return this.end({ fault: HALT, refusal: this.os?.standIn.refusal });
  }

  private end(ending: Ending): StopEvent | undefined {
    return this.moreRam?.restartAfter(ending) ? undefined : stopFor(ending);
  }

  private call(os: Os, hook: OsHook): StopEvent | undefined {
    const outcome = hook();
    if (!outcome) return undefined;
    if ('next' in outcome) {
      this.upToDate(os).startLater(outcome);
      return undefined;
    }
    const isNoCode = 'returned' in outcome && leftD0Alone(this.machine, this.history, os.standIn.launch);
    return this.end(isNoCode ? { returned: 0 } : outcome);
  }

  /** A saved state may have brought an older stand-in. No snapshot holds a ROM, so the history ends with it. */
  private upToDate({ standIn, host }: Os): StandIn {
    const { machine } = this;
    const rom = standInRom();
    if (JSON.stringify(rom) === JSON.stringify(standIn.rom)) return standIn;
    machine.refit({ ...machine.config, extendedRom: romImage(rom) });
    this.history.restart('the state had an older OS stand-in, so the history begins anew with this start');
    const today = new StandIn(machine, rom, host, standIn.launch);
    this.use({ standIn: today, host });
    return today;
  }
}
