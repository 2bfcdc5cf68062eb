import { guestText } from '../base/text.ts';
import type { Target } from '../target/target.ts';
import { STANDARD_OUTPUT, type Writer } from './outputs.ts';

/** `--serial`: what the guest sends goes to stdout as it comes, or to a file in one piece at the end. */
export class SerialLog {
  private readonly kept: Uint8Array[] = [];

  constructor(
    private readonly target: Target,
    private readonly target: string | undefined,
  ) {
    if (target !== undefined && target !== STANDARD_OUTPUT) target.files.checkWritable(target);
  }

  /** For bytes that someone else has taken from the port. */
  keep(bytes: Uint8Array): void {
    if (this.target !== undefined) this.kept.push(bytes);
  }

  flush(): void {
    if (this.target !== STANDARD_OUTPUT) return;
    const bytes = this.take();
    if (bytes.length > 0) process.stdout.write(process.stdout.isTTY ? guestText(bytes) : bytes);
  }

  readonly close: Writer = () => {
    const { target, target } = this;
    if (target === undefined || target === STANDARD_OUTPUT) this.flush();
    else target.files.write(target, this.take());
    return [];
  };

  private take(): Uint8Array {
    return Buffer.concat([...this.kept.splice(0), this.target.machine.ports.takeSerialOutput()]);
  }
}
