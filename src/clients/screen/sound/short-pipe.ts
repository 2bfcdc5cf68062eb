/**
 * A pipe in which little can pile up. What a player has not read, because it is still starting or its clock is slow, would
 * otherwise be a delay for good. Only a named pipe lets the writer take that back.
 */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../../../host/io.ts';

/** All that a pipe holds. */
const CAPACITY = 0x10000;
/** Whole stereo samples are dropped, or the sides would change places. */
const SAMPLE_BYTES = 4;

function withoutWaiting(transfer: () => number): number {
  try {
    return transfer();
  } catch (error) {
    if (codeOf(error) !== 'EAGAIN') throw error;
    return 0;
  }
}

export class ShortPipe {
  /** For the reader's standard input. */
  readonly outlet: number;
  private readonly own: number;
  private readonly unread = Buffer.alloc(CAPACITY);

  /** When more than `most` bytes are unread, only the last `least` stay. */
  constructor(private readonly backlog: { readonly most: number; readonly least: number }) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'halfbrite-'));
    const file = path.join(folder, 'sound');
    try {
      execFileSync('/bin/sh', ['-c', 'command -p mkfifo "$0"', file], { stdio: 'ignore' });
      this.own = fs.openSync(file, fs.constants.O_RDWR | fs.constants.O_NONBLOCK);
      this.outlet = fs.openSync(file, 'r');
    } finally {
      fs.rmSync(folder, { recursive: true });
    }
  }

  write(bytes: Uint8Array): void {
    const { own, unread, backlog } = this;
    const waiting = withoutWaiting(() => fs.readSync(own, unread));
    const kept = waiting > backlog.most ? backlog.least + (waiting % SAMPLE_BYTES) : waiting;
    withoutWaiting(() => fs.writeSync(own, Buffer.concat([unread.subarray(waiting - kept, waiting), bytes])));
  }

  close(): void {
    fs.closeSync(this.own);
    fs.closeSync(this.outlet);
  }
}
