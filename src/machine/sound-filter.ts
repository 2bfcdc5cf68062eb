/** The analogue filters between Paula and an Amiga 500's sockets, worked out from the values of their parts. */
import { SAMPLE_RATE } from '../chipset/sound.ts';

/** The fixed one is a resistor of 360 Ω and a capacitor of 100 nF, and cuts off at 4.4 kHz. */
const FIXED_TIME = 360 * 100e-9;
/** The power light's has two poles at 3.1 kHz. It is a Sallen-Key filter of two equal resistors and two capacitors. */
const LIGHT_OHMS = 10_000;
const LIGHT_FEEDBACK_FARADS = 6.8e-9;
const LIGHT_GROUND_FARADS = 3.9e-9;

/** One pole, as far down at its cut-off as the real one. Unlike the bilinear form, it lets the highest notes through. */
function fixedFilter() {
  const bend = 2 - Math.cos(1 / (FIXED_TIME * SAMPLE_RATE));
  const kept = bend - Math.sqrt(bend * bend - 1);
  let output = 0;
  return (input: number) => (output = input + kept * (output - input));
}

/** By the bilinear transform. */
function lightFilter() {
  const time = LIGHT_OHMS * Math.sqrt(LIGHT_FEEDBACK_FARADS * LIGHT_GROUND_FARADS);
  const damping = 2 * Math.sqrt(LIGHT_GROUND_FARADS / LIGHT_FEEDBACK_FARADS);
  const gain = Math.tan(1 / (2 * time * SAMPLE_RATE));
  let band = 0;
  let low = 0;
  return (input: number) => {
    const bandNow = (band + gain * (input - low)) / (1 + gain * (gain + damping));
    const lowNow = low + gain * bandNow;
    band = 2 * bandNow - band;
    low = 2 * lowNow - low;
    return lowNow;
  };
}

export class SoundFilter {
  private readonly sides = [0, 1].map(() => ({ fixed: fixedFilter(), light: lightFilter() }));

  /** Changes samples in place. They are left and right by turns, and `lit` has the power light for each pair. */
  apply(samples: Int16Array, lit: Uint8Array): void {
    samples.forEach((sample, index) => {
      const { fixed, light } = this.sides[index & 1];
      const dulled = fixed(sample);
      const muffled = light(dulled);
      samples[index] = Math.max(-0x8000, Math.min(0x7fff, Math.round(lit[index >> 1] ? muffled : dulled)));
    });
  }
}
