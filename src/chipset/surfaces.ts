/** The tracks of the disks in the drives, numbered through all four. A position is a bit of a track. */
import { scratch, state } from '../core/declare.ts';
import {
  CELL_TIME_STEP,
  DENSITY_BITS,
  MAX_TRACK_BYTES,
  STANDARD_TRACK_BITS,
  TrackKind,
  TRACKS,
  USUAL_CELL_TIME,
} from './disk.ts';

const ALL_TRACKS = 4 * TRACKS;

export const trackBits = state('drives.trackBits', new Int32Array(ALL_TRACKS).fill(STANDARD_TRACK_BITS));
export const trackKinds = state('drives.trackKinds', new Uint8Array(ALL_TRACKS));

/** Of these three, snapshots copy what belongs to the disks that are in. */
export const surfaces = scratch(new Uint8Array(ALL_TRACKS * MAX_TRACK_BYTES));
/** A bit for each byte of `surfaces`, the first lowest. */
export const weakBytes = scratch(new Uint8Array(surfaces.length / 8));
export const cellTimes = scratch(new Int8Array((8 * surfaces.length) / DENSITY_BITS));

const byteAt = (track: number, position: number) => (track * MAX_TRACK_BYTES + (position >> 3)) | 0;
const bitAt = (position: number) => 0x80 >> (position & 7);
const after = (track: number, position: number, bits: number) =>
  ((position + bits) | 0) % (trackBits[track] || 1);
const densityAt = (track: number, position: number) =>
  Math.trunc(byteAt(track, position) / (DENSITY_BITS >> 3));

function readAcrossIndex(track: number, position: number): number {
  'out of line';
  let read = 0;
  for (let bit = 0; bit < 8; bit++) {
    const at = after(track, position, bit);
    if (surfaces[byteAt(track, at)] & bitAt(at)) read |= bitAt(bit);
  }
  return read;
}

/** The eight bits that are recorded from there on. */
export function readSurface(track: number, position: number): number {
  if (position + 8 >= trackBits[track]) return readAcrossIndex(track, position);
  const at = byteAt(track, position);
  return (((surfaces[at] << 8) | surfaces[at + 1]) >> (8 - (position & 7))) & 0xff;
}

/** Which of those eight are weak. */
export function weakBitsAt(track: number, position: number): number {
  let weak = 0;
  for (let bit = 0; bit < 8; bit++) {
    const at = byteAt(track, after(track, position, bit));
    if (weakBytes[at >> 3] & (1 << (at & 7))) weak |= bitAt(bit);
  }
  return weak;
}

/** No drive can write a track so short. It is a fragment, and passes at the usual rate. */
const SHORTEST_TURN = (3 * STANDARD_TRACK_BITS) / 4;

export function cellTimeAt(track: number, position: number): number {
  if (trackKinds[track] === TrackKind.Timed)
    return USUAL_CELL_TIME + CELL_TIME_STEP * cellTimes[densityAt(track, position)];
  if (trackBits[track] < SHORTEST_TURN) return USUAL_CELL_TIME;
  return Math.trunc(
    (USUAL_CELL_TIME * STANDARD_TRACK_BITS + (trackBits[track] >> 1)) / (trackBits[track] || 1),
  );
}

function isUnformatted(track: number): boolean {
  for (let position = 0; position < trackBits[track]; position += 8)
    if (surfaces[byteAt(track, position)] !== 0) return false;
  return true;
}

/** Finds a track's kind, if that is not known. */
export function examine(track: number): void {
  if (trackKinds[track] !== TrackKind.Unexamined) return;
  const unformatted = isUnformatted(track);
  const plain = !unformatted && trackBits[track] === STANDARD_TRACK_BITS;
  trackKinds[track] = plain ? TrackKind.Plain : TrackKind.Irregular;
  if (unformatted)
    for (let position = 0; position < trackBits[track]; position += 64)
      weakBytes[byteAt(track, position) >> 3] = 0xff;
}

/** What is written is firm, and has the usual density. */
export function writeSurface(track: number, position: number, byte: number): void {
  'out of line';
  examine(track);
  cellTimes[densityAt(track, position)] = 0;
  for (let bit = 0; bit < 8; bit++) {
    const place = after(track, position, bit);
    const at = byteAt(track, place);
    surfaces[at] = byte & bitAt(bit) ? surfaces[at] | bitAt(place) : surfaces[at] & ~bitAt(place);
    weakBytes[at >> 3] &= ~(1 << (at & 7));
  }
}
