/** One conversation with gdb, on any pair of streams. */
import type { Readable, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Target } from '../../target/target.ts';
import { frame, MAX_PACKET, PacketReader, toHex } from './packets.ts';
import { Stub } from './stub.ts';

export interface GdbStreams {
  readonly input: Readable;
  readonly output: Writable;
  /** Returns the text that the guest has put out since the last call. */
  readonly takeOutput?: () => string;
}

/** Short enough to answer Ctrl-C at once. */
const SLICE_FRAMES = 10;
const LAST_PACKET = /^(k$|D|vKill;)/;

class Connection {
  /** A packet has been answered, so it was gdb that connected. */
  spoke = false;
  private acknowledges = true;
  private lastSent = '';
  private readonly stub: Stub;

  constructor(
    private readonly target: Target,
    private readonly streams: GdbStreams,
  ) {
    this.stub = new Stub(target);
  }

  /** Input is read while a packet is being answered, since an interrupt comes then. */
  async converse(): Promise<void> {
    const { runner } = this.target;
    const reader = new PacketReader();
    let answered = Promise.resolve();
    try {
      for await (const chunk of this.streams.input.iterator({ destroyOnReturn: false })) {
        for (const message of reader.read(chunk.toString('latin1'))) {
          if (message.kind === 'foreign') return;
          if (message.kind === 'interrupt') runner.interrupted = true;
          else if (message.kind === 'again') this.write(this.lastSent);
          else if (this.acknowledges) this.write(message.kind === 'packet' ? '+' : '-');
          if (message.kind !== 'packet') continue;
          const isLast = LAST_PACKET.test(message.text);
          runner.interrupted ||= isLast;
          await answered;
          answered = this.answer(message.text);
          if (isLast) return;
        }
      }
    } finally {
      runner.interrupted = true;
      await answered;
    }
  }

  private async answer(text: string): Promise<void> {
    this.spoke = true;
    if (text === 'k') return;
    if (text === 'QStartNoAckMode') this.acknowledges = false;
    const answer = this.stub.answer(text);
    // gdb takes text for its console only while the program runs or a monitor command does.
    const mayPrint = /^([cCsS]|b[cs]|vCont;|qRcmd)/.test(text);
    for (;;) {
      const { done, value } = answer.next();
      if (mayPrint) this.print(done || value === undefined ? [] : [value]);
      if (done) return this.send(value);
      if (value === undefined) await setImmediate();
    }
  }

  private print(lines: readonly string[]): void {
    const all = [...this.target.breakpoints.logged.splice(0), ...lines];
    const digits = toHex((this.streams.takeOutput?.() ?? '') + all.map((line) => `${line}\n`).join(''));
    for (let at = 0; at < digits.length; at += MAX_PACKET / 2)
      this.send(`O${digits.slice(at, at + MAX_PACKET / 2)}`);
  }

  private send(text: string): void {
    this.write((this.lastSent = frame(text)));
  }

  private write(text: string): void {
    this.streams.output.write(text, 'latin1');
  }
}

/** Until gdb leaves. Returns false if it was not gdb at the other end. */
export async function serve(target: Target, streams: GdbStreams): Promise<boolean> {
  const connection = new Connection(target, streams);
  target.runner.sliceFrames = SLICE_FRAMES;
  try {
    await connection.converse();
  } catch (error) {
    // A connection that breaks has ended like any other.
    if (!streams.input.errored) throw error;
  }
  return connection.spoke;
}
