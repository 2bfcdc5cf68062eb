import { stripVTControlCharacters } from 'node:util';
import type { Session } from '../debugger/session.ts';
import { printable } from '../debugger/text.ts';

export const STANDARD_OUTPUT = '-';

const harmless = (bytes: Uint8Array) =>
  printable(stripVTControlCharacters(Buffer.from(bytes).toString('latin1')).replaceAll('\r', ''));

/** `--serial`: what the guest sends goes to stdout as it comes, or to a file in one piece at the end. */
export class SerialLog {
  constructor(
    private readonly session: Session,
    private readonly target: string | undefined,
  ) {
    if (target !== undefined && target !== STANDARD_OUTPUT) session.files.checkWritable(target);
  }

  flush(): void {
    if (this.target !== STANDARD_OUTPUT) return;
    const bytes = this.session.machine.ports.takeSerialOutput();
    if (bytes.length > 0) process.stdout.write(process.stdout.isTTY ? harmless(bytes) : bytes);
  }

  close(): void {
    const { target, session } = this;
    if (target === undefined || target === STANDARD_OUTPUT) this.flush();
    else session.files.write(target, session.machine.ports.takeSerialOutput());
  }
}
