/** Gives a program with no ROM more RAM, once trial runs have shown that it does better with it. */
import { createMachine } from '../../host/core.ts';
import type { Machine } from '../../machine/machine.ts';
import type { RamKind, RamSizes } from '../../machine/ram-sizes.ts';
import { largerMachines, machinesToRestartOn, type Need } from '../../os/placement.ts';
import type { Ending, Turn } from '../../os/stand-in.ts';
import type { History } from '../history/history.ts';
import { driveNames } from '../media/disks.ts';
import { TrialRun, type Os } from './trial-run.ts';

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

interface Outcome {
  readonly fate: Fate;
  /** In bytes. */
  readonly printed: number;
}

/** One that goes on either way, but prints more when it is short of RAM, is taken to be complaining. */
function isBetter(generous: Outcome, without: Outcome): boolean {
  const goesOnAlike = generous.fate === without.fate && without.fate >= Fate.StandsStill;
  return goesOnAlike ? generous.printed < without.printed : generous.fate > without.fate;
}

const hasFailed = (end: Ending | Turn) => 'fault' in end || ('returned' in end && end.returned !== 0);

const optionOf: Record<RamKind, string> = { chipKb: '--chip', slowKb: '--slow', fastKb: '--fast' };

function fateOf(trial: TrialRun, frames: number): Fate {
  const chipRam = () => trial.machine.storage.ram.get('ram.chip') ?? new Uint8Array();
  trial.run(frames - STILL_FRAMES);
  const before = chipRam().slice();
  trial.run(STILL_FRAMES);
  if (trial.end) return hasFailed(trial.end) ? Fate.Fails : Fate.Returns;
  return Buffer.compare(before, chipRam()) === 0 ? Fate.StandsStill : Fate.Runs;
}

export class MoreRam {
  private trialsLeft = MOST_TRIALS;
  /** Up to this frame, a trial has shown that more RAM would not help. */
  private settledUntil = -1;
  /** It has asked how much RAM there is, or for more than there was. */
  private mayLack = false;

  constructor(
    private readonly machine: Machine,
    private readonly history: History,
    private readonly os: Os,
  ) {}

  /** The program has asked how much RAM there is. */
  measured(): void {
    this.mayLack = true;
  }

  /** An allocation is about to fail. Says whether there is more RAM now. */
  provide(need: Need): boolean {
    const { machine } = this;
    const { standIn } = this.os;
    this.mayLack = true;
    const sizes = largerMachines(machine.config, standIn.launch.growable, need).at(0);
    const isSettled = machine.frame < this.settledUntil && this.settledUntil - machine.frame <= TRIAL_FRAMES;
    if (!sizes || isSettled || this.trialsLeft === 0) return false;
    this.trialsLeft--;
    const without = this.tryFromHere(false);
    const isContent = without.fate === Fate.Runs && without.printed === 0;
    if (isContent || !isBetter(this.tryFromHere(true), without)) {
      this.settledUntil = machine.frame + TRIAL_FRAMES;
      return false;
    }
    this.grow(sizes, `the program needs more RAM at frame ${machine.frame}`);
    return true;
  }

  /**
   * For a program that has failed, perhaps long after it ran short, or for a boot block, which takes what it
   * likes. Says whether it has been started again with more.
   */
  restartAfter(end: Ending): boolean {
    const { machine } = this;
    const { standIn } = this.os;
    const { kind, growable } = standIn.launch;
    // Where it is the stand-in that has given up, the ending tells of no refusal.
    const isSuspect = 'refusal' in end && hasFailed(end) && (this.mayLack || kind === 'boot block');
    if (!isSuspect || machine.frame > STARTING_FRAMES || this.trialsLeft === 0) return false;
    this.trialsLeft--;
    const fails = (sizes: RamSizes) => this.tryFromStart(sizes) === Fate.Fails;
    const sizes = machinesToRestartOn(machine.config, growable).find((each) => !fails(each));
    // A trial has no input, and that alone may spare it.
    if (!sizes || !fails(machine.config)) return false;
    this.grow(sizes, `the program failed for want of RAM at frame ${machine.frame}, and starts again`);
    machine.reset();
    standIn.start();
    return true;
  }

  private grow(sizes: RamSizes, why: string): void {
    const { machine } = this;
    const { standIn } = this.os;
    const grown = (standIn.launch.growable ?? []).filter(
      (kind) => sizes[kind] !== standIn.launch.program.sizes[kind],
    );
    const options = grown.map((kind) => `${optionOf[kind]} ${sizes[kind]}`).join(' ');
    machine.fitRam(sizes);
    this.history.restart();
    this.os.host.tell(`${why}: using ${options}, and the history begins here`);
  }

  private tryFromHere(isGenerous: boolean): Outcome {
    const trial = TrialRun.from(this.machine, this.os);
    const { machine: twin, standIn } = trial;
    const provide = (need: Need) => {
      const sizes = largerMachines(twin.config, standIn.launch.growable, need).at(0);
      if (sizes) twin.fitRam(sizes);
      return sizes !== undefined;
    };
    if (isGenerous) standIn.takeRamFrom({ provide });
    // The call that needs the RAM is made again.
    trial.callHook();
    return { fate: fateOf(trial, TRIAL_FRAMES), printed: trial.host.takeOutput().length };
  }

  private tryFromStart(sizes: RamSizes): Fate {
    const { config, drives, frame } = this.machine;
    const twin = createMachine({ ...config, ...sizes });
    for (const drive of driveNames.keys()) {
      const disk = drives.contents(drive);
      if (disk) twin.drives.insert(drive, disk);
    }
    const trial = new TrialRun(twin, this.os);
    trial.standIn.start();
    return fateOf(trial, frame + TRIAL_FRAMES);
  }
}
