/** A screen's socket, through which clients in other processes join its controller. */
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as v from 'valibot';
import { isMistake, UserError } from '../../base/errors.ts';
import type { Viewpoint } from '../../commands/language/viewpoint.ts';
import type { Controller } from '../../controller/controller.ts';
import { codeOf } from '../../host/io.ts';
import { serveCommands } from './command-visit.ts';
import { serveGdb } from './gdb-visit.ts';
import { receive, requestShape, send, type Request } from './messages.ts';
import { prepareSocket } from './sockets.ts';

const MAX_CLIENTS = 32;

/** The screen's keys and picture get a turn after each, however fast they come. */
async function* requestsFrom(socket: Socket): AsyncGenerator<Request, void> {
  for await (const message of receive(socket)) {
    if (!v.is(requestShape, message)) throw new UserError('the screen is of another version of halfbrite');
    yield message;
    await nextTurn();
  }
}

function dismiss(socket: Socket, why: string): void {
  send(socket, { kind: 'farewell', why });
  socket.destroy();
}

async function admit(controller: Controller, host: Viewpoint, socket: Socket): Promise<void> {
  const requests = requestsFrom(socket);
  try {
    const { value: first } = await requests.next();
    if (!first) return;
    send(socket, { kind: 'title', title: controller.target.title, folder: process.cwd() });
    const visit = { controller, host, socket, requests };
    if (first.kind === 'join') await serveCommands(visit, first);
    if (first.kind === 'join gdb') await serveGdb(visit, first);
    if (first.kind === 'join service') await (await import('./service-visit.ts')).serveCalls(visit, first);
  } catch (error) {
    if (isMistake(error)) dismiss(socket, error.message);
    else controller.end(error as Error);
  } finally {
    socket.destroySoon();
  }
}

/** `host` is the screen's own viewpoint. The socket goes when the session ends. Throws a `UserError` if there can be none. */
export async function openDoor(controller: Controller, host: Viewpoint): Promise<void> {
  const file = await prepareSocket();
  if (controller.hasEnded) return;
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
    if (sockets.size === MAX_CLIENTS) return dismiss(socket, `the screen has ${MAX_CLIENTS} clients already`);
    sockets.add(socket);
    void admit(controller, host, socket);
  });
  controller.keep(() => {
    server.close();
    for (const socket of sockets) dismiss(socket, 'the screen has ended');
    return [];
  });
  // A client that cannot be accepted finds that out for itself.
  server.on('error', () => {});
  await once(server.listen(file), 'listening').catch((error: unknown) => {
    throw new UserError(`cannot listen on ${file}: ${codeOf(error)}`);
  });
}
