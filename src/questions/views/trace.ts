/** A line for each instruction that runs: when, where, what, and the registers that it changed. */
import { hex } from '../../base/numbers.ts';
import { printable } from '../../base/text.ts';
import { addressRegisters, dataRegisters } from '../../machine/named-registers.ts';
import { Note } from '../../signals/notes.ts';
import { step } from '../../target/running/stepping.ts';
import type { Task } from '../../target/running/task.ts';
import { DONE, type StopEvent } from '../../target/stops/stop-event.ts';
import { describeVector, isInterrupt } from '../../target/stops/vectors.ts';
import type { Target } from '../../target/target.ts';
import { instructionText, listingRow } from './listing.ts';

const TRACED = [...dataRegisters, ...addressRegisters, 'sr'] as const;

const columns = (place: string, what: string) => printable(`${place.padEnd(32)} ${what.padEnd(36)}`);

/** Most instructions come round many times, and are put into words only once unless they change. */
function describer(target: Target): (address: number) => string {
  const known = new Map<number, { words: readonly number[]; text: string }>();
  return (address) => {
    const seen = known.get(address);
    if (seen?.words.every((word, index) => word === target.machine.peek(address + 2 * index, 2)))
      return seen.text;
    const row = listingRow(target, address);
    const text = columns(target.names.describe(address), instructionText(row));
    known.set(address, { words: row.words, text });
    return text;
  };
}

export function* trace(target: Target, count: number, write: (line: string) => void): Task<StopEvent> {
  const { machine, names, traps } = target;
  const describe = describer(target);
  const values = TRACED.map((name) => machine.register(name));
  const takeChanges = () => {
    let changes = '';
    TRACED.forEach((name, index) => {
      const value = machine.register(name);
      if (value !== values[index]) changes += ` ${name}=${hex(value, name === 'sr' ? 4 : 8)}`;
      values[index] = value;
    });
    return changes;
  };
  const vectors: number[] = [];
  const remove = traps.listen([Note.Exception], ({ vector }) => void vectors.push(vector));
  try {
    let stop = DONE;
    for (let traced = 0; traced < count && stop === DONE; traced++) {
      const { frame, beam, cycle } = machine;
      const { pc } = target;
      const instruction = describe(pc);
      stop = yield* step(target, 1);
      if (machine.cycle === cycle) break;
      const interrupt = vectors.splice(0).find(isInterrupt);
      const what = interrupt ? columns(names.describe(pc), `(${describeVector(interrupt)})`) : instruction;
      const when = `${frame} ${String(beam.vpos).padStart(3)},${String(beam.hpos).padEnd(3)}`;
      write(`${when} ${what}${takeChanges()}`.trimEnd());
    }
    return stop;
  } finally {
    remove();
  }
}
