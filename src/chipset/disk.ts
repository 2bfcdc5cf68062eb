/** A floppy disk as its surface: a ring of MFM bits for each track. */

export const CYLINDERS = 84;
export const TRACKS = 2 * CYLINDERS;
/** What a PAL Amiga writes in one turn of the disk. */
export const STANDARD_TRACK_BITS = 12668 * 8;
export const MAX_TRACK_BYTES = 0x4000;

export interface Track {
  /** First bit highest. */
  readonly data: Uint8Array;
  readonly bits: number;
}

/** Tracks go by cylinder, then side. Those that are missing at the end are unformatted. */
export interface Disk {
  readonly tracks: readonly Track[];
  readonly writeProtected: boolean;
}
