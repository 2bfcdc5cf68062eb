import { createHash } from 'node:crypto';
import type { Machine } from '../../machine/machine.ts';

/** For a machine that has yet to run. A program that only works because RAM begins as zeros then shows that. */
export function fillRam({ storage }: Machine, seed?: number): void {
  if (seed === undefined) return;
  for (const [name, memory] of storage.ram) {
    if (name === 'ram.system') continue;
    memory.set(createHash('shake128', { outputLength: memory.length }).update(`${name} ${seed}`).digest());
  }
}
