/** The screen's side of `halfbrite dap` and `halfbrite mcp`. */
import { isMistake } from '../../base/errors.ts';
import { drained, hasStalled } from '../../host/streams.ts';
import { Debugging } from '../dap/debugging.ts';
import { Tools } from '../mcp/tools.ts';
import { send, type RequestOf } from './messages.ts';
import type { Visit } from './visit.ts';

const services = { dap: Debugging, mcp: Tools };

export async function serveCalls(
  { controller, host, socket, requests }: Visit,
  { service: name, folder }: RequestOf<'join service'>,
): Promise<void> {
  const service = new services[name](controller, {
    visit: { folder, host },
    emit: (event, body) => send(socket, { kind: 'event', event, body }),
    hasStalled: () => hasStalled(socket),
  });
  try {
    for await (const request of requests) {
      if (request.kind !== 'call') continue;
      const { id } = request;
      // Not waited for, since the next call may be the one that ends it.
      service.call(request.method, request.args).then(
        (result) => send(socket, { kind: 'answer', id, result }),
        (error: Error) =>
          isMistake(error)
            ? send(socket, { kind: 'answer', id, mistake: error.message })
            : controller.end(error),
      );
      if (hasStalled(socket)) await drained(socket);
    }
  } finally {
    service.close();
  }
}
