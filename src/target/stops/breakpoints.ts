import { Backlog } from '../../base/backlog.ts';
import { isMistake, UserError } from '../../base/errors.ts';
import type { Deed } from '../../machine/marks.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Sought } from '../history/scouting.ts';
import type { Formula } from '../names/formula.ts';
import type { Place, ProgramLayout } from '../names/layout.ts';
import type { LineSpan } from '../source/map.ts';
import type { StopEvent } from './stop-event.ts';
import type { Traps } from './traps.ts';

export interface BreakCondition {
  readonly text: string;
  readonly value: () => number;
  /** As the layout is now, if it needs no more than a machine. */
  formula(): Formula | undefined;
}

/** What makes a breakpoint stop, if not simply arriving at an address. */
export interface Trigger {
  /** A log has its say and runs on. A freeze never fires. */
  readonly noun: 'breakpoint' | 'watchpoint' | 'log' | 'freeze';
  /** What follows the noun and the number, for people and for JSON. */
  readonly text: string;
  readonly fields: Readonly<Record<string, unknown>>;
  /** What sets it, with numbers for all that was worked out. */
  readonly command: string;
  /** Of a log on a source line: every place that it is at. */
  readonly spans?: readonly LineSpan[];
  /** It fires only when one of these is done. Without them, it could at any time. */
  readonly deeds?: readonly Deed[];
  /** `fire` is told what happened. Returns the function that disarms it. */
  arm(
    traps: Traps,
    fire: (what: () => string, fields?: Partial<StopEvent>) => StopEvent | undefined,
  ): () => void;
}

export interface Breakpoint {
  readonly number: number;
  /** It has either an address or a trigger. */
  readonly address?: Place;
  /** Such as `hunk0+$1c`, while the hunk that it is in is not loaded. */
  readonly waitsAt?: string;
  readonly trigger?: Trigger;
  /** The command that set the trigger, which can set it again in a program that has changed. */
  readonly command?: string;
  /** Of one that was set on a source line: every place that it stops at, of which `address` is the first. */
  readonly spans?: readonly LineSpan[];
  readonly condition?: BreakCondition;
  /** A client such as gdb has set it for its own use, so it is not saved. */
  isPrivate?: boolean;
  enabled: boolean;
  /** How often it has stopped the program. */
  hits: number;
}

/** A breakpoint as the command that sets it, with a number for every address, so that it means the same at any moment. */
export interface SavedBreakpoint {
  readonly command: string;
  readonly enabled: boolean;
}

const waitingPlace = (layout: ProgramLayout, place: Place) =>
  layout.addressOf(place) === undefined ? layout.written(place) : undefined;

function soughtFor({ address = 0, spans, trigger, condition }: Breakpoint): Sought {
  const starts = spans?.map(({ start }) => start) ?? [address];
  const deeds =
    trigger?.deeds ?? starts.map((start): Deed => ({ kind: 'reached', address: start & ADDRESS_MASK }));
  // When a watch hears of a bitplane's fetch depends on where runs are cut, and so would the condition's value.
  return { deeds, condition: deeds.some(({ kind }) => kind === 'read') ? undefined : condition?.formula() };
}

export class Breakpoints {
  /** What logs have said, for the controller to take. */
  readonly logged = new Backlog();
  private passed?: Map<Breakpoint, number>;
  private readonly removers = new Map<Breakpoint, () => void>();
  nextNumber = 1;
  /** Those of the last state that was loaded. */
  saved: readonly SavedBreakpoint[] = [];

  constructor(
    private readonly traps: Traps,
    private readonly layout: ProgramLayout,
  ) {}

  get all(): Breakpoint[] {
    return [...this.removers.keys()];
  }

  /** Without those that a client has set for its own use. */
  get usersOwn(): Breakpoint[] {
    return this.all.filter(({ isPrivate }) => !isPrivate);
  }

  /** Those that would stop the program. */
  get stopping(): Breakpoint[] {
    return this.all.filter(
      ({ enabled, trigger }) => enabled && trigger?.noun !== 'freeze' && trigger?.noun !== 'log',
    );
  }

  /** One of which is done whenever any stops the program while the layout stays as it is, unless that cannot be said. */
  get sought(): Sought[] | undefined {
    const stopping = this.stopping.filter(({ waitsAt }) => waitsAt === undefined);
    if (stopping.some(({ trigger }) => trigger && !trigger.deeds)) return undefined;
    return stopping.map(soughtFor);
  }

