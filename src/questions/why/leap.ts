/** Finds, at the machine's full speed, the parts of the past that a search can leave out. */
import type { Input } from '../../machine/inputs.ts';
import type { Origin } from '../../machine/origin.ts';
import { isAccess } from '../../machine/probes.ts';
import type { History } from '../../target/history/history.ts';
import type { Task } from '../../target/running/task.ts';
import { WRITES } from '../../target/stops/triggers.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Wanted } from './wanted.ts';

export function writtenBy(input: Input): { address: number; length: number; origin?: Origin } | undefined {
  if (input.method === 'poke') return { address: input.args[0], length: input.args[1] };
  if (input.method !== 'pokeBytes') return undefined;
  const [address, { length }, origin] = input.args;
  return { address, length, origin };
}

/**
 * The last moment after `floor`, and up to `to`, at which something had just written a wanted byte. Unlike for `who`,
 * a write that changes nothing counts.
 */
export function* lastTouch(
  inquiry: Inquiry,
  history: History,
  wanted: Wanted,
  floor: number,
  to: number,
): Task<number | undefined> {
  const { machine, replay } = inquiry;
  const { spans } = wanted;
  const { inputs } = history.recording;
  let last: number | undefined;
  const touches = (input: Input) => {
    const { address = 0, length = 0 } = writtenBy(input) ?? {};
    return spans.some((span) => span.address < address + length && address < span.address + span.length);
  };
  for (const stretch of history.stretchesBefore(to)) {
    if (stretch.to <= floor || last !== undefined) break;
    let earliest = Math.max(floor, stretch.from);
    for (
      let index = inputs.countUpTo(stretch.to) - 1;
      index >= 0 && inputs.cycleAt(index) > earliest;
      index--
    )
      if (touches(inputs.inputAt(index))) last = earliest = inputs.cycleAt(index);
    inquiry.arm();
    replay.seek(earliest);
    machine.setDrawing(false);
    inquiry.arm((traps) => [
      ...spans.map(({ address, length }) => traps.watch(address, length, WRITES, () => undefined)),
      traps.listenToAll((events) => {
        if (events.some((event) => isAccess(event) && wanted.touches(event.address, event.size)))
          last = machine.cycle;
        return undefined;
      }),
    ]);
    yield* inquiry.runTo(stretch.to);
  }
  inquiry.arm();
  return last;
}

/** An instruction's bytes, as they were at a cycle. */
export interface Known {
  readonly address: number;
  readonly bytes: Uint8Array;
  readonly before: number;
}

/**
 * For each, a cycle from which on every snapshot has the same bytes there. Code is seldom written, so this spares
 * running through most of the past. If the same was loaded twice, it gives the earlier time.
 */
export function settledSince({ machine }: Inquiry, { recording }: History, all: readonly Known[]): number[] {
  const since = all.map(({ before }) => before);
  let open = [...all.keys()];
  for (const snapshot of recording.snapshots.toReversed()) {
    if (!open.some((index) => snapshot.cycle < since[index])) continue;
    recording.restore(machine, snapshot);
    open = open.filter((index) => {
      const { address, bytes } = all[index];
      if (snapshot.cycle >= since[index]) return true;
      const isSame = Buffer.compare(machine.peekBytes(address, bytes.length), bytes) === 0;
      if (isSame) since[index] = snapshot.cycle + 1;
      return isSame;
    });
  }
  return since;
}
