/** Finds, at the machine's full speed, the parts of the past that a search can leave out. */
import type { Input } from '../../machine/inputs.ts';
import type { Origin } from '../../machine/origin.ts';
import { isAccess } from '../../machine/probes.ts';
import type { History } from '../../target/history/history.ts';
import type { Stretch } from '../../target/history/stamped.ts';
import type { Task } from '../../target/running/task.ts';
import { WRITES } from '../../target/stops/traps.ts';
import type { Target } from '../../target/target.ts';
import { registerNamed } from '../flow/flow.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Wanted } from './wanted.ts';

export function writtenBy(input: Input): { address: number; length: number; origin?: Origin } | undefined {
  if (input.method === 'poke') return { address: input.args[0], length: input.args[1] };
  if (input.method !== 'pokeBytes') return undefined;
  const [address, { length }, origin] = input.args;
  return { address, length, origin };
}

/**
 * The last moment of a stretch at which something had just written a wanted byte. Unlike for `who`, a write that
 * changes nothing counts.
 */
export function* lastTouch(
  inquiry: Inquiry,
  history: History,
  wanted: Wanted,
  within: Stretch,
): Task<number | undefined> {
  const deeds = wanted.spans().map((span) => ({ kind: 'written', ...span }) as const);
  const search = inquiry.search(within, () => deeds);
  for (let stretch; (stretch = yield* search.next());) {
    const byHost = lastByHost(history, wanted, stretch);
    const last =
      (yield* lastByMachine(inquiry, wanted, { ...stretch, from: byHost ?? stretch.from })) ?? byHost;
    if (last !== undefined) return last;
  }
  return undefined;
}

/** A moment of a stretch after which none of the registers was written, by an instruction or by the host. */
export function lastOfRegisters(
  { history, machine }: Target,
  registers: number,
  { from, to }: Stretch,
): number {
  const { recording } = history;
  const { inputs } = recording;
  const latest = Math.max(from, recording.latestWritten(machine, registers, to));
  for (let index = inputs.countUpTo(to) - 1; index >= 0 && inputs.cycleAt(index) > latest; index--) {
    const input = inputs.inputAt(index);
    const place = input.method === 'setRegister' ? registerNamed(input.args[0]) : undefined;
    if (place && registers & (1 << place.at)) return inputs.cycleAt(index);
  }
  return latest;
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
  inquiry.arm((traps) => [
    ...wanted.fewSpans.map(({ address, length }) => traps.watch(address, length, WRITES, () => undefined)),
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
