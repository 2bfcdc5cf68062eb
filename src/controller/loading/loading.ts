/** Judges whether the guest is only loading, with nothing to see, hear or do meanwhile. It changes nothing in the machine. */
import type { Machine } from '../../machine/machine.ts';
import { Headway } from './headway.ts';
import { Motion } from './motion.ts';

/** The picture is looked at once in so many frames. */
const LOOK_FRAMES = 7;
/** How many frames each sign of life keeps the Amiga's pace for. */
const calmAfter = { input: 100, sound: 50, motion: 25 };
/** A loader takes a breath between two tracks, and work is not seen in every frame. */
const BREATH_FRAMES = 15;
/** An idle system wakes now and then, but not for so long. */
const AWAKE_FRAMES = 10;
/** Reading counts for so long after the head has reached a new cylinder. */
const CYLINDER_FRAMES = 150;
/** A program that waits for a disk goes back and forth among so many cylinders at most. */
const POLLED_CYLINDERS = 4;
/** For so long after switching on or reading, work may be booting or unpacking. */
const WORK_FRAMES = 1000;
/** The share of the picture that may move while a ROM prints, for the sake of its cursor. */
const CURSOR_SHARE = 0.005;

export class Loading {
  private levels: readonly number[];
  /** The places that the heads have read last. */
  private readonly cylinders: string[] = [];
  private readonly motion = new Motion();
  private headway: Headway;
  private isBlank = false;
  /** These are all frames. The first is the last that was observed. */
  frame: number;
  private steppedAt = -Infinity;
  private sleptAt = -Infinity;
  private workUntil = WORK_FRAMES;
  private busyUntil = 0;
  private livelyUntil = 0;

  constructor(private readonly machine: Machine) {
    this.frame = machine.frame;
    this.levels = machine.chips.voiceLevels;
    this.headway = new Headway(machine);
  }

  get isUnderWay(): boolean {
    const { frame } = this.machine;
    return frame < this.busyUntil && frame >= this.livelyUntil;
  }

  /** Somebody has worked a key, a button or a joystick. */
  noteInput(): void {
    this.keepPaceFor(calmAfter.input);
  }

  /** After a reset or a read. */
  expectWork(): void {
    this.workUntil = this.machine.frame + WORK_FRAMES;
    this.headway = new Headway(this.machine);
  }

  /** To be called after each frame, which must have been drawn. */
  observe(): void {
    const { frame } = this.machine;
    this.frame = frame;
    this.listen();
    if (this.machine.waiting) this.sleptAt = frame;
    const isReading = this.isReadingOn();
    if (isReading) this.expectWork();
    if (frame >= this.workUntil || frame < this.livelyUntil - calmAfter.motion) return;
    if (frame % LOOK_FRAMES === 0) this.look();
    if (isReading || this.isWorking()) this.busyUntil = frame + BREATH_FRAMES;
  }

  private keepPaceFor(frames: number): void {
    this.livelyUntil = Math.max(this.livelyUntil, this.machine.frame + frames);
  }

  /** A voice that holds one level is silent, however loud it is set. */
  private listen(): void {
    const levels = this.machine.chips.voiceLevels;
    if (levels.some((level, voice) => level !== this.levels[voice])) this.keepPaceFor(calmAfter.sound);
    this.levels = levels;
  }

  /** Reading the same few tracks over and over is waiting. */
  private isReadingOn(): boolean {
    const { drives, frame } = this.machine;
    const drive = drives.transferring;
    if (drive === undefined) return false;
    const place = `${drive}:${drives.status(drive).cylinder}`;
    if (!this.cylinders.includes(place)) {
      this.steppedAt = frame;
      if (this.cylinders.push(place) > POLLED_CYLINDERS) this.cylinders.shift();
    }
    return frame < this.steppedAt + CYLINDER_FRAMES;
  }

  private look(): void {
    const { machine } = this;
    const { isBlank, hasChanged, moving } = this.motion.see(machine.picture('window'), machine.frame);
    this.isBlank = isBlank;
    if (moving > (this.isInRom ? CURSOR_SHARE : 0)) this.keepPaceFor(calmAfter.motion);
    // A new picture gets all its time, unless the loading goes on behind it.
    if (hasChanged && !this.isInRom) this.busyUntil = 0;
  }

  /** A program may work while it times a picture, so its own work counts only behind a blank screen. */
  private isWorking(): boolean {
    const isAwake = this.machine.frame >= this.sleptAt + AWAKE_FRAMES;
    return (this.isInRom || this.isBlank) && this.headway.isMade() && isAwake;
  }

  private get isInRom(): boolean {
    const { machine } = this;
    const isRomCode = machine.regionAt(machine.register('pc')) === 'rom';
    return machine.config.rom !== undefined && isRomCode && !machine.waiting;
  }
}
