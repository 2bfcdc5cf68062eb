/** What the copper has to do to show one ViewPort. */
import { Register } from '../../../signals/registers.ts';
import { VECTORS_END } from '../../layout.ts';
import type { System } from '../../system.ts';
import { rasterOf } from './bitmaps.ts';
import { isEmpty, moved, overlap, readBox, sized, type Box } from './boxes.ts';
import {
  instructionsOf,
  isWait,
  newCopList,
  OpCode,
  REGISTER_BITS,
  setInstructions,
  type Instruction,
} from './copper-lists.ts';
import { ColorMap, CopList, Extra, Mode, RasInfo, View, type ViewPort } from './structures.ts';

export const COLOUR_REGISTERS = 32;
/** The shell's four, some plain ones, the pointer's, and greys. */
// prettier-ignore
export const DEFAULT_COLOURS = [
  0xaaa, 0x000, 0xfff, 0x68b, 0x00f, 0xf0f, 0x0ff, 0xfff, 0x620, 0xe50, 0x9f1, 0xeb0, 0x55f, 0x92f, 0x0f8, 0xccc,
  0x000, 0xe44, 0x000, 0xeec, 0x444, 0x555, 0x666, 0x777, 0x888, 0x999, 0xaaa, 0xbbb, 0xccc, 0xddd, 0xeee, 0xfff,
];
/** BPLCON0's bit for colour on the video output, and so its value with no planes. */
export const NO_PLANES = 0x0200;
const DEPTH_SHIFT = 12;
const BPLCON0_MODES = Mode.hires | Mode.ham | Mode.dualPlayfield;
export const SPRITES_IN_FRONT = 0x24;
/** The first copper list is done before this line. */
const FIRST_LINE = 0x15;
const LAST_LINE = { pal: 312, ntsc: 262 };
/** The columns that the earliest and the latest fetch can fill, in pixels of low resolution. */
const COLUMNS = { left: 0x51, right: 0x1d1 };
const LAST_FETCH = 0xd8;
/** A fetch brings sixteen pixels of low resolution in eight colour clocks. */
const FETCH = { pixels: 16, clocks: 8 };

export const move = (register: number, value: number, opCode = OpCode.move): Instruction => [
  opCode,
  register,
  value & 0xffff,
];
const waitFor = (line: number): Instruction => [OpCode.wait, line, 0];

export const lastLine = ({ machine }: System) => (machine.config.ntsc ? LAST_LINE.ntsc : LAST_LINE.pal);

/** A mode that VideoControl has set overrules the ViewPort's own. */
export function modesOf(system: System, port: ViewPort): number {
  const map = ColorMap(system, port.ColorMap);
  const record = map.address && map.Type ? map.NormalDisplayInfo : 0;
  return record ? system.long(record) & 0xffff : port.Modes;
}

/** Where the beam is at the ViewPort's pixel 0,0, how many pixels make one of the beam's, and what is on show. */
export function placeOf(system: System, view: View, port: ViewPort) {
  const modes = modesOf(system, port);
  const across = modes & Mode.hires ? 2 : 1;
  const down = modes & Mode.lace ? 2 : 1;
  const map = ColorMap(system, port.ColorMap);
  const whole = sized(port.DxOffset, port.DyOffset, port.DWidth, port.DHeight);
  const clip =
    map.address && map.Type && map.vpe ? readBox(system, Extra(system, map.vpe).DisplayClip) : whole;
  const shown = clip.right - clip.left > 1 ? overlap(whole, clip) : whole;
  const toBeam = ({ left, top, right, bottom }: Box) =>
    moved(
      {
        left: Math.floor(left / across),
        top: Math.floor(top / down),
        right: Math.ceil(right / across),
        bottom: Math.ceil(bottom / down),
      },
      view.DxOffset,
      view.DyOffset,
    );
  const { left: x, top: y } = toBeam(whole);
  const window = overlap(toBeam(shown), { ...COLUMNS, top: FIRST_LINE, bottom: lastLine(system) });
  return { modes, across, down, x, y, window };
}

export const colourMove = (number: number, colour: number) =>
  move(Register.COLOR00 + 2 * number, colour & 0xfff);

function colourMoves(system: System, colourMap: number): Instruction[] {
  if (colourMap === 0) return DEFAULT_COLOURS.map((colour, number) => colourMove(number, colour));
  const { Count, ColorTable } = ColorMap(system, colourMap);
  return Array.from({ length: Math.min(Count, COLOUR_REGISTERS) }, (_, number) =>
    colourMove(number, system.word(ColorTable + 2 * number)),
  );
}

