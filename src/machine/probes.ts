/** The host's side of the core's probes: what to take note of, and the notes as events. */
import { Cell, CPU, Note, Watch } from '../signals/notes.ts';
import { Channel } from '../signals/registers.ts';
import { SHORT_LINE } from '../signals/slots.ts';
import { locatePixel } from '../video/crop.ts';
import type { Picture } from '../video/picture.ts';
import type { MachineConfig } from './config.ts';
import type * as Core from './core.ts';
import { particularsOf, type Happening, type HappeningNote } from './happenings.ts';
import { ADDRESS_MASK, bankOf } from './regions.ts';
import { Trace } from './trace.ts';

export type Master = 'cpu' | 'copper' | 'blitter' | 'disk' | 'sprites' | 'bitplanes' | 'audio';

/** One bus cycle, other than an instruction fetch. An access through a mirror has the address that is mirrored. */
export interface Access {
  readonly kind: Note.Read | Note.Write;
  readonly master: Master;
  readonly seenBy: Watch;
  /** The CPU's instruction or, for a write, the copper's. */
  readonly pc: number;
  readonly cycle: number;
  readonly address: number;
  readonly size: 1 | 2;
  readonly write: boolean;
  readonly value: number;
  /** What a write replaced. */
  readonly old: number;
  /** From 0, if the master is the bitplanes. */
  readonly plane?: number;
}

export type ProbeEvent = Access | Happening;

export const isAccess = (event: ProbeEvent) => 'master' in event;

export interface Call {
  readonly entry: number;
  /** The instruction that made the call, or that an interrupt put off. */
  readonly site: number;
  /** 0 unless it is an exception. */
  readonly vector: number;
  /** The caller's stack pointer. */
  readonly level: number;
  /** The stack pointer at its first instruction. For an exception, that is where its frame is. */
  readonly top: number;
  /** Tells this call from every other. */
  readonly serial: number;
}

interface Watched {
  readonly start: number;
  readonly length: number;
  readonly sees: Watch;
}

/** A place of the beam, as one number that grows through the frame. */
export const beamPlace = (vpos: number, hpos: number) => (vpos << 8) + hpos;

const masterOf = (channel: Channel | typeof CPU) =>
  channel === CPU ? 'cpu' : channel < Channel.Disk ? 'audio' : (Channel[channel].toLowerCase() as Master);

function watchFor(master: Master, write: boolean): Watch {
  if (master === 'cpu') return write ? Watch.CpuWrite : Watch.CpuRead;
  return write ? Watch.DmaWrite : master === 'bitplanes' ? Watch.PlaneRead : Watch.DmaRead;
}

interface MachineTime {
  readonly config: MachineConfig;
  readonly frame: number;
  readonly cycle: number;
  readonly beam: { vpos: number; hpos: number };
}

export class Probes {
  /** What was seen in the last instruction run, in order. */
  events: ProbeEvent[] = [];
  /** The places at which the beam makes an event. */
  beamPlaces: readonly number[] = [];
  private readonly watches: Watched[] = [];
  private beamFrom = { frame: 0, place: 0 };

  constructor(
    private readonly core: typeof Core,
    private readonly machine: MachineTime,
  ) {}

  /** The notes other than accesses that make events. */
  setNotes(notes: Note): void {
    this.core.probes.notes = notes;
  }

  /** The address that accesses are reported at. */
  mainAddress(address: number): number {
    return this.core.mainAddress(address);
  }

  setWatch(watch: Watched, on: boolean): void {
    const { watchedBytes, watchedBanks, probes, remap } = this.core;
    const { watches } = this;
    const isSame = ({ start, length, sees }: Watched) =>
      start === watch.start && length === watch.length && sees === watch.sees;
    if (on) watches.push(watch);
    else if (watches.some(isSame)) watches.splice(watches.findIndex(isSame), 1);

    const [from, to] = [watch.start, watch.length > ADDRESS_MASK ? 0 : watch.start + watch.length];
    watchedBytes.fill(0, from, to);
    watchedBanks.fill(0);
    probes.watched = probes.everywhere = 0;
    for (const { start, length, sees } of watches) {
      probes.watched |= sees;
      if (length > ADDRESS_MASK) probes.everywhere |= sees;
      else
        for (let at = Math.max(start, from); at < Math.min(start + length, to); at++)
          watchedBytes[at] |= sees;
      for (let bank = bankOf(start); bank << 16 < start + length; bank++) watchedBanks[bank] |= sees;
    }
    remap();
  }

  clearWatches(): void {
    for (const watch of [...this.watches]) this.setWatch(watch, false);
  }

  /** Counting sends every access the slow way. */
  setTiming(on: boolean): void {
    this.core.probes.timing = on;
    this.core.remap();
  }

