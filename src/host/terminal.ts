import type { WriteStream } from 'node:tty';

/** What Node has under a terminal's stream, and offers no other way to. */
interface Handled {
  readonly fd: number;
  readonly _handle?: { readonly fd?: number; setBlocking?(isBlocking: boolean): number };
}

/**
 * Node waits in a write to a terminal, deaf to signals for as long as that is not reading. This has it queue what does
 * not fit, as it does for a pipe. Returns false where that cannot be: on Windows, and on a terminal that belongs to
 * another user, which Node could not open afresh and so shares with the shell.
 */
export function stopBlocking(stream: WriteStream): boolean {
  const { fd, _handle: handle } = stream as unknown as Handled;
  const isOpenedAfresh = stream.isTTY && process.platform !== 'win32' && handle?.fd !== fd;
  return isOpenedAfresh && handle?.setBlocking?.(false) === 0;
}
