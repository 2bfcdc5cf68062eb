/** One frame in full: who had each slot of the bus, what the CPU was doing, and every blit. */
import { countKeysUpTo } from '../../base/sorted.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Trace } from '../../machine/trace.ts';
import { CPU, Note, Watch } from '../../signals/notes.ts';
import { Channel, CUSTOM_BASE } from '../../signals/registers.ts';
import { LONG_LINE } from '../../signals/slots.ts';
import type { History } from '../../target/history/history.ts';
import type { Stretch } from '../../target/history/stamped.ts';
import type { Task } from '../../target/running/task.ts';
import { blitChannels, BlitterRegisters, isBlitterRegister } from '../blitter.ts';
import type { Inquiry } from '../inquiry.ts';
import { followOn, USUAL_ACCESSES, type TraceReader } from '../tracing/follow.ts';
import { frameStarts, LINE_CYCLES, lineStart, type FrameStart } from './raster.ts';
import { lengthOf, measureSpans, overlap, type Span } from './spans.ts';
import { findWaits } from './waits.ts';

/** A slot that no chip takes is `free` for the CPU, which can use every other one. */
export const slotUsers = [
  'free',
  'refresh',
  'disk',
  'audio',
  'sprites',
  'bitplanes',
  'copper',
  'blitter',
] as const;
export type SlotUser = (typeof slotUsers)[number];

export interface Blit extends Stretch {
  readonly master: 'cpu' | 'copper';
  /** The instruction that started it, of the CPU or the copper. */
  readonly pc: number;
  /** A line has as many `rows` as pixels. */
  readonly words: number;
  readonly rows: number;
  readonly mode: 'area' | 'fill' | 'line';
  /** Such as `ABD`. */
  readonly channels: string;
  /** The routines that the CPU was in, if it started the blit. */
  readonly entries: readonly number[];
  /** The cycles for which the CPU waited meanwhile, for the blitter or for the bus. */
  readonly wait: number;
}

export interface FrameBus extends Stretch {
  readonly frame: number;
  /** The first cycle of each line, and of the next frame. */
  readonly lineStarts: readonly number[];
  /** Indexes of `slotUsers`, `LONG_LINE` to a line. */
  readonly slots: Uint8Array;
  /** The first and the last may reach beyond the frame. */
  readonly spans: readonly Span[];
  readonly blits: readonly Blit[];
}

export const linesIn = ({ lineStarts }: FrameBus) => lineStarts.length - 1;
export const lineAt = ({ lineStarts }: Pick<FrameBus, 'lineStarts'>, cycle: number) =>
  Math.max(0, countKeysUpTo(lineStarts.length - 1, (line) => lineStarts[line], cycle) - 1);
const spanIndexAt = (spans: readonly Span[], cycle: number) =>
  Math.max(0, countKeysUpTo(spans.length, (index) => spans[index].from, cycle) - 1);
export const spanAt = ({ spans }: Pick<FrameBus, 'spans'>, cycle: number) => spans[spanIndexAt(spans, cycle)];
export const spansIn = ({ spans }: Pick<FrameBus, 'spans'>, { from, to }: Stretch) =>
  spans.slice(spanIndexAt(spans, from), spanIndexAt(spans, to - 1) + 1);

/** In cycles. Most instructions that begin this long before the end of a line also end in it. */
const LAST_LOOK = 24;

const userOf = (name: string) => slotUsers.indexOf(name.replace(/\d/, '').toLowerCase() as SlotUser);
const channelUsers = new Map(
  Array.from({ length: 9 }, (_, bit) => [1 << bit, userOf(Channel[1 << bit] ?? 'audio')]),
);
const REFRESH = userOf('refresh');

type StartedBlit = Omit<Blit, 'entries' | 'wait' | 'to'> & { to: number };

class BusReader implements TraceReader {
  readonly sees = USUAL_ACCESSES | Watch.PlaneRead;
  readonly slots: Uint8Array;
  readonly blits: StartedBlit[] = [];
  private readonly registers: BlitterRegisters;
  private linesSeen = 0;

  constructor(
    private readonly machine: Machine,
    readonly lineStarts: readonly number[],
  ) {
    this.slots = new Uint8Array((lineStarts.length - 1) * LONG_LINE);
    this.registers = new BlitterRegisters(machine.chips);
  }

