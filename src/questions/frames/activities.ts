/** What the CPU mostly did in a part of a frame, with the names and colours that the pane and the picture share. */
import { clamp } from '../../base/geometry.ts';
import { hex } from '../../base/numbers.ts';
import { LONG_LINE } from '../../signals/slots.ts';
import type { Stretch } from '../../target/history/stamped.ts';
import type { Names } from '../../target/names/names.ts';
import { lineAt, linesIn, slotUsers, spansIn, type Blit, type FrameBus, type SlotUser } from './bus.ts';
import { lengthOf, overlap, routineOf, type Span } from './spans.ts';
import type { Awaited } from './waits.ts';

export interface Activity {
  readonly routine: number | null;
  readonly awaited?: Awaited;
  readonly cycles: number;
}

export const linesOf = ({ lineStarts }: FrameBus, first: number, end: number): Stretch => ({
  from: lineStarts[first],
  to: lineStarts[end],
});

/** The longest first. */
export function activitiesIn(bus: FrameBus, stretch: Stretch): Activity[] {
  const all = new Map<string, Activity>();
  for (const span of spansIn(bus, stretch)) {
    const routine = routineOf(span);
    const key = `${routine} ${span.awaited}`;
    all.set(key, {
      routine,
      awaited: span.awaited,
      cycles: (all.get(key)?.cycles ?? 0) + overlap(span, stretch),
    });
  }
  return [...all.values()].sort((a, b) => b.cycles - a.cycles);
}

export const routineName = (names: Names, routine: number | null) =>
  routine === null ? '(top level)' : (names.labelAt(routine)?.name ?? hex(routine));

export const waitWords: Record<Awaited, string> = {
  beam: 'waiting for the beam',
  blitter: 'waiting for the blitter',
  interrupt: 'waiting for an interrupt',
  device: 'waiting for a device',
  stop: 'in STOP',
};

export const describeActivity = (names: Names, { routine, awaited }: Omit<Activity, 'cycles'>) =>
  routineName(names, routine) + (awaited ? `, ${waitWords[awaited]}` : '');

export const describeSize = ({ mode, words, rows, channels }: Blit) =>
  mode === 'line' ? `line of ${rows}` : `${16 * words}x${rows} ${channels}${mode === 'fill' ? ' fill' : ''}`;

/** The routine that started it, after the one that called that. */
export const describeCaller = (names: Names, { master, pc, entries }: Blit) =>
  master === 'copper'
    ? `the copper at ${hex(pc)}`
    : (entries.length > 0 ? entries.slice(-2) : [null]).map((entry) => routineName(names, entry)).join(' > ');

/** A free slot shows what the CPU was doing. */
export type Shade = Exclude<SlotUser, 'free'> | 'work' | 'blitter wait' | 'other wait';

/** $RGB. */
export const shades: Record<Shade, number> = {
  work: 0x3b4,
  'blitter wait': 0xe33,
  'other wait': 0x223,
  blitter: 0xfa2,
  bitplanes: 0x36d,
  copper: 0xff8,
  sprites: 0xe6e,
  audio: 0x4ee,
  disk: 0xfff,
  refresh: 0x777,
};

export const shadeOf = ({ awaited }: Pick<Span, 'awaited'>): Shade =>
  !awaited ? 'work' : awaited === 'blitter' ? 'blitter wait' : 'other wait';

/** `LONG_LINE` colours to a line: that of the CPU's span in each slot. */
export function spanColours(bus: FrameBus, colourOf: (span: Span) => number): Uint16Array {
  const colours = new Uint16Array(bus.slots.length);
  for (let line = 0; line < linesIn(bus); line++) {
    const stretch = linesOf(bus, line, line + 1);
    const placeOf = (cycle: number) =>
      line * LONG_LINE + (clamp(cycle, stretch.from, stretch.to) - stretch.from) / 2;
    for (const span of spansIn(bus, stretch))
      colours.fill(colourOf(span), placeOf(span.from), placeOf(span.to));
  }
  return colours;
}

/** The same, with the slots that the chips took laid over it. */
export function slotColours(bus: FrameBus): Uint16Array {
  return spanColours(bus, (span) => shades[shadeOf(span)]).map((colour, slot) => {
    const user = slotUsers[bus.slots[slot]];
    return user === 'free' ? colour : shades[user];
  });
}

const ROUTINE_COLOURS = [0x4c5, 0x59f, 0xfc3, 0xd7e, 0x4dd, 0xf94, 0xbd5, 0xf9b, 0x98f, 0xca8, 0x8ec, 0xddd];

/** A routine keeps its colour from frame to frame. */
export function activityColour({ routine, awaited }: Omit<Activity, 'cycles'>): number {
  if (awaited) return shades[shadeOf({ awaited })];
  return ROUTINE_COLOURS[(Math.imul(routine ?? 0, 0x9e3779b1) >>> 16) % ROUTINE_COLOURS.length];
}

export function slotCounts(bus: FrameBus): Record<SlotUser, number> {
  const counts = slotUsers.map(() => 0);
  for (const user of bus.slots) counts[user]++;
  // A short line has one place that is no slot.
  counts[0] -= bus.slots.length - (bus.to - bus.from) / 2;
  return Object.fromEntries(slotUsers.map((user, index) => [user, counts[index]])) as Record<
    SlotUser,
    number
  >;
}

/** Those that begin in these lines. One that reaches in from the frame before begins in line 0. */
export const blitsFrom = (bus: FrameBus, first: number, end: number) =>
  bus.blits.filter(({ from }) => lineAt(bus, from) >= first && lineAt(bus, from) < end);

export const longestOf = (blits: readonly Blit[]) =>
  blits.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));

/** The longest of them, and how many others there are. */
export function describeBlits(names: Names, blits: readonly Blit[]): string {
  if (blits.length === 0) return '';
  const longest = longestOf(blits);
  const others = blits.length > 1 ? ` +${blits.length - 1}` : '';
  return `${describeSize(longest)}${others}, wait ${blits.reduce((sum, { wait }) => sum + wait, 0)}, ${describeCaller(names, longest)}`;
}
