import { isMistake, UserError } from '../formats/errors.ts';
import type { Stop, Traps } from './traps.ts';

export interface Condition {
  readonly text: string;
  readonly value: () => number;
}

export interface Breakpoint {
  readonly number: number;
  readonly address: number;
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
    return this.all.filter((breakpoint) => breakpoint.address === address);
  }

  numbered(number: number): Breakpoint {
    const breakpoint = this.all.find((candidate) => candidate.number === number);
    if (!breakpoint) throw new UserError(`there is no breakpoint ${number}; "breaks" lists them`);
    return breakpoint;
  }

  add(address: number, condition?: Condition): Breakpoint {
    const breakpoint = { number: ++this.lastNumber, address, condition, enabled: true, hits: 0 };
    this.removers.set(
      breakpoint,
      this.traps.add(address, () => this.arrive(breakpoint)),
    );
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

  private arrive(breakpoint: Breakpoint): Stop | undefined {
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
    return { reason: 'breakpoint', cause: `breakpoint ${breakpoint.number}${trouble}` };
  }
}
