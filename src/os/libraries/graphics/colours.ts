/** ColorMaps, in the twelve bits that the chips have, and the sharing of pens. */
import { VECTORS_END } from '../../layout.ts';
import { MemoryFlag } from '../../structures.ts';
import type { LibraryCall, Part, Registers, System } from '../../system.ts';
import { since } from '../declare.ts';
import { allocMem, freeMem } from '../exec/memory.ts';
import { rasterOf } from './bitmaps.ts';
import { bytesOfWords } from './copper-lists.ts';
import { ColorMap, RasInfo, ViewPort } from './structures.ts';
import { COLOUR_REGISTERS, colourMove, DEFAULT_COLOURS, reload } from './viewports.ts';

const COLOUR_MAP_TYPE = 2;
export const INVALID_ID = 0xffffffff;
const PEN_WITHOUT_COLOUR = 2;

/** Its table follows it, and has room for all the registers. */
export const colourMapBytes = (count: number) => ColorMap.size + 2 * Math.max(count, COLOUR_REGISTERS);

export function initColourMap(system: System, address: number, count: number): void {
  const table = address + ColorMap.size;
  ColorMap(system, address).set({
    Type: COLOUR_MAP_TYPE,
    Count: count,
    ColorTable: table,
    VPModeID: INVALID_ID,
  });
  system.setBytes(table, bytesOfWords(DEFAULT_COLOURS));
}

export const fromNibbles = (red: number, green: number, blue: number) =>
  ((red & 15) << 8) | ((green & 15) << 4) | (blue & 15);
const fromLongs = (red: number, green: number, blue: number) =>
  fromNibbles(red >>> 28, green >>> 28, blue >>> 28);
const nibblesOf = (colour: number) => [8, 4, 0].map((shift) => (colour >> shift) & 15);

function store(system: System, map: number, first: number, colours: readonly number[]): void {
  if (map === 0) return;
  const { Count, ColorTable } = ColorMap(system, map);
  const kept = colours.slice(0, Math.max(0, Count - first));
  if (kept.length === 1) system.setWord(ColorTable + 2 * first, kept[0]);
  else if (kept.length > 0) system.setBytes(ColorTable + 2 * first, bytesOfWords(kept));
}

/** Start-up code also blacks out ViewPorts that it has not found, and so has counted from address 0. */
export function setColours(system: System, address: number, first: number, colours: readonly number[]): void {
  if (address < VECTORS_END) return;
  const port = ViewPort(system, address);
  store(system, port.ColorMap, first, colours);
  reload(
    system,
    port,
    colours
      .slice(0, Math.max(0, COLOUR_REGISTERS - first))
      .map((colour, index) => colourMove(first + index, colour)),
  );
}

/** Each record has a count, the first colour's number, and three longs for each colour. */
export function loadColourRecords(system: System, port: number, table: number): void {
  for (let at = table, count; table && (count = system.word(at)); at += 4 + 12 * count) {
    const colours = Array.from({ length: count }, (_, index) => {
      const red = at + 4 + 12 * index;
      return fromLongs(system.long(red), system.long(red + 4), system.long(red + 8));
    });
    setColours(system, port, system.word(at + 2), colours);
  }
}

function colourOf(system: System, map: number, number: number): number {
  const { Count, ColorTable } = ColorMap(system, map);
  return map >= VECTORS_END && number < Count ? system.word(ColorTable + 2 * number) & 0xfff : -1;
}

function nearestPen(system: System, map: number, colour: number, count: number) {
  const wanted = nibblesOf(colour);
  const distances = Array.from({ length: count }, (_, pen) =>
    nibblesOf(colourOf(system, map, pen)).reduce((sum, part, index) => sum + (part - wanted[index]) ** 2, 0),
  );
  const distance = Math.min(...distances);
  return { pen: distances.indexOf(distance), distance };
}

/** As many as its ViewPort's planes can show. */
function pensOf(system: System, map: number): number {
  const { vp, Count } = ColorMap(system, map);
  const info = vp && ViewPort(system, vp).RasInfo;
  const shown = info ? 1 << rasterOf(system, RasInfo(system, info).BitMap).planes.length : Count;
  return Math.min(shown, Count, COLOUR_REGISTERS);
}

