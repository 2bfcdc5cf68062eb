/**
 * A thread on the second core, which takes one message at a time. Nobody waits for it: whoever sends it work is ready
 * to do that work too. It ends by itself once it is idle, and its memory goes with it.
 */
import { availableParallelism } from 'node:os';
import {
  MessageChannel,
  receiveMessageOnPort,
  Worker,
  workerData,
  type MessagePort,
} from 'node:worker_threads';

/** Longer than the first thread usually takes over its own share. */
const IDLE_MS = 10_000;
/** In MB. It makes little garbage, and V8 would let that grow to 48. */
const YOUNG_GENERATION = 4;

enum State {
  Free,
  Busy,
  Gone,
}

interface Line {
  readonly port: MessagePort;
  readonly state: Int32Array;
}

/** Gives the reply once it has come. There is none if the work fails. */
export type Reply<Result> = () => Result | undefined;

const change = ({ state }: Line, from: State, to: State) =>
  Atomics.compareExchange(state, 0, from, to) === from;

class Deputy {
  private readonly line: Line;
  private sent = 0;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    const state = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    this.line = { port: port1, state };
    const worker = new Worker(new URL('../../dist/js/deputy.cjs', import.meta.url), {
      workerData: { port: port2, state },
      transferList: [port2],
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION },
    });
    // One that has failed stays busy, so it gets no more work.
    worker.on('error', () => {}).unref();
  }

  get isGone(): boolean {
    return Atomics.load(this.line.state, 0) === State.Gone;
  }

  /** Unless it is busy. Only then is the message made, so that it may use memory that the last one shared. */
  offer<Result>(compose: () => unknown): Reply<Result> | undefined {
    const { port } = this.line;
    if (!change(this.line, State.Free, State.Busy)) return undefined;
    while (receiveMessageOnPort(port));
    port.postMessage(compose());
    const number = ++this.sent;
    return () => (number === this.sent ? receiveMessageOnPort(port)?.message : undefined);
  }
}

export type { Deputy };

let present: Deputy | undefined;
let isPossible: boolean | undefined;

/** It is started if need be. There is none on a computer with one core, or where threads are forbidden. */
export function deputy(): Deputy | undefined {
  isPossible ??= availableParallelism() > 1;
  try {
    if (isPossible && (!present || present.isGone)) present = new Deputy();
  } catch {
    isPossible = false;
  }
  return isPossible ? present : undefined;
}

/** The deputy's own side. */
export function serve<Message>(answer: (message: Message) => unknown): void {
  const line: Line = workerData;
  const idleness = setTimeout(() => change(line, State.Free, State.Gone) && line.port.close(), IDLE_MS);
  line.port.on('message', (message: Message) => {
    const reply = answer(message);
    if (reply !== undefined) line.port.postMessage(reply);
    idleness.refresh();
    change(line, State.Busy, State.Free);
  });
}
