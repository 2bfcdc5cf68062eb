/** Disk images for tests. */

/** No two sectors are alike. */
export const patterned = (length: number) =>
  new Uint8Array(length).map((_, at) => Math.imul(at + 1, 0x9e3779b1) >>> 24);

/** Far quicker than a deep comparison of a whole disk. */
export const same = (a, b) => a !== undefined && Buffer.compare(a, b) === 0;

export function extendedAdf(tracks: { type: number; data: Uint8Array; bits: number }[]): Uint8Array {
  const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer).swap32();
  return new Uint8Array(
    Buffer.concat([
      Buffer.from('UAE-1ADF'),
      longs(tracks.length),
      ...tracks.map(({ type, data, bits }) => longs(type, data.length, bits)),
      ...tracks.map(({ data }) => data),
    ]),
  );
}
