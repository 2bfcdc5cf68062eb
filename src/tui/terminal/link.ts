import type { Writable } from 'node:stream';

const STATUS_REQUEST = '\x1b[5n';
/** More than this on its way, and a key would wait behind it on a slow link. */
const MAX_BYTES_IN_FLIGHT = 15_000;
const ANSWER_TIMEOUT_MS = 3000;
const SETTLE_TIMEOUT_MS = 500;

/**
 * The way to the terminal. Each message ends in a status request, whose answer says that the terminal has shown it:
 * the only way to see past the megabytes that SSH will buffer. Callers skip a picture while the link is not ready.
 */
export class Link {
  /** The sizes of the messages not yet answered, oldest first. */
  private inFlight: number[] = [];
  private unwritten = 0;
  /** A terminal that never answers is paced by its writes alone. */
  private answers = false;
  private timer?: NodeJS.Timeout;
  private settled?: () => void;

  constructor(
    private readonly output: Writable,
    private readonly onProgress: () => void,
  ) {}

  get ready(): boolean {
    if (this.unwritten > 0) return false;
    return !this.answers || this.inFlight.reduce((sum, bytes) => sum + bytes, 0) < MAX_BYTES_IN_FLIGHT;
  }

  send(text: string): void {
    if (!text) return;
    const bytes = Buffer.from(text + STATUS_REQUEST);
    if (this.inFlight.push(bytes.length) === 1) this.awaitAnswer();
    this.unwritten++;
    this.output.write(bytes, (error) => {
      this.unwritten--;
      if (error) this.inFlight = [];
      this.progress();
    });
  }

  acknowledge(): void {
    this.answers = true;
    this.inFlight.shift();
    this.awaitAnswer();
    this.progress();
  }

  /** Waits for the last answers, which would otherwise be typed into the user's shell. */
  settle(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.answers ? ANSWER_TIMEOUT_MS : SETTLE_TIMEOUT_MS);
      this.settled = () => {
        clearTimeout(timer);
        resolve();
      };
      this.progress();
    });
  }

  private awaitAnswer(): void {
    clearTimeout(this.timer);
    if (this.inFlight.length === 0) return;
    this.timer = setTimeout(() => {
      this.inFlight = [];
      this.progress();
    }, ANSWER_TIMEOUT_MS).unref();
  }

  private progress(): void {
    if (this.unwritten === 0 && this.inFlight.length === 0) this.settled?.();
    this.onProgress();
  }
}
