import { isMistake, UserError } from '../formats/errors.ts';
import type { LineSpan } from './source-map.ts';
import type { Stop, Traps } from './traps.ts';

export interface Condition {
  readonly text: string;
  readonly value: () => number;
}

export interface Breakpoint {
  readonly number: number;
  readonly address: number;
  /** Of one that was set on a source line: every place that it stops at, of which `address` is the first. */
  readonly spans?: readonly LineSpan[];
  readonly condition?: Condition;
  enabled: boolean;
  /** How often it has stopped the program. */
  hits: number;
}

export class Breakpoints {
  private passed?: Map<Breakpoint, number>;
  private readonly removers = new Map<Breakpoint, () => void>();
  private lastNumber = 0;

  constructor(private readonly traps: Traps) {}

  get all(): Breakpoint[] {
    return [...this.removers.keys()];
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

  add(place: number | readonly LineSpan[], condition?: Condition, number = this.lastNumber + 1): Breakpoint {
    const [address, spans] = typeof place === 'number' ? [place] : [place[0].start, place];
    const breakpoint = { number, address, spans, condition, enabled: true, hits: 0 };
    const removers = (spans ?? [undefined]).map((span) =>
      this.traps.add(span?.start ?? address, () => this.arrive(breakpoint, span)),
    );
    this.removers.set(breakpoint, () => removers.forEach((remove) => remove()));
    this.lastNumber = Math.max(this.lastNumber, number);
    return breakpoint;
  }

  delete(breakpoint: Breakpoint): void {
    this.removers.get(breakpoint)?.();
    this.removers.delete(breakpoint);
  }

  /** From now on none stops the program. The map counts how often each would have. */
  passOver(): ReadonlyMap<Breakpoint, number> {
    return (this.passed = new Map());
  }

  private arrive(breakpoint: Breakpoint, span?: LineSpan): Stop | undefined {
    if (!breakpoint.enabled) return undefined;
    let trouble = '';
    try {
      if (breakpoint.condition?.value() === 0) return undefined;
    } catch (error) {
      if (!isMistake(error)) throw error;
      trouble = ` (its condition failed: ${error.message})`;
    }
    if (this.passed) return void this.passed.set(breakpoint, (this.passed.get(breakpoint) ?? 0) + 1);
    breakpoint.hits++;
    return { reason: 'breakpoint', cause: `breakpoint ${breakpoint.number}${trouble}`, span };
  }
}
