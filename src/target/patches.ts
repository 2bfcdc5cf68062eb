/** The changes that the user has made to memory, for `patch save`. */
import type { Machine } from '../machine/machine.ts';
import type { History } from './history/history.ts';
import { cutAfter } from './history/stamped.ts';

export interface Patch {
  readonly address: number;
  readonly old: Uint8Array;
  readonly bytes: Uint8Array;
  /** It tells where an address may be in the bytes. */
  readonly kind: 'code' | 'longs' | 'data';
  /** It was written with a name, so a number in it that could be an address is one. */
  readonly isNamed: boolean;
  readonly cycle: number;
}

export class Patches {
  /** In order of time. */
  all: Patch[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly history: History,
  ) {
    history.followers.push({
      futureDropped: (cycle) => cutAfter(this.all, cycle),
      restarted: () => (this.all = []),
    });
  }

  /** `write` changes those bytes. */
  make(address: number, length: number, kind: Patch['kind'], isNamed: boolean, write: () => void): void {
    const { machine } = this;
    // A change before the history has begun would look as if it had been loaded.
    this.history.begin();
    const old = machine.peekBytes(address, length);
    write();
    const { cycle } = machine;
    const bytes = machine.peekBytes(address, length);
    this.all.push({ address: machine.probes.mainAddress(address), old, bytes, kind, isNamed, cycle });
  }

  /** Those that reach `address`, or all. Returns how many they were. */
  forget(address?: number): number {
    const { all } = this;
    const at = address === undefined ? undefined : this.machine.probes.mainAddress(address);
    this.all = all.filter(
      ({ address: start, bytes }) => at !== undefined && (at < start || at >= start + bytes.length),
    );
    return all.length - this.all.length;
  }
}

const byHistory = new WeakMap<History, Patches>();

export function patchesOf({ machine, history }: { machine: Machine; history: History }): Patches {
  const patches = byHistory.get(history) ?? new Patches(machine, history);
  byHistory.set(history, patches);
  return patches;
}
