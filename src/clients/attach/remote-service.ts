/** A service of a screen, as another process sees it. */
import { isMistake, UserError } from '../../base/errors.ts';
import type { Service, ServiceOptions } from '../service.ts';
import { chooseScreen, GONE, join, type Link } from './link.ts';
import { PROTOCOL, send, type RequestOf } from './messages.ts';

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class RemoteService implements Service {
  /** Settles when the conversation is over, with the reason. */
  readonly gone: Promise<string>;
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;

  static async join(
    service: RequestOf<'join service'>['service'],
    screen: string | undefined,
    emit: ServiceOptions['emit'],
  ): Promise<RemoteService> {
    const opening = { kind: 'join service', service, protocol: PROTOCOL, folder: process.cwd() } as const;
    return new RemoteService(await join(await chooseScreen(screen), opening), emit);
  }

  private constructor(
    private readonly link: Link,
    private readonly emit: ServiceOptions['emit'],
  ) {
    this.gone = this.listen().catch((error: Error) => {
      if (!isMistake(error)) throw error;
      return error.message;
    });
  }

  call(method: string, args: unknown): Promise<unknown> {
    const id = ++this.lastId;
    send(this.link.socket, { kind: 'call', id, method, args });
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
      if (this.link.socket.destroyed) this.giveUp();
    });
  }

  close(): void {
    this.link.socket.destroy();
  }

  private async listen(): Promise<string> {
    try {
      for await (const reply of this.link.replies) {
        if (reply.kind === 'farewell') return reply.why;
        if (reply.kind === 'event') this.emit(reply.event, reply.body);
        if (reply.kind !== 'answer') continue;
        const waiting = this.waiting.get(reply.id);
        this.waiting.delete(reply.id);
        if (reply.mistake === undefined) waiting?.resolve(reply.result);
        else waiting?.reject(new UserError(reply.mistake));
      }
      return GONE;
    } finally {
      this.close();
      this.giveUp();
    }
  }

  private giveUp(): void {
    for (const { reject } of this.waiting.values()) reject(new UserError(GONE));
    this.waiting.clear();
  }
}
