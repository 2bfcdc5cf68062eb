/** `halfbrite gdb --attach` in its own process, which only passes packets between gdb and the screen. */
import { UserError } from '../../base/errors.ts';
import { drained } from '../../host/streams.ts';
import type { GdbLink } from '../gdb/conversation.ts';
import { join } from './link.ts';
import { PROTOCOL, send } from './messages.ts';
import type { ScreenAddress } from './sockets.ts';

/** Returns false if it was not gdb at the other end. If the screen ends the conversation, its reason is thrown. */
export async function relay(
  address: ScreenAddress,
  { input, output, isConfined, showsSerial }: GdbLink,
): Promise<boolean> {
  const opening = { protocol: PROTOCOL, folder: process.cwd(), isConfined, showsSerial } as const;
  const { socket, replies } = await join(address, { kind: 'join gdb', ...opening });
  const leave = () => socket.end();
  input.on('end', leave).on('close', leave).on('error', leave);
  input.on('data', (bytes: Buffer) => {
    input.pause();
    send(socket, { kind: 'packets', bytes }, () => input.resume());
  });
  if (input.destroyed) leave();
  let spoke = false;
  try {
    for await (const reply of replies) {
      if (reply.kind === 'farewell') throw new UserError(reply.why);
      if (reply.kind !== 'packets') continue;
      spoke = true;
      output.write(reply.bytes);
      await drained(output);
    }
    return spoke;
  } finally {
    socket.destroy();
  }
}
