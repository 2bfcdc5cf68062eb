/** What is inside the chips and cannot be read back through their registers. Looking changes nothing. */
import { Channel, CUSTOM_BASE, Register } from '../signals/registers.ts';
import { PLANNED, REFRESH, takerOf } from '../signals/slots.ts';
import type * as Core from './core.ts';

export type CiaTimer = {
  readonly name: string;
  readonly counter: number;
  readonly latch: number;
  readonly running: boolean;
};

const copperActivities = ['halted', 'waiting for the beam', 'waiting for the blitter'] as const;

export class ChipState {
  private readonly core: typeof Core;

  constructor(core: typeof Core) {
    this.core = core;
  }

  /** A readable register's value, or what was last written to a write-only one. */
  customRegister(offset: number): number {
    return this.core.peekCustom(offset & 0x1fe);
  }

  /** The addresses at which a write starts a blit. */
  get blitStarters(): number[] {
    const registers = this.core.ecs.agnus ? [Register.BLTSIZE, Register.BLTSIZH] : [Register.BLTSIZE];
    return registers.map((register) => CUSTOM_BASE + register);
  }

  /** From the write of its size until its last word is written. */
  get isBlitting(): boolean {
    return this.core.blitter.steps !== 0;
  }

  /** Of the blit that this write has only just started. */
  blitSize({ address, value }: { address: number; value: number }): { words: number; rows: number } {
    if ((address & 0x1fe) === Register.BLTSIZE)
      return { words: value & 0x3f || 0x40, rows: value >> 6 || 0x400 };
    return { words: value & 0x7ff || 0x800, rows: this.core.blitter.height };
  }

  get ciaTimers(): CiaTimer[] {
    this.core.updateCias();
    return this.core.ciaTimers.map(({ counter, latch, control }, index) => ({
      name: ['A.TA', 'A.TB', 'B.TA', 'B.TB'][index],
      counter,
      latch,
      running: (control & 1) !== 0,
    }));
  }

  /** A, then B. Their other registers can be peeked. */
  get cias(): { interruptMask: number; tod: number; alarm: number; todRunning: boolean }[] {
    this.core.updateCias();
    return this.core.ciaChips.map(({ mask }, index) => {
      const { count, alarm, stopped } = this.core.ciaTods[index];
      return { interruptMask: mask, tod: count, alarm, todRunning: !stopped };
    });
  }

  /** `pc` is the next word to be fetched, so a WAIT that is in force lies just before it. */
  get copper(): { pc: number; lists: number[]; activity: (typeof copperActivities)[number] | 'running' } {
    const { pc, step } = this.core.copper;
    const lists = Array.from(this.core.copperLists, (list) => this.inChipRam(list));
    return { pc: this.inChipRam(pc), lists, activity: copperActivities.at(step) ?? 'running' };
  }

  /** What each voice puts out at this moment. */
  get voiceLevels(): number[] {
    return this.core.voices.map(({ sample, volume }) => sample * volume);
  }

  /** What each voice is to play next, its length in words, and where it has got to in what it plays now. */
  get voices(): { location: number; length: number; period: number; pointer: number }[] {
    return this.core.voices.map(({ location, length, period, pointer }) => ({
      location: this.inChipRam(location),
      length,
      period,
      pointer: this.inChipRam(pointer),
    }));
  }

  get spriteChannels(): readonly Readonly<(typeof Core.spriteChannels)[number]>[] {
    return this.core.spriteChannels;
  }

  /** Where each DMA channel has got to. */
  get pointers(): {
    bitplanes: number[];
    sprites: number[];
    audio: number[];
    blitter: number[];
    disk: number;
  } {
    const { core } = this;
    const pointersOf = (channels: { pointer: number }[]) =>
      channels.map(({ pointer }) => this.inChipRam(pointer));
    const [c, b, a, d] = core.blitterChannels;
    return {
      bitplanes: Array.from(core.planePointers, (pointer) => this.inChipRam(pointer)),
      sprites: pointersOf(core.spriteChannels),
      audio: pointersOf(core.voices),
      blitter: pointersOf([a, b, c, d]),
      disk: this.inChipRam(core.disk.pointer),
    };
  }

  /**
   * For each slot of this line: `refresh`, `plane1` to `plane6`, `disk`, `audio0` to `audio3`, `sprites`, `copper`,
   * `blitter`, or `free` if it is left to the CPU. Beyond the beam only refresh and planes are known.
   */
  get slots(): string[] {
    const { beam, slotTable } = this.core;
    return Array.from(slotTable.subarray(0, beam.lineLength), (entry) => {
      if (entry === 0) return 'free';
      if (entry & PLANNED) return (entry & PLANNED) === REFRESH ? 'refresh' : `plane${entry & PLANNED}`;
      const channel = takerOf(entry);
      return channel < Channel.Disk ? `audio${Math.log2(channel)}` : Channel[channel].toLowerCase();
    });
  }

  /** The address that DMA from this pointer reaches. */
  inChipRam(pointer: number): number {
    return pointer & this.core.dma.chipMask;
  }
}
