// The real program on a pseudo-terminal, at the far end of a simulated link. Linux only: it needs `script` and /proc.
import xterm from '@xterm/headless';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Dimensions } from '../../src/base/geometry.ts';
import { cpuMsOf, HALFBRITE } from '../measure.ts';

export interface Wire {
  readonly bytesPerSecond: number;
  readonly roundTripMs: number;
}

const LOCAL: Wire = { bytesPerSecond: Infinity, roundTripMs: 0 };

const STATUS_REQUEST = '\x1b[5n';
/** A move of the cursor, and the start of an image in any protocol. */
// eslint-disable-next-line no-control-regex
const IMAGE = /\x1b\[(\d+);(\d+)H\x1b[P_\]]/g;
const LONGEST_IMAGE_START = 12;
/** The sizes that the user has given the panes would change what is measured. */
const NO_PREFERENCES = '/nonexistent';
const PACKET_BYTES = 1400;
const PATIENCE_MS = 20_000;

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
const after = (ms: number, act: () => void) => (ms > 0 ? void setTimeout(act, ms) : act());

export class Remote {
  bytes = 0;
  /** How many messages of the program's have arrived. */
  updates = 0;
  /** How many times the images have begun again from higher up: a picture may come in several. */
  pictures = 0;
  /** Off, the bytes are answered but not shown, so that the emulator's own speed is no limit. */
  showing = true;
  private readonly terminal: xterm.Terminal;
  private readonly shown = new EventEmitter();
  private readonly child;
  /** The link has no limit to its buffer, as with SSH. */
  private readonly packets: Buffer[] = [];
  private freeAt = 0;
  private tail = '';
  private imageTail = '';
  private lastImageAt = Infinity;

  constructor(
    args: readonly string[],
    { width, height }: Dimensions,
    private readonly wire = LOCAL,
  ) {
    this.terminal = new xterm.Terminal({ cols: width, rows: height, allowProposedApi: true });
    const program = [process.execPath, HALFBRITE, '--colors', 'truecolor', ...args].map(quoted).join(' ');
    this.child = spawn('script', ['-qc', `stty cols ${width} rows ${height}; exec ${program}`, '/dev/null'], {
      env: { ...process.env, SHELL: '/bin/sh', XDG_CONFIG_HOME: NO_PREFERENCES },
    });
    this.child.stdout.on('data', (bytes: Buffer) => this.carry(bytes));
  }

  get text(): string {
    const { rows, buffer } = this.terminal;
    return Array.from({ length: rows }, (_, y) => buffer.active.getLine(y)?.translateToString()).join('\n');
  }

  get cpuMs(): number {
    return cpuMsOf(this.pid);
  }

  type(keys: string): void {
    after(this.wire.roundTripMs / 2, () => this.child.stdin.write(keys));
  }

  /** Waits until the screen passes a test, and returns how many ms that took. */
  async until(test: (text: string) => boolean): Promise<number> {
    const began = performance.now();
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!test(this.text)) {
      await once(this.shown, 'update', { signal }).catch(() => {
        throw new Error(`The screen never passed ${test}:\n${this.text}`);
      });
    }
    return performance.now() - began;
  }

  async close(): Promise<void> {
    this.child.stdin.on('error', () => undefined);
    process.kill(this.pid, 'SIGTERM');
    await once(this.child, 'close');
  }

  get pid(): number {
    const { pid } = this.child;
    return parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
  }

  private carry(bytes: Buffer): void {
    if (this.wire === LOCAL) return this.arrive(bytes);
    for (let start = 0; start < bytes.length; start += PACKET_BYTES) {
      const packet = bytes.subarray(start, start + PACKET_BYTES);
      const now = performance.now();
      this.freeAt = Math.max(this.freeAt, now) + (packet.length * 1000) / this.wire.bytesPerSecond;
      this.packets.push(packet);
      // Timers may overtake each other, but packets do not.
      after(this.freeAt - now + this.wire.roundTripMs / 2, () =>
        this.packets.splice(0, 1).map(this.arrive, this),
      );
    }
  }

  private countPictures(bytes: Buffer): void {
    const text = this.imageTail + bytes.toString('latin1');
    for (const { 0: start, 1: row, 2: column, index } of text.matchAll(IMAGE)) {
      if (index + start.length <= this.imageTail.length) continue;
      const at = Number(row) * this.terminal.cols + Number(column);
      if (at <= this.lastImageAt) this.pictures++;
      this.lastImageAt = at;
    }
    this.imageTail = text.slice(-LONGEST_IMAGE_START);
  }

  private arrive(bytes: Buffer): void {
    const text = this.tail + bytes.toString('latin1');
    const requests = text.split(STATUS_REQUEST).length - 1;
    this.tail = text.slice(1 - STATUS_REQUEST.length);
    this.bytes += bytes.length;
    this.updates += requests;
    this.countPictures(bytes);
    if (requests > 0) this.type('\x1b[0n'.repeat(requests));
    if (this.showing) this.terminal.write(bytes, () => requests > 0 && this.shown.emit('update'));
  }
}
