/** Turns the voices' levels into stereo samples, each the mean over its own stretch of time. Only while recording. */
import { scratch } from '../core/declare.ts';
import { time } from '../signals/scheduler.ts';
import { ciaA, CiaRegister, portPins } from './cia.ts';
import { SAMPLE_RATE } from './sound.ts';

/** Left and right by turns. The host empties it after each frame, but a blit can make one instruction last many. */
export const samples = scratch(new Int16Array(0x20000));
/** For each pair of them, whether the power light was on, and so its filter. */
export const samplesLit = scratch(new Uint8Array(samples.length / 2));
export const mixer = scratch({
  /** 0 when not recording. */
  slotsPerSecond: 0,
  length: 0,
  mixedUntil: 0,
  /** The sample being made: its slots so far and in all, and the fraction of a slot left over for the next. */
  filled: 0,
  span: 0,
  fraction: 0,
  leftSum: 0,
  rightSum: 0,
});

/** A pin of CIA A's port A, which is active low. */
const POWER_LIGHT = 0x02;

function emit(): void {
  if (mixer.span > 0) {
    samples[mixer.length] = Math.trunc(mixer.leftSum / (mixer.span || 1));
    samples[mixer.length + 1] = Math.trunc(mixer.rightSum / (mixer.span || 1));
    samplesLit[mixer.length >> 1] = Number(!(portPins(ciaA, CiaRegister.PRA) & POWER_LIGHT));
    mixer.length = (mixer.length + 2) % samples.length;
  }
  mixer.span = Math.trunc((mixer.fraction + mixer.slotsPerSecond) / SAMPLE_RATE);
  mixer.fraction = (mixer.fraction + mixer.slotsPerSecond) % SAMPLE_RATE;
  mixer.filled = 0;
  mixer.leftSum = 0;
  mixer.rightSum = 0;
}

/** These levels have held since the last call. */
export function mix(left: number, right: number): void {
  'out of line';
  while (mixer.mixedUntil < time.slot) {
    const slots = Math.min(time.slot - mixer.mixedUntil, mixer.span - mixer.filled);
    mixer.leftSum += Math.imul(left, slots);
    mixer.rightSum += Math.imul(right, slots);
    mixer.filled += slots;
    mixer.mixedUntil += slots;
    if (mixer.filled === mixer.span) emit();
  }
}
