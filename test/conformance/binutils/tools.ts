import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export class Tally {
  same = 0;
  readonly deliberate = new Map<string, number>();
  readonly failures: string[] = [];

  constructor(readonly title: string) {}

  /** A difference fails unless it has a reason. */
  differ(description: string, reason: string | undefined): void {
    if (reason) this.deliberate.set(reason, (this.deliberate.get(reason) ?? 0) + 1);
    else this.failures.push(description);
  }
}

export function binutil(name: string, ...args: string[]): string {
  const program = `m68k-linux-gnu-${name}`;
  try {
    return execFileSync(program, args, { encoding: 'latin1', maxBuffer: 1 << 28 });
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    console.error(`${program} is missing; on Debian it is in binutils-m68k-linux-gnu`);
    process.exit(2);
  }
}

export function inScratchFolder<T>(work: (file: (name: string) => string) => T): T {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'halfbrite-'));
  try {
    return work((name) => path.join(folder, name));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
