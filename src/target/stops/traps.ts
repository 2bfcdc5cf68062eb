import type { HappeningNote, HappeningOf } from '../../machine/happenings.ts';
import type { Machine } from '../../machine/machine.ts';
import { isAccess, type Access, type ProbeEvent } from '../../machine/probes.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { StopCause } from '../../machine/stop.ts';
import { Watch, type Note } from '../../signals/notes.ts';
import type { StopEvent } from './stop-event.ts';

export const WRITES = Watch.CpuWrite | Watch.DmaWrite;

/** Called before the instruction at its address. It either just takes note, or says why to stop. */
export type Trap = () => StopEvent | undefined;

type Reviewer = (from: number) => StopEvent | undefined;

interface Listener {
  readonly hear: (events: readonly ProbeEvent[]) => StopEvent | undefined;
  readonly notes?: Note;
  readonly beamPlaces?: readonly number[];
}

/** Shares the machine's probes, and its one breakpoint an address, among breakpoints, clocks and the commands that run. */
export class Traps {
  private readonly byAddress = new Map<number, Set<Trap>>();
  private readonly listeners = new Set<Listener>();
  private readonly reviewers = new Set<Reviewer>();

  constructor(readonly machine: Machine) {}

  /** Returns the function that removes it. */
  add(address: number, trap: Trap): () => void {
    const place = address & ADDRESS_MASK;
    const traps = this.byAddress.get(place) ?? new Set();
    this.byAddress.set(place, traps.add(trap));
    this.machine.setBreakpoint(place, true);
    return () => {
      if (traps.delete(trap)) this.machine.setBreakpoint(place, traps.size > 0);
    };
  }

  /** `see` gets those of an instruction's accesses that fall in the range, once the instruction is over. */
  watch(
    address: number,
    length: number,
    sees: Watch,
    see: (accesses: Access[]) => StopEvent | undefined,
  ): () => void {
    const { machine } = this;
    const start = machine.probes.mainAddress(address);
    const isSeen = (event: ProbeEvent): event is Access =>
      isAccess(event) &&
      (event.seenBy & sees) !== 0 &&
      event.address + event.size > start &&
      event.address < start + length;
    const remove = this.addListener({
      hear: (events) => (events.some(isSeen) ? see(events.filter(isSeen)) : undefined),
    });
    machine.setWatch(start, length, true, sees);
    return () => {
      remove();
      machine.setWatch(start, length, false, sees);
    };
  }

  listen<Kind extends HappeningNote>(
    kinds: readonly Kind[],
    hear: (event: HappeningOf<Kind>) => StopEvent | undefined,
  ): () => void {
    const isWanted = (event: ProbeEvent): event is HappeningOf<Kind> =>
      kinds.some((kind) => kind === event.kind);
    const notes = kinds.reduce<number>((all, kind) => all | kind, 0);
    return this.addListener({ notes, hear: (events) => firstStop(events.filter(isWanted), hear) });
  }

  /** Hears, in order, all that watches and other listeners have asked for. */
  listenToAll(hear: Listener['hear']): () => void {
    return this.addListener({ hear });
  }

  atBeam(beamPlace: number, trap: Trap): () => void {
    return this.atBeams([beamPlace], trap);
  }

  /** Once for an instruction, however many of the places it has passed. */
  atBeams(beamPlaces: readonly number[], trap: Trap): () => void {
    const places = new Set(beamPlaces);
    const isHere = (event: ProbeEvent) => event.kind === 'beam' && places.has(event.place);
    return this.addListener({ beamPlaces, hear: (events) => (events.some(isHere) ? trap() : undefined) });
  }

  /** `review` is told the cycle at which the machine last began to run. It may take the machine back, and say why. */
  afterEachRun(review: Reviewer): () => void {
    this.reviewers.add(review);
    return () => void this.reviewers.delete(review);
  }

  get isReviewed(): boolean {
    return this.reviewers.size > 0;
  }

  review(from: number): StopEvent | undefined {
    return this.isReviewed ? firstStop(this.reviewers, (review) => review(from)) : undefined;
  }

  /** Calls every trap at the PC, also one that another adds meanwhile. */
  spring(): StopEvent | undefined {
    return firstStop(this.byAddress.get(this.machine.register('pc') & ADDRESS_MASK) ?? [], (trap) => trap());
  }

  /** Tells every listener what the probes saw during the last instruction. */
  notice(): StopEvent | undefined {
    const { events } = this.machine.probes;
    return events.length === 0 ? undefined : firstStop(this.listeners, ({ hear }) => hear(events));
  }

  /** After a run, tells the listeners, and springs the traps if it has ended at one. */
  attend(cause: StopCause): StopEvent | undefined {
    const seen = this.notice();
    const met = cause === 'breakpoint' ? this.spring() : undefined;
    return seen ?? met;
  }

  /** Takes away all that has been set, and the machine's other watches too. */
  clear(): void {
    for (const address of this.byAddress.keys()) this.machine.setBreakpoint(address, false);
    this.byAddress.clear();
    this.listeners.clear();
    this.tuneProbes();
    this.machine.probes.clearWatches();
  }

  private addListener(listener: Listener): () => void {
    this.listeners.add(listener);
    this.tuneProbes();
    return () => {
      this.listeners.delete(listener);
      this.tuneProbes();
    };
  }

  private tuneProbes(): void {
    const { probes } = this.machine;
    const all = [...this.listeners];
    probes.setNotes(all.reduce<number>((wanted, { notes = 0 }) => wanted | notes, 0));
    probes.beamPlaces = all.flatMap(({ beamPlaces }) => beamPlaces ?? []);
  }
}

/** Asks about every item, even when an earlier one is already a reason to stop. */
function firstStop<Item>(
  items: Iterable<Item>,
  ask: (item: Item) => StopEvent | undefined,
): StopEvent | undefined {
  let first: StopEvent | undefined;
  for (const item of items) {
    const stop = ask(item);
    first ??= stop;
  }
  return first;
}
