// A live halfbrite process, which tells what each exchange with it has cost.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { HALFBRITE, NODE_OPTIONS } from './measure.ts';

export interface Cost {
  readonly wallSeconds: number;
  readonly cpuSeconds: number;
  readonly peakMiB: number;
}

const LAST_VALUE = 987_654_321;

export function check(answer: string, proof: RegExp): void {
  if (!proof.test(answer)) throw new Error(`${proof} does not match ${answer.slice(-200)}`);
}

export class Conversation {
  /** Other people's programs bring notices on stderr, which are then no failure. */
  allowsNotices = false;
  private readonly child: ChildProcess;
  private readonly closed: Promise<unknown>;
  private errors = '';
  private hear?: (text: string) => void;

  /** With `asTerminal`, it answers as it would a person, with progress and all. */
  constructor(args: string[], asTerminal = false) {
    this.child = spawn(process.execPath, [...NODE_OPTIONS, HALFBRITE, ...args], {
      stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
      env: asTerminal ? { ...process.env, BENCH_AS_TERMINAL: '1', NO_COLOR: '', TERM: 'xterm' } : process.env,
    });
    this.closed = once(this.child, 'close');
    this.child.stdout?.on('data', (chunk) => this.hear?.(String(chunk)));
    this.child.stderr?.on('data', (chunk) => (this.errors += chunk));
  }

  get pid(): number {
    return Number(this.child.pid);
  }

  /** For a client that speaks a protocol by itself. */
  get streams() {
    return [this.child.stdout, this.child.stdin] as [Readable, Writable];
  }

  /** Sends text, and returns what comes back until its last characters match `end`. `hear` is given each piece. */
  async exchange(text: string, end: RegExp, hear?: (chunk: string) => void): Promise<string> {
    const chunks: string[] = [];
    const answered = new Promise<string>((resolve) => {
      this.hear = (chunk) => {
        chunks.push(chunk);
        hear?.(chunk);
        if (end.test(chunks.slice(-2).join(''))) resolve(chunks.join(''));
      };
    });
    this.child.stdin?.write(text);
    const answer = await Promise.race([answered, this.closed]);
    if (typeof answer !== 'string' || (this.errors && !this.allowsNotices))
      throw new Error(this.errors.trim() || 'halfbrite ended');
    return stripVTControlCharacters(answer);
  }

  /** For `run --script -` and `attach`. */
  perform(commands: string, hear?: (chunk: string) => void): Promise<string> {
    return this.exchange(`${commands}\nprint ${LAST_VALUE}\n`, new RegExp(`${LAST_VALUE}\\n$`), hear);
  }

  /** The commands must print what `proof` matches. */
  costOf(commands: string, proof: RegExp): Promise<Cost> {
    return this.cost(async () => check(await this.perform(commands), proof));
  }

  async cost(work: () => Promise<unknown>): Promise<Cost> {
    const before = await this.usage();
    const start = performance.now();
    await work();
    const wallSeconds = (performance.now() - start) / 1000;
    const { cpuSeconds, peakMiB } = await this.usage();
    return { wallSeconds, cpuSeconds: cpuSeconds - before.cpuSeconds, peakMiB };
  }

  async close(): Promise<void> {
    this.child.kill();
    await this.closed;
  }

  private async usage(): Promise<Omit<Cost, 'wallSeconds'>> {
    this.child.send('usage');
    const [{ userCPUTime, systemCPUTime, maxRSS }] = await once(this.child, 'message');
    return { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024 };
  }
}

export async function converse<Result>(
  args: string[],
  talk: (halfbrite: Conversation) => Promise<Result>,
  { asTerminal = false } = {},
): Promise<Result> {
  const halfbrite = new Conversation(args, asTerminal);
  try {
    return await talk(halfbrite);
  } finally {
    await halfbrite.close();
  }
}