  read(trace: Trace): void {
    for (let record = 0; record < trace.length; record++) {
      const kind = trace.kind(record);
      if (kind === Note.BlitEnd) this.endBlit(trace.cycle(record));
      if (kind !== Note.Read && kind !== Note.Write) continue;
      const address = trace.address(record);
      if (kind === Note.Write && isBlitterRegister(address)) this.noteWrite(trace, record);
      else if (trace.master(record) !== CPU && address < CUSTOM_BASE)
        this.take(trace.cycle(record), channelUsers.get(trace.master(record)) ?? 0);
    }
    this.readSlotTable();
  }

  private isInFrame(cycle: number): boolean {
    return cycle >= this.lineStarts[0] && cycle < this.lineStarts[this.lineStarts.length - 1];
  }

  private take(cycle: number, user: number): void {
    if (!this.isInFrame(cycle)) return;
    const line = lineAt(this, cycle);
    this.slots[line * LONG_LINE + (cycle - this.lineStarts[line]) / 2] = user;
  }

  /** It has the slots in which no data moves, which leave nothing in a trace. */
  private readSlotTable(): void {
    const { cycle, chips } = this.machine;
    if (!this.isInFrame(cycle)) return;
    const line = lineAt(this, cycle);
    chips.slots.map(userOf).forEach((user, slot) => {
      if (user > REFRESH) this.slots[line * LONG_LINE + slot] = user;
      // The CPU may be held up for whole lines, and those are refreshed all the same.
      if (user === REFRESH)
        for (let each = this.linesSeen; each <= line; each++) this.slots[each * LONG_LINE + slot] = REFRESH;
    });
    this.linesSeen = line + 1;
  }

  private noteWrite(trace: Trace, record: number): void {
    const { registers } = this;
    if (!registers.write(trace.address(record), trace.size(record), trace.value(record))) return;
    const from = trace.cycle(record);
    this.endBlit(from);
    this.blits.push({
      from,
      to: Infinity,
      master: trace.master(record) === CPU ? 'cpu' : 'copper',
      pc: trace.pc(record),
      ...registers.size,
      mode: registers.mode,
      channels: blitChannels.flatMap((channel) => (registers.uses(channel) ? channel.name : [])).join(''),
    });
  }

  private endBlit(cycle: number): void {
    const last = this.blits.at(-1);
    if (last) last.to = Math.min(last.to, cycle);
  }
}

function lineStartsOf(start: FrameStart, end: number): number[] {
  const lines = Math.max(1, Math.round((end - start.cycle) / (start.lineLengths[0] + start.lineLengths[1])));
  return [...Array.from({ length: lines }, (_, line) => lineStart(start, line)), end];
}

/** The frame must be a whole one of the history. */
export function* frameBus(inquiry: Inquiry, history: History, frame: number): Task<FrameBus> {
  const { machine, replay } = inquiry;
  const [start, { cycle: to }] = frameStarts(inquiry, history, frame, frame + 1);
  const lineStarts = lineStartsOf(start, to);
  const stretch = { from: start.cycle, to };
  // A blit or a slow instruction may reach in from the frame before, and out into the next.
  replay.seek(Math.max(history.start.cycle, start.cycle - lengthOf(stretch)));
  const from = machine.cycle;
  const reader = new BusReader(machine, lineStarts);
  for (const end of lineStarts) yield* followOn(inquiry, end - LAST_LOOK, reader);
  yield* followOn(inquiry, to, reader);
  const own = reader.blits.filter((blit) => overlap(blit, stretch) > 0);
  const farthest = Math.min(to + lengthOf(stretch), history.present.cycle);
  while (own.at(-1)?.to === Infinity && machine.cycle < farthest)
    yield* followOn(inquiry, Math.min(machine.cycle + LINE_CYCLES, farthest), reader);
  const lead = { from, to: machine.cycle };
  const started = own.map((blit) => ({ ...blit, to: Math.min(blit.to, lead.to) }));
  const spans: Span[] = [];
  const cuts = [stretch.from, ...started.flatMap((blit) => [blit.from, blit.to])];
  yield* measureSpans(inquiry, lead, yield* findWaits(inquiry, lead), (span) => spans.push(span), cuts);
  const blits = started.map((blit) => ({
    ...blit,
    entries: blit.master === 'cpu' ? spanAt({ spans }, blit.from).entries : [],
    wait: spansIn({ spans }, blit).reduce((sum, span) => sum + heldBy(blit, span), 0),
  }));
  return { frame, ...stretch, lineStarts, slots: reader.slots, spans: spansIn({ spans }, stretch), blits };
}

function heldBy(blit: Stretch, span: Span): number {
  if (span.awaited) return span.awaited === 'blitter' ? overlap(span, blit) : 0;
  return span.from < blit.from ? 0 : Math.min(span.waited, overlap(span, blit));
}
