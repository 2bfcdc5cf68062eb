/** Draws a frame again with every probe on, to learn what one of its pixels was made of. */
import { UserError } from '../../base/errors.ts';
import type { Dimensions, Point } from '../../base/geometry.ts';
import type { HappeningNote, HappeningOf } from '../../machine/happenings.ts';
import { isAccess, type Access, type Master, type ProbeEvent } from '../../machine/probes.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import { frameCycles } from '../../machine/time.ts';
import { Note, Watch } from '../../signals/notes.ts';
import { CUSTOM_BASE, Register } from '../../signals/registers.ts';
import type { History } from '../../target/history/history.ts';
import type { Task } from '../../target/running/task.ts';
import { DONE } from '../../target/stops/stop-event.ts';
import { WRITES } from '../../target/stops/traps.ts';
import type { Target } from '../../target/target.ts';
import type { Inquiry } from '../inquiry.ts';

/** One bit of a word that was fetched for the pixel. */
export interface PixelBit {
  /** From 1. A sprite has two, and an attached pair four. */
  readonly plane: number;
  readonly address: number;
  /** 15 is the leftmost. */
  readonly bit: number;
  readonly value: number;
  readonly cycle: number;
}

export interface Pixel {
  readonly colour: number;
  /** Null where hold-and-modify takes the colour from the pixel to the left. */
  readonly register: number | null;
  readonly layer: string;
  readonly frame: number;
  readonly line: number;
  readonly cycle: number;
  /** The sprite's if one is in front, or else the bitplanes'. */
  readonly sources: readonly PixelBit[];
  /** Those of them that decided the colour. */
  readonly deciding: readonly PixelBit[];
  /** The bitplanes', if a sprite is in front of them. */
  readonly hidden?: readonly PixelBit[];
  /** The line's mode there: dual playfields, or hold-and-modify. */
  readonly isDual: boolean;
  readonly isHam: boolean;
  /** The one in front, or the first of an attached pair. */
  readonly sprite?: number;
}

const DENISE = [Note.Row, Note.PlaneLoad, Note.SpriteLoad, Note.WindowSpan, Note.SpritePixel] as const;
const PLANE_REGISTERS = CUSTOM_BASE + Register.BPL1DAT;
const SPRITE_REGISTERS = CUSTOM_BASE + Register.SPR0POS;
const OTHER_READERS: readonly Master[] = ['blitter', 'copper', 'audio', 'disk'];
/** Hires pixels in a CPU cycle. */
const PIXELS_A_CYCLE = 2;

const bitOf = (plane: number, { address, value, cycle }: Access, bit: number): PixelBit => ({
  plane,
  address,
  bit,
  value: (value >> bit) & 1,
  cycle,
});

const noted = <Kind extends HappeningNote>(events: readonly ProbeEvent[], kind: Kind) =>
  events.filter((event): event is HappeningOf<Kind> => event.kind === kind);

/** A word that is written to a register is there from just after that write. */
const inRegister = (write: Access): Access => ({ ...write, cycle: write.cycle + 1 });

/** Which plane a word is for, whether it is fetched or written to BPLxDAT. */
function planeOf({ address, plane }: Access): number | undefined {
  if (plane !== undefined) return plane;
  return address >= PLANE_REGISTERS && address < PLANE_REGISTERS + 2 * 6
    ? (address - PLANE_REGISTERS) >> 1
    : undefined;
}

/** The first plane's word sends the latest of each to wait for the shifters, which then load them. */
function planeSources(events: readonly ProbeEvent[], row: readonly ProbeEvent[], x: number): PixelBit[] {
  const loads = new Set<ProbeEvent>(noted(row, Note.PlaneLoad));
  const latest: Access[] = [];
  const sources: PixelBit[] = [];
  let waiting: Access[] = [];
  let before: Access[] = [];
  for (const event of events) {
    if (isAccess(event)) {
      const plane = planeOf(event);
      if (plane !== undefined) latest[plane] = event.write ? inRegister(event) : event;
      if (plane === 0) {
        before = waiting;
        waiting = latest.slice();
      }
    } else if (event.kind === Note.PlaneLoad && loads.has(event)) {
      const { x: left, planes, isHires, cycle } = event;
      const bit = 15 - ((x - left) >> (isHires ? 0 : 1));
      if (bit < 0 || bit > 15) continue;
      // A write is noted ahead of the load that it brings about, which is of the words before it.
      (waiting[0]?.cycle > cycle ? before : waiting).forEach((word, plane) => {
        if (planes & (1 << plane)) sources[plane] = bitOf(plane + 1, word, bit);
      });
    }
  }
  return sources.filter(Boolean);
}

