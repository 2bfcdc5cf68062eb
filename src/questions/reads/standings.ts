/** Follows the calls and returns of a trace, to tell what is part of one call. */
import type { Machine } from '../../machine/machine.ts';
import { ADDRESS_MASK } from '../../machine/regions.ts';
import type { Trace } from '../../machine/trace.ts';
import { Note } from '../../signals/notes.ts';
import { isInterrupt } from '../../target/stops/vectors.ts';

/** Where the CPU is, as seen from the call. */
export interface Standing {
  /** The call is among its callers. */
  readonly isUnder: boolean;
  /** In it or in what it called, and not in an interrupt. */
  readonly isInside: boolean;
  readonly isInTrap: boolean;
  readonly routine: number;
}

const OUTSIDE: Standing = { isUnder: false, isInside: false, isInTrap: false, routine: 0 };

function entered(caller: Standing, routine: number, vector: number): Standing {
  const isInside = caller.isInside && !isInterrupt(vector);
  const isInTrap = isInside && (caller.isInTrap || vector !== 0);
  return { isUnder: caller.isUnder, isInside, isInTrap, routine };
}

export class Standings {
  /** After the steps that have been passed. */
  now: Standing;
  returnedAt?: number;
  private readonly bySerial = new Map<number, Standing>();
  /** That of the calls that were made earlier. Nothing is outside the top level. */
  private readonly ofOlder: Standing;

  /** The machine stands in the call, which has no serial at the top level. */
  constructor(
    private readonly machine: Machine,
    serial?: number,
  ) {
    const routine = machine.register('pc') & ADDRESS_MASK;
    this.now = { isUnder: true, isInside: true, isInTrap: false, routine };
    this.ofOlder = serial === undefined ? this.now : OUTSIDE;
    this.bySerial.set(serial ?? 0, this.now);
  }

  /** Goes past a step, whose records end before `next`. The machine stands at the end of the trace. */
  pass(trace: Trace, step: number, next: number): void {
    if (this.returnedAt !== undefined) return;
    let after: Standing | undefined;
    const isLast = next === trace.length;
    const serialAfter = () => (isLast ? (this.machine.probes.calls.at(0)?.serial ?? 0) : trace.serial(next));
    for (let record = step + 1; record < next; record++) {
      const kind = trace.kind(record);
      if (kind === Note.Return) after = this.of(serialAfter());
      if (kind !== Note.Call && kind !== Note.Exception) continue;
      after = entered(after ?? this.of(trace.serial(step)), trace.address(record), trace.value(record));
      this.bySerial.set(serialAfter(), after);
    }
    if (!after) return;
    if (this.now.isInside && !after.isUnder) this.returnedAt = isLast ? trace.endCycle : trace.cycle(next);
    this.now = after;
  }

  private of(serial: number): Standing {
    return this.bySerial.get(serial) ?? this.ofOlder;
  }
}
