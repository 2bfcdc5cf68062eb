/** Takes note of each sample that Paula's DMA plays. */
import type { Machine } from '../../machine/machine.ts';
import { Channel, Register } from '../../signals/registers.ts';

export interface Sample {
  readonly address: number;
  readonly bytes: Uint8Array;
  /** In samples a second, as it was first played. */
  readonly rate: number;
  readonly frame: number;
}

interface Block {
  readonly location: number;
  readonly length: number;
}

export const MOST_SAMPLES = 2000;
const DMAEN = 0x200;

export class SampleRecorder {
  isFull = false;
  /** By address and length, so a buffer that a mixer fills again and again counts once. */
  private readonly found = new Map<number, Sample>();
  /** By voice. A player names the loop as soon as the sample has begun, so what was named a line ago counts too. */
  private named: readonly Block[] = [];
  private readonly silent = new Map<number, number>();

  constructor(private readonly machine: Machine) {}

  /** A loop, and a sample that is played from its middle, are parts of the whole one. */
  get samples(): Sample[] {
    const all = [...this.found.values()];
    const isPartOf = (part: Sample, whole: Sample) => {
      const offset = part.address - whole.address;
      return (
        offset >= 0 &&
        part !== whole &&
        Buffer.compare(whole.bytes.subarray(offset, offset + part.bytes.length), part.bytes) === 0
      );
    };
    const isRepeat = (sample: Sample, index: number) =>
      all.slice(0, index).some(({ bytes }) => Buffer.compare(bytes, sample.bytes) === 0);
    return all.filter(
      (sample, index) => !all.some((whole) => isPartOf(sample, whole)) && !isRepeat(sample, index),
    );
  }

  /** Once a line. */
  sample(): void {
    const { chips } = this.machine;
    const { voices } = chips;
    const control = chips.customRegister(Register.DMACONR);
    for (const [index, voice] of voices.entries()) {
      if (!(control & DMAEN && control & (Channel.Audio0 << index)) || voice.period === 0) continue;
      for (const block of [this.named.at(index) ?? voice, voice]) {
        const into = voice.pointer - block.location;
        if (into >= 0 && into <= 2 * block.length && block.length > 1) this.take(block, voice.period);
      }
    }
    this.named = voices;
  }

  private take({ location, length }: Block, period: number): void {
    const { machine, found, silent } = this;
    const { frame } = machine;
    const key = location * 0x10000 + length;
    if (found.has(key) || silent.get(key) === frame) return;
    this.isFull = found.size >= MOST_SAMPLES;
    if (this.isFull) return;
    const bytes = machine.peekBytes(location, 2 * length);
    if (bytes.every((byte) => byte === bytes[0])) silent.set(key, frame);
    else
      found.set(key, {
        address: location,
        bytes,
        frame,
        rate: Math.round(machine.cyclesPerSecond / 2 / period),
      });
  }
}