function obtainPen(system: System, address: number, wanted: number, colour?: number): number {
  const map = ColorMap(system, address);
  const pens = wanted < 0 ? [...Array(pensOf(system, address)).keys()] : [wanted];
  const pen = pens.findLast((number) => number < COLOUR_REGISTERS && !(map.PensInUse & (1 << number)));
  if (pen === undefined) return -1;
  map.PensInUse |= 1 << pen;
  if (colour !== undefined) {
    store(system, address, pen, [colour]);
    setColours(system, map.vp, pen, [colour]);
  }
  return pen;
}

const obtainBestPen: LibraryCall = (system, { a0: map, d1, d2, d3 }) => {
  const colour = fromLongs(d1, d2, d3);
  const { pen, distance } = nearestPen(system, map, colour, pensOf(system, map));
  const fresh = obtainPen(system, map, distance === 0 ? pen : -1, colour);
  return fresh < 0 ? pen : fresh;
};

const nothing = () => undefined;
const nibblesIn = ({ d1, d2, d3 }: Registers) => [fromNibbles(d1, d2, d3)];
const longsIn = ({ d1, d2, d3 }: Registers) => [fromLongs(d1, d2, d3)];

export const colours: Part = {
  calls: {
    GetColorMap(system, { d0 }) {
      const map = allocMem(system, colourMapBytes(d0 & 0xffff), MemoryFlag.clear);
      if (map) initColourMap(system, map, d0 & 0xffff);
      return map;
    },
    FreeColorMap: (system, { a0 }) => freeMem(system, a0, colourMapBytes(ColorMap(system, a0).Count)),
    LoadRGB4: since(
      2,
      (system, { a0, a1, d0 }) => {
        const table = Array.from({ length: Math.min(d0 & 0xffff, 256) }, (_, index) =>
          system.word(a1 + 2 * index),
        );
        setColours(system, a0, 0, table);
      },
      nothing,
    ),
    SetRGB4: since(
      2,
      (system, registers) => setColours(system, registers.a0, registers.d0 & 0xffff, nibblesIn(registers)),
      nothing,
    ),
    GetRGB4: since(
      2,
      (system, { a0, d0 }) => colourOf(system, a0, d0 & 0xffff),
      () => 0,
    ),
    SetRGB4CM: (system, registers) =>
      store(system, registers.a0, registers.d0 & 0xffff, nibblesIn(registers)),
    SetRGB32: (system, registers) => setColours(system, registers.a0, registers.d0, longsIn(registers)),
    SetRGB32CM: (system, registers) => store(system, registers.a0, registers.d0, longsIn(registers)),
    LoadRGB32: (system, { a0, a1 }) => loadColourRecords(system, a0, a1),
    GetRGB32(system, { a0, d0: first, d1: count, a1 }) {
      for (let index = 0; index < count; index++) {
        nibblesOf(colourOf(system, a0, first + index)).forEach((nibble, part) =>
          system.setLong(a1 + 12 * index + 4 * part, nibble * 0x11111111),
        );
      }
    },
    FindColor: (system, { a3, d1, d2, d3, d4 }) =>
      nearestPen(system, a3, fromLongs(d1, d2, d3), Math.min(d4 + 1, pensOf(system, a3))).pen,
    AttachPalExtra(system, { a0, a1 }) {
      ColorMap(system, a0).vp = a1;
      return 0;
    },
    ObtainPen: (system, { a0, d0, d1, d2, d3, d4 }) =>
      obtainPen(system, a0, d0 | 0, d4 & PEN_WITHOUT_COLOUR ? undefined : fromLongs(d1, d2, d3)),
    ObtainBestPenA: obtainBestPen,
    ReleasePen(system, { a0, d0 }) {
      if (d0 < COLOUR_REGISTERS) ColorMap(system, a0).PensInUse &= ~(1 << d0);
    },
  },
};
