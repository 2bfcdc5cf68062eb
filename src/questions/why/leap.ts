/** Finds, at the machine's full speed, the parts of the past that a search can leave out. */
import type { Input } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Origin } from '../../machine/origin.ts';
import { isAccess } from '../../machine/probes.ts';
import type { History, Stretch } from '../../target/history/history.ts';
import type { Task } from '../../target/running/task.ts';
import { WRITES } from '../../target/stops/triggers.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Wanted } from './wanted.ts';

const AROUND = 16;
const MOST_COMPARED = 4096;

export function writtenBy(input: Input): { address: number; length: number; origin?: Origin } | undefined {
  if (input.method === 'poke') return { address: input.args[0], length: input.args[1] };
  if (input.method !== 'pokeBytes') return undefined;
  const [address, { length }, origin] = input.args;
  return { address, length, origin };
}

/** The long word that a byte is in or, since zeros are often loaded over zeros, more of what is around it. */
function lookAround(machine: Machine, address: number): string | number {
  if (machine.regionAt(address) === 'custom') return machine.chips.customRegister(address);
  const start = address & ~3;
  return machine.peek(start, 4) || machine.peekBytes(Math.max(0, start - AROUND), 2 * AROUND).join();
}

/**
 * The last moment after `floor`, and up to `to`, at which something had just written a wanted byte. Unlike for `who`,
 * a write that changes nothing counts. Before `surelyFrom` it may be missed, since a stretch is then left out if the
 * bytes look the same at both of its ends.
 */
export function* lastTouch(
  inquiry: Inquiry,
  history: History,
  wanted: Wanted,
  { from: floor, to }: Stretch,
  surelyFrom: number,
): Task<number | undefined> {
  const { machine } = inquiry;
  const { recording } = history;
  const { bytes } = wanted;
  const lookAt = (cycle: number) => {
    recording.restore(machine, recording.snapshotAt(cycle));
    return bytes.map((address) => lookAround(machine, address)).join();
  };
  let later: string | undefined;
  for (const stretch of history.stretchesBefore(to)) {
    if (stretch.to <= floor) break;
    const earlier =
      stretch.from < surelyFrom && bytes.length <= MOST_COMPARED ? lookAt(stretch.from) : undefined;
    const isSame = earlier !== undefined && earlier === later;
    const from = Math.max(floor, stretch.from);
    const byHost = lastByHost(history, wanted, { from, to: stretch.to });
    const last = isSame
      ? byHost
      : ((yield* lastByMachine(inquiry, wanted, { from: byHost ?? from, to: stretch.to })) ?? byHost);
    if (last !== undefined) return last;
    later = earlier;
  }
  return undefined;
}

function lastByHost(
  { recording: { inputs } }: History,
  wanted: Wanted,
  { from, to }: Stretch,
): number | undefined {
  for (let index = inputs.countUpTo(to) - 1; index >= 0 && inputs.cycleAt(index) > from; index--) {
    const { address = 0, length = 0 } = writtenBy(inputs.inputAt(index)) ?? {};
    for (let at = address; at < address + length; at++)
      if (wanted.touches(at, 1)) return inputs.cycleAt(index);
  }
  return undefined;
}

function* lastByMachine(inquiry: Inquiry, wanted: Wanted, { from, to }: Stretch): Task<number | undefined> {
  const { machine, replay } = inquiry;
  let last: number | undefined;
  replay.seek(from);
  machine.setDrawing(false);
  inquiry.arm((traps) => [
    ...wanted.spans.map(({ address, length }) => traps.watch(address, length, WRITES, () => undefined)),
    traps.listenToAll((events) => {
      if (events.some((event) => isAccess(event) && wanted.touches(event.address, event.size)))
        last = machine.cycle;
      return undefined;
    }),
  ]);
  try {
    yield* inquiry.runTo(to);
  } finally {
    inquiry.arm();
  }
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
