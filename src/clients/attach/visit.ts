import type { Socket } from 'node:net';
import type { Viewpoint } from '../../commands/language/viewpoint.ts';
import type { Controller } from '../../controller/controller.ts';
import type { Request } from './messages.ts';

/** What the screen's process has for serving one client that has joined it. */
export interface Visit {
  readonly controller: Controller;
  /** The screen's own. */
  readonly host: Viewpoint;
  readonly socket: Socket;
  /** They end when the client has gone. */
  readonly requests: AsyncIterable<Request>;
}
