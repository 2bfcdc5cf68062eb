/** The order of bitplane fetches within a unit of eight slots. A mode is BPLCON0's top four bits. */
import { LANES, load } from '../core/lanes.ts';
import { PLANES } from '../video/shifter.ts';

export const UNIT = 8;
const MODES = 16;

export const isHires = (mode: number) => mode >= 8;

/** Each plane is fetched once in a period, and the first plane last. */
const orderIn = (mode: number) => (isHires(mode) ? [4, 2, 3, 1] : [0, 4, 6, 2, 0, 3, 5, 1]);
export const periodShift = (mode: number) => (isHires(mode) ? 2 : 3);

export const planesFetched = Uint8Array.of(0, 1, 2, 3, 4, 5, 6, 4, 0, 1, 2, 3, 4, 0, 0, 0);

const [loresPlaces, hiresPlaces] = [0, 8].map((mode) =>
  PLANES.map((plane) => orderIn(mode).indexOf(plane + 1)),
);
export const placeOf = (plane: number, mode: number) =>
  isHires(mode) ? hiresPlaces[plane] : loresPlaces[plane];

const ROW = UNIT + LANES;
const rows = Uint8Array.from({ length: MODES * ROW }, (_, index) => {
  const mode = Math.floor(index / ROW);
  const plane = orderIn(mode)[index % orderIn(mode).length];
  return plane <= planesFetched[mode] ? plane : 0;
});

/** Entries of the slot table, from this place in a unit on. */
export const unitPlanes = (mode: number, place: number) => load(rows, mode * ROW + place);
