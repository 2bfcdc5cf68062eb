/**
 * What becomes of one step in Paula's output: it goes through an Amiga 500's filters, and loses all that the sample rate
 * cannot hold. The circuits are worked out in far finer steps than the samples, so their responses are the analogue ones.
 */
import { SAMPLE_RATE } from '../../chipset/sound.ts';

/** A step may come at so many places between two samples. */
export const PHASES = 1024;
/** After so many samples it has settled. */
export const TAPS = 56;
/** The band limit is a windowed sinc of so many samples. It is flat to 15 kHz, and 70 dB down from 22 kHz. */
const SINC_TAPS = 32;
const SINC_HERTZ = 18_200;
const TICK_SECONDS = 1 / (SAMPLE_RATE * PHASES);

/** The fixed filter is a resistor of 360 Ω and a capacitor of 100 nF, and cuts off at 4.4 kHz. */
const FIXED_SECONDS = 360 * 100e-9;
/** The power light's has two poles at 3.1 kHz. It is a Sallen-Key filter of two equal resistors and two capacitors. */
const LIGHT_OHMS = 10_000;
const LIGHT_FEEDBACK_FARADS = 6.8e-9;
const LIGHT_GROUND_FARADS = 3.9e-9;

function bandLimitedStep(): Float64Array {
  const width = SINC_TAPS * PHASES;
  let sum = 0;
  const step = new Float64Array(TAPS * PHASES).map((_, tick) => {
    if (tick >= width) return sum;
    const turn = (2 * Math.PI * (tick + 0.5)) / width;
    const blackman = 0.42 - 0.5 * Math.cos(turn) + 0.08 * Math.cos(2 * turn);
    const angle = 2 * Math.PI * SINC_HERTZ * TICK_SECONDS * (tick + 0.5 - width / 2);
    return (sum += (blackman * Math.sin(angle)) / angle);
  });
  return step.map((level) => level / sum);
}

function throughFixedFilter(signal: Float64Array): Float64Array {
  let output = 0;
  return signal.map((input) => (output += ((input - output) * TICK_SECONDS) / FIXED_SECONDS));
}

function throughLightFilter(signal: Float64Array): Float64Array {
  const seconds = LIGHT_OHMS * Math.sqrt(LIGHT_FEEDBACK_FARADS * LIGHT_GROUND_FARADS);
  const damping = 2 * Math.sqrt(LIGHT_GROUND_FARADS / LIGHT_FEEDBACK_FARADS);
  const pace = TICK_SECONDS / seconds;
  let slope = 0;
  let output = 0;
  return signal.map((input) => {
    slope += (input - output - damping * slope) * pace;
    return (output += slope * pace);
  });
}

/** A row of `TAPS` for each phase, with how far each sample still is from the new level. */
function tabulate(response: Float64Array): Float32Array {
  return new Float32Array(PHASES * TAPS).map(
    (_, index) => response[(index % TAPS) * PHASES + Math.floor(index / TAPS)] - 1,
  );
}

/** With the power light off, and on. */
export function stepTables(isFiltered: boolean): readonly Float32Array[] {
  const step = bandLimitedStep();
  if (!isFiltered) return Array<Float32Array>(2).fill(tabulate(step));
  const dulled = throughFixedFilter(step);
  return [dulled, throughLightFilter(dulled)].map(tabulate);
}
