/** A line for each instruction that runs: when, where, what, and the registers that it changed. */
import { Note } from '../../chipset/notes.ts';
import { hex } from '../../cpu/numbers.ts';
import type { Task } from '../language/command.ts';
import { describeVector, isInterrupt } from '../probes/vectors.ts';
import { addressRegisters, dataRegisters } from '../registers.ts';
import { step } from '../running/stepping.ts';
import { DONE, type StopEvent } from '../running/stop-event.ts';
import type { Session } from '../session.ts';
import { printable } from '../text.ts';
import { instructionText, listingRow } from './listing.ts';

const TRACED = [...dataRegisters, ...addressRegisters, 'sr'] as const;

const columns = (place: string, what: string) => printable(`${place.padEnd(32)} ${what.padEnd(36)}`);

/** Most instructions come round many times, and are put into words only once unless they change. */
function describer(session: Session): (address: number) => string {
  const known = new Map<number, { words: readonly number[]; text: string }>();
  return (address) => {
    const seen = known.get(address);
    if (seen?.words.every((word, index) => word === session.machine.peek(address + 2 * index, 2)))
      return seen.text;
    const row = listingRow(session, address);
    const text = columns(session.names.describe(address), instructionText(row));
    known.set(address, { words: row.words, text });
    return text;
  };
}

export function* trace(session: Session, count: number, write: (line: string) => void): Task<StopEvent> {
  const { machine, names, traps } = session;
  const describe = describer(session);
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
      const { pc } = session;
      const instruction = describe(pc);
      stop = yield* step(session, 1);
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
