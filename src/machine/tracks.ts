/** Moves tracks into the core's memories, and out again. They are numbered through all four drives. */
import {
  CELL_TIME_STEP,
  DENSITY_BITS,
  MAX_TRACK_BYTES,
  STANDARD_TRACK_BITS,
  TrackKind,
  TRACKS,
  USUAL_CELL_TIME,
  type Stretch,
  type Track,
} from '../chipset/disk.ts';
import type * as Core from './core.ts';

/** The part of each memory that holds some tracks. */
function memoriesOf({ surfaces, weakBytes, cellTimes }: typeof Core, first: number, count = 1) {
  const range = ({ length }: ArrayLike<number>) =>
    [first, first + count].map((track) => (track * length) / (4 * TRACKS));
  return {
    surface: surfaces.subarray(...range(surfaces)),
    weakBytes: weakBytes.subarray(...range(weakBytes)),
    cellTimes: cellTimes.subarray(...range(cellTimes)),
  };
}

/** All that holds a drive's disk, by the names that saved states use. */
export const surfaceMemories = (core: typeof Core, drive: number) =>
  Object.entries(memoriesOf(core, drive * TRACKS, TRACKS)).map(([name, memory]): [string, Uint8Array] => [
    `drives[${drive}].${name}`,
    new Uint8Array(memory.buffer, memory.byteOffset, memory.length),
  ]);

const UNFORMATTED: Track = { data: new Uint8Array(), bits: 0 };
const MOST_STEPS = 127;

export function loadTrack(core: typeof Core, number: number, track = UNFORMATTED): void {
  const { data, bits, weak = [], densities = [] } = track;
  const { surface, weakBytes, cellTimes } = memoriesOf(core, number);
  surface.fill(0).set(data);
  weakBytes.fill(0);
  for (const { start, end } of weak)
    for (let byte = Math.ceil(start / 8); byte < Math.min(Math.floor(end / 8), MAX_TRACK_BYTES); byte++)
      weakBytes[byte >> 3] |= 1 << (byte & 7);
  cellTimes.fill(0);
  for (const { start, end, cellTime } of densities) {
    const steps = Math.round((cellTime - USUAL_CELL_TIME) / CELL_TIME_STEP);
    const kept = Math.max(-MOST_STEPS, Math.min(MOST_STEPS, steps));
    cellTimes.fill(kept, Math.round(start / DENSITY_BITS), Math.round(end / DENSITY_BITS));
  }
  core.trackBits[number] = bits || STANDARD_TRACK_BITS;
  core.trackKinds[number] =
    densities.length > 0 ? TrackKind.Timed : weak.length > 0 ? TrackKind.Irregular : TrackKind.Unexamined;
}

/** The stretches over which a value, given for every `unit` bits, stays the same. */
function runsOf(bits: number, unit: number, valueAt: (index: number) => number) {
  const runs: (Stretch & { value: number })[] = [];
  for (let start = 0, index = 1; start < bits; index++) {
    const end = Math.min(bits, index * unit);
    if (end < bits && valueAt(index) === valueAt(index - 1)) continue;
    runs.push({ start, end, value: valueAt(index - 1) });
    start = end;
  }
  return runs;
}

export function trackAt(core: typeof Core, number: number): Track {
  const { surface, weakBytes, cellTimes } = memoriesOf(core, number);
  const bits = core.trackBits[number];
  const kind = core.trackKinds[number] as TrackKind;
  const track = { bits, data: surface.slice(0, Math.ceil(bits / 8)) };
  if (kind === TrackKind.Unexamined || kind === TrackKind.Plain) return track;
  const weak = runsOf(bits, 8, (byte) => (weakBytes[byte >> 3] >> (byte & 7)) & 1)
    .filter(({ value }) => value !== 0)
    .map(({ start, end }) => ({ start, end }));
  if (kind === TrackKind.Irregular) return { ...track, weak };
  const densities = runsOf(bits, DENSITY_BITS, (index) => cellTimes[index]).map(({ start, end, value }) => ({
    start,
    end,
    cellTime: USUAL_CELL_TIME + CELL_TIME_STEP * value,
  }));
  return { ...track, weak, densities };
}
