import { Backlog } from '../../base/backlog.ts';
import { UserError } from '../../base/errors.ts';
import type { Client } from '../../controller/client.ts';
import type { MachineEvent } from '../../controller/events.ts';

const MAX_UNREAD_BYTES = 64 << 20;

/** Holds what the guest puts out until the caller asks for it. */
export class Inbox implements Client {
  readonly logs = new Backlog();
  readonly news: string[] = [];
  private readonly unread = {
    output: { pieces: [] as Uint8Array[], size: 0 },
    serial: { pieces: [] as Uint8Array[], size: 0 },
  };

  hear(event: MachineEvent): void {
    if (event.kind === 'log') for (const line of event.lines) this.logs.add(line);
    if (event.kind === 'news') this.news.push(...event.lines);
    if (event.kind !== 'output' && event.kind !== 'serial') return;
    const unread = this.unread[event.kind];
    unread.pieces.push(event.bytes);
    unread.size += event.bytes.length;
    if (unread.size > MAX_UNREAD_BYTES)
      throw new UserError(`over ${MAX_UNREAD_BYTES >> 20} MiB wait to be read with ${event.kind}()`);
  }

  take(kind: 'output' | 'serial'): Uint8Array {
    const unread = this.unread[kind];
    unread.size = 0;
    return new Uint8Array(Buffer.concat(unread.pieces.splice(0)));
  }
}
