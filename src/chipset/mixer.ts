/** Notes each change in what the voices add up to, with its slot. Only while recording. The host makes samples of that. */
import { scratch } from '../core/declare.ts';
import { time } from '../signals/scheduler.ts';
import { ciaA, CiaRegister, portPins } from './cia.ts';

/** The host empties them after each frame, but a blit can make one instruction last many. */
const MAX_STEPS = 0x14000;

/** From when each step's levels hold, on the scale of `mixer.slots`. */
export const stepSlots = scratch(new Int32Array(MAX_STEPS));
/** Left and right by turns. */
export const stepLevels = scratch(new Int16Array(2 * MAX_STEPS));
/** Whether the power light was on, and so its filter. */
export const stepsLit = scratch(new Uint8Array(MAX_STEPS));
export const mixer = scratch({
  isOn: false,
  /** Both count from when the host last took the steps. */
  steps: 0,
  slots: 0,
  /** A slot of this line. */
  mixedUntil: 0,
});

/** A pin of CIA A's port A, which is active low. */
const POWER_LIGHT = 0x02;

/** These levels have held since the last call. */
export function mix(left: number, right: number): void {
  'out of line';
  if (time.slot <= mixer.mixedUntil) return;
  const step = mixer.steps;
  const isSame = step > 0 && stepLevels[2 * step - 2] === left && stepLevels[2 * step - 1] === right;
  if (!isSame && step < MAX_STEPS) {
    stepSlots[step] = mixer.slots;
    stepLevels[2 * step] = left;
    stepLevels[2 * step + 1] = right;
    stepsLit[step] = Number(!(portPins(ciaA, CiaRegister.PRA) & POWER_LIGHT));
    mixer.steps++;
  }
  mixer.slots += time.slot - mixer.mixedUntil;
  mixer.mixedUntil = time.slot;
}