  at(address: number): Breakpoint[] {
    return this.all.filter(
      (entry) => entry.address === address || entry.spans?.some(({ start }) => start === address),
    );
  }

  numbered(number: number): Breakpoint {
    const breakpoint = this.all.find((candidate) => candidate.number === number);
    if (!breakpoint) throw new UserError(`there is no breakpoint ${number}; "breaks" lists them`);
    return breakpoint;
  }

  add(where: Place | readonly LineSpan[], condition?: BreakCondition): Breakpoint {
    const { layout, traps } = this;
    const spans = typeof where === 'number' ? undefined : where;
    const places = typeof where === 'number' ? [where] : where.map(({ start }) => layout.placeOf(start));
    const breakpoint: Breakpoint = {
      number: this.nextNumber++,
      get address() {
        return layout.resolve(places[0]);
      },
      get waitsAt() {
        return waitingPlace(layout, places[0]);
      },
      spans,
      condition,
      enabled: true,
      hits: 0,
    };
    const removers = places.map((place, index) =>
      layout.follow(place, (address) =>
        traps.add(address, () => this.arrive(breakpoint, { span: spans?.[index] })),
      ),
    );
    this.removers.set(breakpoint, () => removers.forEach((remove) => remove()));
    return breakpoint;
  }

  addTrigger(trigger: Trigger, command = trigger.command, condition?: BreakCondition): Breakpoint {
    return this.addTriggerAt(0, () => trigger, command, condition);
  }

  /** The trigger is made anew wherever the place comes to be, and is not armed while that is nowhere. */
  addTriggerAt(
    place: Place,
    triggerAt: (address: number) => Trigger,
    command: string | undefined,
    condition?: BreakCondition,
  ): Breakpoint {
    const { layout } = this;
    let trigger = triggerAt(layout.resolve(place));
    const breakpoint: Breakpoint = {
      number: this.nextNumber++,
      get trigger() {
        return trigger;
      },
      get waitsAt() {
        return waitingPlace(layout, place);
      },
      command: command ?? trigger.command,
      condition,
      enabled: true,
      hits: 0,
    };
    const arm = (address: number) => {
      trigger = triggerAt(address);
      const disarm = trigger.arm(this.traps, (what, fields) => this.arrive(breakpoint, fields, what));
      return () => {
        disarm();
        trigger = triggerAt(place);
      };
    };
    this.removers.set(breakpoint, layout.follow(place, arm));
    return breakpoint;
  }

  /** What is hit during a search of the past does not count. */
  unnoticed<Result>(search: () => Result): Result {
    const before = this.all.map((breakpoint) => [breakpoint, breakpoint.hits] as const);
    const { length } = this.logged;
    const result = search();
    this.logged.take(length);
    for (const [breakpoint, hits] of before) breakpoint.hits = hits;
    return result;
  }

  delete(breakpoint: Breakpoint): void {
    this.removers.get(breakpoint)?.();
    this.removers.delete(breakpoint);
  }

  /** From now on none stops the program. The map counts how often each would have. */
  passOver(): ReadonlyMap<Breakpoint, number> {
    return (this.passed = new Map());
  }

  private arrive(
    breakpoint: Breakpoint,
    fields?: Partial<StopEvent>,
    what?: () => string,
  ): StopEvent | undefined {
    if (!breakpoint.enabled) return undefined;
    const noun = breakpoint.trigger?.noun ?? 'breakpoint';
    let remark: string | undefined;
    try {
      if (breakpoint.condition?.value() === 0) return undefined;
      remark = what?.();
    } catch (error) {
      if (!isMistake(error)) throw error;
      remark = `${noun === 'log' ? `log ${breakpoint.number}` : 'its condition'} failed: ${error.message}`;
    }
    if (this.passed && noun !== 'log')
      return void this.passed.set(breakpoint, (this.passed.get(breakpoint) ?? 0) + 1);
    breakpoint.hits++;
    if (noun === 'log') return void this.logged.add(remark ?? '');
    const reason = noun === 'watchpoint' ? noun : 'breakpoint';
    return { reason, cause: `${noun} ${breakpoint.number}${remark ? ` (${remark})` : ''}`, ...fields };
  }
}