/** Each of a sprite's words is in memory if its channel fetched it, and otherwise only in the register. */
function spriteSources(
  events: readonly ProbeEvent[],
  row: readonly ProbeEvent[],
  sprites: number[],
  x: number,
) {
  const accesses = events.filter(isAccess);
  return sprites.flatMap((sprite, half) => {
    const load = noted(row, Note.SpriteLoad).findLast(
      (load) => load.sprite === sprite && load.x <= x && x < load.x + 32,
    );
    if (!load) return [];
    const loadedAt = row[0].cycle + load.x / PIXELS_A_CYCLE;
    return [0, 1].flatMap((word) => {
      const register = CUSTOM_BASE + Register.SPR0DATA + 8 * sprite + 2 * word;
      const write = accesses.findLast(({ address, cycle }) => address === register && cycle <= loadedAt);
      if (!write) return [];
      const fetch = accesses.find(
        ({ master, cycle, write: isWrite }) => master === 'sprites' && !isWrite && cycle === write.cycle,
      );
      return bitOf(2 * half + word + 1, fetch ?? inRegister(write), 15 - ((x - load.x) >> 1));
    });
  });
}

const spanAt = (row: readonly ProbeEvent[], x: number) =>
  noted(row, Note.WindowSpan).find(({ from, to }) => from <= x && x < to);

function layerOf(events: readonly ProbeEvent[], row: readonly ProbeEvent[], x: number, register: number) {
  const isHires = noted(row, Note.PlaneLoad).some((load) => load.isHires);
  const front = noted(row, Note.SpritePixel).find((pixel) => pixel.x === (isHires ? x : x & ~1));
  if (front) {
    const sprites = front.isAttached ? [front.sprite & ~1, front.sprite | 1] : [front.sprite];
    const sources = spriteSources(events, row, sprites, x);
    return {
      layer: `sprite ${sprites.join('+')}`,
      register,
      sources,
      deciding: sources,
      hidden: planeSources(events, row, x),
      sprite: sprites[0],
    };
  }
  const span = spanAt(row, x);
  if (!span) return { layer: 'border', register, sources: [], deciding: [] };

  const sources = planeSources(events, row, x);
  const bits = sources.reduce((sum, { plane, value }) => sum | (value << (plane - 1)), 0);
  const { isDual, isHam } = span;
  const whole = { layer: bits === 0 ? 'background' : 'playfield', register, sources, deciding: sources };
  if (isHam && bits > 15) return { ...whole, layer: 'playfield, hold-and-modify', register: null };
  if (!isDual || register === 0)
    return bits > 31 && !isDual ? { ...whole, layer: 'playfield, half-brite' } : whole;
  const playfield = register < 8 ? 1 : 2;
  const deciding = sources.filter(({ plane }) => plane % 2 === playfield % 2);
  return { ...whole, layer: `playfield ${playfield}`, deciding };
}

/** From `now`, where the inquiry's machine stands, to the start of a frame shortly before, ready to draw it. */
export function seekFrame({ machine, replay }: Inquiry, now: number, frame: number): void {
  replay.seek(Math.max(0, now - (machine.frame - frame + 2) * frameCycles(machine)));
  machine.setDrawing(true);
  while (machine.frame < frame) replay.run({ untilFrame: frame });
}

/** Refuses one that is outside the picture, and gives the picture's size. */
export function checkPixel(target: Pick<Target, 'picture'>, { x, y }: Point): Dimensions {
  const { width, height } = target.picture('window');
  if (x >= width || y >= height) throw new UserError(`the picture is only ${width}x${height}`);
  return { width, height };
}

/** `x` and `y` are in the `window` crop of the last complete frame before `now`. */
export function* tracePixel(inquiry: Inquiry, history: History, now: number, { x, y }: Point): Task<Pixel> {
  const { machine, replay } = inquiry;
  replay.seek(now, true);
  const picture = machine.picture('window');
  const place = machine.probes.locatePixel(picture, x, y);
  // Unless it is from power-on, the history begins within a frame.
  const firstFrame = history.start.frame === 0 ? 0 : history.start.frame + 1;
  if (place.frame < firstFrame) throw new UserError('no whole frame has been drawn since the history began');
  seekFrame(inquiry, now, place.frame);

  const events: ProbeEvent[] = [];
  const rows: number[] = [];
  inquiry.arm((traps) => [
    traps.listen(DENISE, () => undefined),
    traps.watch(0, ADDRESS_MASK + 1, Watch.PlaneRead | Watch.DmaRead, () => undefined),
    traps.watch(PLANE_REGISTERS, 2 * 6, WRITES, () => undefined),
    traps.watch(SPRITE_REGISTERS, 8 * 8, WRITES, () => undefined),
    traps.listenToAll((news) => {
      for (const event of news) {
        if (event.kind === Note.Row && (rows.length > 0 || event.line === place.line))
          rows.push(events.length);
        if (!isAccess(event) || event.write || !OTHER_READERS.includes(event.master)) events.push(event);
      }
      return rows.length > 1 ? DONE : undefined;
    }),
  ]);
  yield* inquiry.runTo(now);
  inquiry.arm();

  const row = rows.length > 0 ? events.slice(rows[0], rows[1]) : [];
  const span = spanAt(row, place.x);
  const at = y * picture.width + x;
  return {
    colour: picture.colours[at],
    frame: place.frame,
    line: place.line,
    cycle: row.length > 0 ? row[0].cycle + Math.floor(place.x / PIXELS_A_CYCLE) : now,
    isDual: span?.isDual ?? false,
    isHam: span?.isHam ?? false,
    ...layerOf(events, row, place.x, picture.registers[at]),
  };
}
