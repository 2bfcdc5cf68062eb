/** One stretch of a recording, in a form that another thread can replay. */
import type { Input } from '../../machine/inputs.ts';
import type { Machine } from '../../machine/machine.ts';
import { InputLog } from './input-log.ts';
import { PAGE_BYTES, Pages } from './pages.ts';
import type { Recording, Snapshot } from './recording.ts';
import type { Past } from './replay.ts';
import type { Stretch } from './stamped.ts';

export interface Excerpt {
  readonly snapshot: Snapshot;
  /** The snapshot's pages, one after another. */
  readonly bytes: Uint8Array;
  readonly inputs: readonly { readonly cycle: number; readonly input: Input }[];
}

/** Thrown at a replay that wants more of the past than it was given. */
export class OutsideExcerpt extends Error {}

/** `room` gives memory of at least so many bytes. */
export function excerptOf(
  recording: Recording,
  { from, to }: Stretch,
  room: (length: number) => Uint8Array,
): Excerpt {
  const { inputs } = recording;
  const snapshot = recording.snapshotAt(from);
  const length = snapshot.pages.length * PAGE_BYTES;
  const bytes = room(length).subarray(0, length);
  recording.readerOf(snapshot)(bytes);
  const first = inputs.countUpTo(snapshot.cycle - 1);
  // A replay can end a little after `to`, where the next input may be due.
  const nextDue = inputs.cycleAt(inputs.countUpTo(to));
  const stamped = (index: number) => ({ cycle: inputs.cycleAt(index), input: inputs.inputAt(index) });
  return {
    snapshot,
    bytes,
    inputs: Array.from({ length: inputs.countUpTo(nextDue) - first }, (_, index) => stamped(first + index)),
  };
}

/** It takes no snapshots of its own, since it is replayed only once. */
export function pastOf({ snapshot, bytes, inputs }: Excerpt): Past {
  const log = new InputLog();
  for (const { cycle, input } of inputs) log.add(input, cycle, snapshot.frame);
  return {
    edition: 0,
    inputs: log,
    snapshotAt(cycle) {
      if (cycle < snapshot.cycle) throw new OutsideExcerpt();
      return snapshot;
    },
    restore(machine: Machine) {
      let start = 0;
      machine.storage.refill((memory) => {
        memory.set(bytes.subarray(start, start + memory.length));
        start += Pages.countOf([memory]) * PAGE_BYTES;
      });
    },
    addSnapshot() {},
    offerSnapshot() {},
  };
}
