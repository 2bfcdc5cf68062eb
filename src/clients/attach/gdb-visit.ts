/** The screen's side of `halfbrite gdb --attach`. */
import { PassThrough, Writable } from 'node:stream';
import { isMistake, UserError } from '../../base/errors.ts';
import { drained } from '../../host/streams.ts';
import { serve } from '../gdb/conversation.ts';
import { runOn } from '../run-on.ts';
import { send, type RequestOf } from './messages.ts';
import type { Visit } from './visit.ts';

async function passOn(requests: Visit['requests'], input: Writable): Promise<void> {
  try {
    for await (const request of requests) {
      if (request.kind === 'packets' && input.writable) input.write(request.bytes);
      await drained(input);
    }
  } catch (error) {
    if (!isMistake(error)) throw error;
  } finally {
    input.end();
  }
}

export async function serveGdb(
  { controller, host, socket, requests }: Visit,
  { folder, isConfined, showsSerial }: RequestOf<'join gdb'>,
): Promise<void> {
  const input = new PassThrough();
  const output = new Writable({ write: (bytes, _, done) => send(socket, { kind: 'packets', bytes }, done) });
  void passOn(requests, input);
  const { target } = controller;
  let wasRunning = false;
  const greeted = () => {
    wasRunning = controller.running;
    controller.pause();
  };
  await serve(controller, { input, output, isConfined, showsSerial, greeted, visit: { folder, host } });
  input.destroy();
  const hasReloaded = controller.target !== target;
  if (wasRunning && !hasReloaded) runOn(controller);
  await new Promise((flushed) => output.end(flushed));
  if (hasReloaded) throw new UserError('the screen has reloaded its program, so gdb has to connect again');
}