/** All but the colours. The last is the value of BPLCON0 that turns the planes on. */
function displayMoves(system: System, view: View, port: ViewPort): Instruction[] {
  const { modes, across, down, x, y, window } = placeOf(system, view, port);
  const first = RasInfo(system, port.RasInfo);
  const isDual = (modes & Mode.dualPlayfield) !== 0 && first.Next !== 0;
  const playfields = (isDual ? [first, RasInfo(system, first.Next)] : [first]).map((info) => ({
    raster: rasterOf(system, info.BitMap),
    // Where the beam is at the bitmap's column 0, in the ViewPort's pixels.
    origin: x * across - info.RxOffset,
    row: info.RyOffset + (window.top - y) * down,
  }));

  // The fetch begins in time for the word that holds the window's first pixel.
  const wordStarts = playfields.map(
    ({ origin }) => window.left - ((window.left * across - origin) & 15) / across,
  );
  const fetched = Math.floor((Math.ceil(Math.min(...wordStarts)) - 1) / FETCH.pixels) * FETCH.pixels + 1;
  const start = (fetched - 1) / 2 - FETCH.clocks / across;
  const most = Math.floor((LAST_FETCH - start) / FETCH.clocks) + 1;
  const fetches = Math.max(1, Math.min(Math.ceil((window.right - fetched) / FETCH.pixels), most));

  const [odd, even = odd] = playfields.map(({ raster, origin, row }) => {
    const shift = Math.ceil((origin - fetched * across) / across) * across;
    return {
      raster,
      offset: row * raster.rowBytes - 2 * (shift >> 4),
      delay: (shift & 15) / across,
      modulo: raster.rowBytes * down - 2 * across * fetches,
    };
  });
  const wanted = isDual ? odd.raster.planes.length + even.raster.planes.length : odd.raster.planes.length;
  const depth = isEmpty(window) ? 0 : Math.min(wanted, across === 2 ? 4 : 6);
  const pointers = Array.from({ length: depth }, (_, plane) => {
    const { raster, offset } = plane % 2 ? even : odd;
    const address = (raster.planes.at(isDual ? plane >> 1 : plane) ?? 0) + offset;
    const pointTo = (place: number, opCode?: number) => [
      move(Register.BPL1PTH + 4 * plane, place >>> 16, opCode),
      move(Register.BPL1PTH + 4 * plane + 2, place, opCode),
    ];
    return down === 1
      ? pointTo(address)
      : [
          ...pointTo(address, OpCode.onlyLongFrame),
          ...pointTo(address + raster.rowBytes, OpCode.onlyShortFrame),
        ];
  });

  // The window cannot open after line 255, close before line 128 or end left of column 256. BPLCON0 does the rest.
  const bottom = port.Next ? lastLine(system) : Math.max(window.bottom, 0x80);
  const lace = (modes | view.Modes) & Mode.lace;
  return [
    move(Register.DIWSTRT, (Math.min(window.top, 0xff) << 8) | Math.min(window.left, 0xff)),
    move(Register.DIWSTOP, (bottom << 8) | (Math.max(window.right, 0x100) & 0xff)),
    move(Register.DDFSTRT, start),
    move(Register.DDFSTOP, start + FETCH.clocks * (fetches - 1)),
    move(Register.BPLCON1, (even.delay << 4) | odd.delay),
    move(
      Register.BPLCON2,
      (port.SpritePriorities || SPRITES_IN_FRONT) | (modes & Mode.secondPlayfieldInFront),
    ),
    move(Register.BPL1MOD, odd.modulo),
    move(Register.BPL2MOD, even.modulo),
    ...pointers.flat(),
    move(Register.BPLCON0, NO_PLANES | (depth << DEPTH_SHIFT) | (modes & BPLCON0_MODES) | lace),
  ];
}

/** The registers are loaded in the line before the ViewPort. Lines count from the View's top. */
export function makeViewPort(system: System, view: View, port: ViewPort): boolean {
  if (port.RasInfo === 0) return false;
  const top = placeOf(system, view, port).window.top - view.DyOffset;
  const moves = displayMoves(system, view, port);
  const list = (port.DspIns ||= newCopList(system));
  if (list === 0) return false;
  CopList(system, list).set({ View: view.address, ViewPort: port.address });
  return setInstructions(system, list, [
    waitFor(top - 1),
    move(Register.BPLCON0, NO_PLANES),
    ...colourMoves(system, port.ColorMap),
    ...moves.slice(0, -1),
    waitFor(top),
    ...moves.slice(-1),
  ]);
}

export const appliesTo = ([opCode]: Instruction, isLongFrame: boolean) =>
  !(opCode & (isLongFrame ? OpCode.onlyShortFrame : OpCode.onlyLongFrame));

/** Changes what a ViewPort loads before its first line, also in the lists that the copper is running. */
export function reload(system: System, port: ViewPort, moves: readonly Instruction[]): void {
  if (port.address < VECTORS_END || port.DspIns === 0 || port.DspIns % 2 === 1) return;
  const list = CopList(system, port.DspIns);
  const keyOf = ([opCode, register]: Instruction) => opCode | ((register & REGISTER_BITS) << 2);
  const values = new Map(moves.map((instruction) => [keyOf(instruction), instruction[2]]));
  const old = instructionsOf(system, list.address);
  const changed = old.map((each): Instruction => [each[0], each[1], values.get(keyOf(each)) ?? each[2]]);
  if (changed.some((each, index) => each[2] !== old[index][2]))
    setInstructions(system, list.address, changed);

  const loads = changed.slice(1, changed.findLastIndex(isWait));
  for (const [start, isLongFrame] of [
    [list.CopLStart, true],
    [list.CopSStart, false],
  ] as const) {
    if (start === 0) continue;
    const own = loads.filter((each) => appliesTo(each, isLongFrame));
    const words = Buffer.from(system.bytes(start, 4 * own.length));
    // The program may have freed that list.
    if (own.some(([, register], index) => words.readUInt16BE(4 * index) !== register)) continue;
    own.forEach((each, index) => {
      const isNew = values.has(keyOf(each)) && words.readUInt16BE(4 * index + 2) !== each[2];
      if (isNew) system.setWord(start + 4 * index + 2, each[2]);
    });
  }
}

export function scrollViewPort(system: System, port: ViewPort): void {
  if (port.address < VECTORS_END || port.DspIns === 0) return;
  const view = View(system, CopList(system, port.DspIns).View);
  reload(system, port, displayMoves(system, view, port).slice(0, -1));
}