  /**
   * Gives what happened during `run`, which must run the machine once, for at most a frame and `TRACED_STEPS`
   * instructions. The accesses in it are those that the watches see. It is good until the next run.
   */
  trace(run: () => void): Trace {
    const { log, probes, stepRows, tracedSteps } = this.core;
    const { notes } = probes;
    Object.assign(probes, {
      tracing: true,
      logLength: 0,
      notes: Note.Call | Note.Exception | Note.Return | Note.BlitEnd,
    });
    try {
      run();
    } finally {
      Object.assign(probes, { tracing: false, notes });
    }
    const { frame, cycle } = this.machine;
    return new Trace(
      log.subarray(0, probes.logLength),
      stepRows.subarray(0, tracedSteps.length),
      frame,
      cycle,
    );
  }

  /** The cycles that the CPU has spent waiting for the bus and in STOP, since the last call. */
  takeTiming(): { waited: number; stopped: number } {
    const { probes } = this.core;
    const timing = { waited: 2 * probes.waited, stopped: 2 * probes.stopped };
    probes.waited = probes.stopped = 0;
    return timing;
  }

  /** The calls that have yet to return, innermost first. */
  get calls(): Call[] {
    const { core } = this;
    const calls = [];
    for (let call = core.innermostCall(0); call !== 0; call = core.callerOf(call)) {
      calls.push({
        entry: core.callEntries[call],
        site: core.callSites[call] & ADDRESS_MASK,
        vector: core.callVectors[call],
        level: core.callLevels[call] & ADDRESS_MASK,
        top: core.callTops[call] & ADDRESS_MASK & ~1,
        serial: core.callSerials[call],
      });
    }
    return calls;
  }

  /** That of the last call that was made, though it may have returned. */
  get latestSerial(): number {
    return this.core.latestSerial();
  }

  /** How often each routine has been called since power-on, by its entry. */
  get callCounts(): Map<number, number> {
    const { routineEntries, routineCalls } = this.core;
    const counts = new Map<number, number>();
    routineCalls.forEach((count, place) => count && counts.set(routineEntries[place], count >>> 0));
    return counts;
  }

  /** Of the `window` crop, which the machine must have a picture for. */
  locatePixel(picture: Picture, x: number, y: number): { frame: number; line: number; x: number } {
    const { age, ...place } = locatePixel(this.core, picture, x, y, this.core.beam.ntsc);
    return { frame: this.machine.frame - age, ...place };
  }

  forgetEvents(): void {
    this.events = [];
  }

  /** Before a run of the core: a cycle that is no later than the beam's next event. */
  aimAtBeam(): number {
    if (this.beamPlaces.length === 0) return Infinity;
    const { frame, beam, cycle } = this.machine;
    const place = beamPlace(beam.vpos, beam.hpos);
    this.beamFrom = { frame, place };
    const next = this.beamPlaces.reduce((best, at) => (at > place && at < best ? at : best), Infinity);
    if (next === Infinity) return Infinity;
    return cycle + 2 * Math.max(1, ((next >> 8) - beam.vpos) * SHORT_LINE + (next & 0xff) - beam.hpos);
  }

  /** After a run of the core. Says whether there are events. */
  collect(): boolean {
    const { log, probes } = this.core;
    if (probes.tracing) return false;
    for (let at = 0; at < probes.logLength; at += Cell.Count) this.events.push(this.decode(log, at));
    if (this.beamPlaces.length > 0) this.collectBeamEvents();
    return this.events.length > 0;
  }

  private collectBeamEvents(): void {
    const { frame, beam, cycle } = this.machine;
    const [from, to] = [this.beamFrom.place, beamPlace(beam.vpos, beam.hpos)];
    for (const place of this.beamPlaces) {
      const passed =
        frame === this.beamFrom.frame ? place > from && place <= to : place > from || place <= to;
      if (passed) this.events.push({ kind: 'beam', cycle, place });
    }
  }

  private decode(log: Int32Array, at: number): ProbeEvent {
    const kind: HappeningNote | Note.Read | Note.Write = log[at + Cell.Kind];
    const [address, value, detail] = [log[at + Cell.Address], log[at + Cell.Value], log[at + Cell.Detail]];
    const now = this.machine.cycle;
    const cycle = now - 2 * ((now / 2 - log[at + Cell.Slot]) | 0);
    if (kind !== Note.Read && kind !== Note.Write)
      return { ...particularsOf(kind, address, value, detail), cycle };
    const [master, write] = [masterOf(log[at + Cell.Master]), kind === Note.Write];
    return {
      kind,
      master,
      seenBy: watchFor(master, write),
      pc: log[at + Cell.Pc] & ADDRESS_MASK,
      cycle,
      address,
      size: log[at + Cell.Size] as 1 | 2,
      write,
      value,
      old: write ? detail : 0,
      plane: master === 'bitplanes' ? detail : undefined,
    };
  }
}
