/** A long search goes back a stretch at a time. While it replays one, the deputy replays the one before. */
import { createMachine } from '../../host/core.ts';
import { deputy, serve, type Deputy, type Reply } from '../../host/deputy.ts';
import type { MachineConfig } from '../../machine/config.ts';
import type { Machine } from '../../machine/machine.ts';
import { doAtOnce, type Task } from '../running/task.ts';
import { excerptOf, OutsideExcerpt, pastOf, type Excerpt } from './excerpt.ts';
import type { Recording } from './recording.ts';
import { Replay } from './replay.ts';
import { Rest } from './rest.ts';
import type { Stretch } from './stamped.ts';

/** On the host's clock. A search that is over by then has no use for a thread, which takes about as long to start. */
const ALONE_MS = 100;

export interface Replayer {
  readonly replay: Replay;
  /** Called after each frame. It ends the work by throwing. */
  giveWay(): Task<void>;
}

/** Work on a stretch that needs nothing but a replay. The order and the result are plain data. */
export interface Errand<Order extends Stretch, Result extends object> {
  readonly name: string;
  /** `begun` is told the cycle at which the work really begins, as soon as that is known. */
  run(replayer: Replayer, order: Order, begun: (from: number) => void): Task<Result>;
}

interface Message {
  readonly name: string;
  readonly order: Stretch;
  readonly excerpt: Excerpt;
  /** Left out while it stays the same, since it holds the ROMs. */
  readonly config?: MachineConfig;
}

/** What each deputy has been told. */
const configs = new WeakMap<Deputy, MachineConfig>();
/** Snapshots are handed over in this memory. There is one deputy at a time, and it has one errand at a time. */
let desk = new Uint8Array(new SharedArrayBuffer(0));

function roomFor(length: number): Uint8Array {
  if (desk.length < length) desk = new Uint8Array(new SharedArrayBuffer(length));
  return desk;
}

function messageFor(
  to: Deputy,
  recording: Recording,
  config: MachineConfig,
  name: string,
  order: Stretch,
): Message {
  const isKnown = configs.get(to) === config;
  configs.set(to, config);
  return { name, order, excerpt: excerptOf(recording, order, roomFor), config: isKnown ? undefined : config };
}

export class Relay<Order extends Stretch, Result extends object> {
  private readonly alone = Rest.of(ALONE_MS);
  private sent?: { readonly order: Order; readonly edition: number; readonly reply: Reply<Result> };

  constructor(
    private readonly recording: Recording,
    private readonly errand: Errand<Order, Result>,
  ) {}

  /**
   * `orderUpTo` gives the order that is likely to come next. If this one ends where that of the deputy did, the deputy's
   * takes its place, and the machine may be left anywhere. Until the deputy is done, the work is also done here.
   */
  *perform(
    replayer: Replayer,
    order: Order,
    orderUpTo: (to: number) => Order | undefined,
  ): Task<{ order: Order; result: Result; isRelayed: boolean }> {
    const { errand, recording, sent } = this;
    this.sent = undefined;
    if (sent?.order.to !== order.to || sent.edition !== recording.edition) {
      const sendNext = (from: number) => this.send(replayer.replay.machine, () => orderUpTo(from));
      return { order, result: yield* errand.run(replayer, order, sendNext), isRelayed: false };
    }
    const own: Task<Result | undefined> = errand.run(replayer, sent.order, () => {});
    try {
      for (;;) {
        const replied = sent.reply();
        const result = replied ?? own.next().value;
        if (result) return { order: sent.order, result, isRelayed: result === replied };
        yield;
      }
    } finally {
      own.return(undefined);
    }
  }

  private send({ config }: Machine, nextOrder: () => Order | undefined): void {
    const { recording, errand } = this;
    const order = this.alone.isOver() ? nextOrder() : undefined;
    const to = order && deputy();
    if (!order || !to) return;
    const reply = to.offer<Result>(() => messageFor(to, recording, config, errand.name, order));
    this.sent = reply && { order, reply, edition: recording.edition };
  }
}

/** On the deputy's thread. */
export function serveErrands(errands: readonly Errand<never, object>[]): void {
  let machine: Machine;
  serve(({ name, order, excerpt, config }: Message) => {
    if (config) machine = createMachine(config);
    const replayer = { replay: new Replay(machine, pastOf(excerpt)), *giveWay() {} };
    const errand = errands.find((each) => each.name === name);
    try {
      return errand && doAtOnce(errand.run(replayer, order as never, () => {}));
    } catch (error) {
      if (error instanceof OutsideExcerpt) return undefined;
      throw error;
    }
  });
}
