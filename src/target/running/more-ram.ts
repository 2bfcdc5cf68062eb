/** Gives a program with no ROM more RAM, once trial runs have shown that it does better with it. */
import { createMachine } from '../../host/core.ts';
import type { Machine } from '../../machine/machine.ts';
import type { RamKind, RamSizes } from '../../machine/ram-sizes.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { largerMachines, type Need } from '../../os/placement.ts';
import { StandIn, type Ending, type Turn } from '../../os/stand-in.ts';
import type { History } from '../history/history.ts';
import { driveNames } from '../media/disks.ts';
import type { GuestHost } from '../media/guest-host.ts';

const TRIAL_FRAMES = 250;
/** A program that changes nothing in chip RAM for so long at the end of a trial is waiting, or showing a message. */
const STILL_FRAMES = 50;
/** A program that fails later than this had RAM enough to start. */
const STARTING_FRAMES = 3000;
const MOST_TRIALS = 8;

/** From worst to best. */
enum Fate {
  Fails,
  Returns,
  StandsStill,
  Runs,
}

const hasFailed = (end: Ending | Turn) => 'fault' in end || ('returned' in end && end.returned !== 0);

const optionOf: Record<RamKind, string> = { chipKb: '--chip', slowKb: '--slow', fastKb: '--fast' };

/** The CPU may stand at a hook that has yet to be called. */
function fateOf(machine: Machine, standIn: StandIn, frames: number): Fate {
  const hooks = standIn.hooks();
  for (const address of hooks.keys()) machine.setBreakpoint(address, true);
  const callHook = () => hooks.get(machine.register('pc') & ADDRESS_MASK)?.();
  const runFor = (count: number) => {
    for (const untilFrame = machine.frame + count; machine.frame < untilFrame;) {
      const cause = machine.run({ untilFrame });
      const end = cause === 'halted' ? { fault: cause } : cause === 'breakpoint' ? callHook() : undefined;
      if (end) return end;
    }
    return undefined;
  };
  const chipRam = () => machine.storage.ram.get('ram.chip') ?? new Uint8Array();
  machine.setDrawing(false);
  const early = callHook() ?? runFor(frames - STILL_FRAMES);
  const before = chipRam().slice();
  const end = early ?? runFor(STILL_FRAMES);
  if (end) return hasFailed(end) ? Fate.Fails : Fate.Returns;
  return Buffer.compare(before, chipRam()) === 0 ? Fate.StandsStill : Fate.Runs;
}

export class MoreRam {
  private trialsLeft = MOST_TRIALS;
  /** Up to this frame, a trial has shown that more RAM would not help. */
  private settledUntil = -1;
  private hasMeasured = false;

  constructor(
    private readonly machine: Machine,
    private readonly history: History,
    private readonly standIn: StandIn,
    private readonly host: GuestHost,
  ) {}

  /** The program has asked how much RAM there is. */
  measured(): void {
    this.hasMeasured = true;
  }

  /** An allocation is about to fail. Says whether there is more RAM now. */
  provide(need: Need): boolean {
    const { machine, standIn } = this;
    const sizes = largerMachines(machine.config, standIn.launch.growable, need).at(0);
    const isSettled = machine.frame < this.settledUntil && this.settledUntil - machine.frame <= TRIAL_FRAMES;
    if (!sizes || isSettled || this.trialsLeft === 0) return false;
    this.trialsLeft--;
    const without = this.tryFromHere(false);
    if (without === Fate.Runs || this.tryFromHere(true) <= without) {
      this.settledUntil = machine.frame + TRIAL_FRAMES;
      return false;
    }
    this.grow(sizes, `the program needs more RAM at frame ${machine.frame}`);
    return true;
  }

  /**
   * For a program that has failed with no word of what it lacks: one that has measured the RAM, or a boot block, which
   * takes what it likes. Says whether it has been started again with more.
   */
  restartAfter(end: Ending): boolean {
    const { machine, standIn } = this;
    const { kind, growable } = standIn.launch;
    // Where it is the stand-in that has given up, the ending tells of no refusal.
    const isSuspect = 'refusal' in end && hasFailed(end) && (this.hasMeasured || kind === 'boot block');
    if (!isSuspect || machine.frame > STARTING_FRAMES || this.trialsLeft === 0) return false;
    this.trialsLeft--;
    const fails = (sizes: RamSizes) => this.tryFromStart(sizes) === Fate.Fails;
    const sizes = largerMachines(machine.config, growable).find((each) => !fails(each));
    // A trial has no input, and that alone may spare it.
    if (!sizes || !fails(machine.config)) return false;
    this.grow(sizes, `the program failed for want of RAM at frame ${machine.frame}, and starts again`);
    machine.reset();
    standIn.start();
    return true;
  }

  private grow(sizes: RamSizes, why: string): void {
    const { machine, standIn } = this;
    const grown = (standIn.launch.growable ?? []).filter(
      (kind) => sizes[kind] !== standIn.launch.program.sizes[kind],
    );
    const options = grown.map((kind) => `${optionOf[kind]} ${sizes[kind]}`).join(' ');
    machine.fitRam(sizes);
    this.history.restart();
    this.host.tell(`${why}: using ${options}, and the history begins here`);
  }

  private standInFor(twin: Machine): StandIn {
    return new StandIn(twin, this.standIn.rom, this.host.forTrial(), this.standIn.launch);
  }

  private tryFromHere(isGenerous: boolean): Fate {
    const twin = createMachine(this.machine.config);
    twin.restore(this.machine.snapshot());
    const standIn = this.standInFor(twin);
    const provide = (need: Need) => {
      const sizes = largerMachines(twin.config, standIn.launch.growable, need).at(0);
      if (sizes) twin.fitRam(sizes);
      return sizes !== undefined;
    };
    if (isGenerous) standIn.takeRamFrom({ provide });
    return fateOf(twin, standIn, TRIAL_FRAMES);
  }

  private tryFromStart(sizes: RamSizes): Fate {
    const { config, drives, frame } = this.machine;
    const twin = createMachine({ ...config, ...sizes });
    for (const drive of driveNames.keys()) {
      const disk = drives.contents(drive);
      if (disk) twin.drives.insert(drive, disk);
    }
    const standIn = this.standInFor(twin);
    standIn.start();
    return fateOf(twin, standIn, frame + TRIAL_FRAMES);
  }
}
