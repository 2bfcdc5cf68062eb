import type { Writable } from 'node:stream';
import { clamp } from '../../../base/geometry.ts';

const STATUS_REQUEST = '\x1b[5n';
/** How long the answer to a key may wait behind what is already on its way. */
const QUEUE_MS = 60;
const MIN_WINDOW = 2000;
const FIRST_WINDOW = 12_000;
const MAX_WINDOW = 1_000_000;
/** Text is small and matters most, so it may go this far over the window. */
const TEXT_ALLOWANCE = 8000;
const ANSWER_TIMEOUT_MS = 3000;
const SETTLE_TIMEOUT_MS = 500;

interface Message {
  readonly bytes: number;
  readonly sentAt: number;
  /** What was in flight once it had been sent. */
  readonly load: number;
}

/**
 * Keeps the link to the terminal from filling up. Each message ends in a status request, whose answer says that the terminal has shown it:
 * the only way to see past the megabytes that SSH will buffer. How late the answers come sets how much may be in flight.
 */
export class Pacer {
  /** Bytes a second, for a link whose answers do not tell. */
  rateCap = Infinity;
  /** The messages not yet answered, oldest first. */
  private inFlight: Message[] = [];
  private window = FIRST_WINDOW;
  /** The quickest answer. A terminal that has given none is paced by its writes and the cap alone. */
  private roundTripMs?: number;
  /** Once an answer is given up on, a later one may be taken for the wrong message's. */
  private lostCount = false;
  /** When what has been sent will have passed at the capped rate. */
  private passedAt = 0;
  private unwritten = 0;
  private answerTimer?: NodeJS.Timeout;
  private capTimer?: NodeJS.Timeout;
  private settled?: () => void;

  constructor(
    private readonly output: Writable,
    private readonly onProgress: () => void,
  ) {}

  get takesText(): boolean {
    return this.unwritten === 0 && this.spare > -TEXT_ALLOWANCE;
  }

  /** How many bytes of picture may be sent now. */
  get room(): number {
    if (this.unwritten > 0 || this.spare <= 0) return 0;
    const bytesPerMs =
      this.roundTripMs === undefined ? Infinity : this.window / (this.roundTripMs + QUEUE_MS);
    return Math.ceil((Math.min(bytesPerMs, this.rateCap / 1000) * QUEUE_MS) / 2);
  }

  /** As one message. */
  send(...parts: (string | Buffer)[]): void {
    if (parts.every(({ length }) => length === 0)) return;
    const data = Buffer.concat(
      [...parts, STATUS_REQUEST].map((part) => (Buffer.isBuffer(part) ? part : Buffer.from(part))),
    );
    const bytes = data.length;
    const sentAt = performance.now();
    if (this.inFlight.push({ bytes, sentAt, load: this.load + bytes }) === 1) this.awaitAnswer();
    this.passedAt = Math.max(this.passedAt, sentAt) + (bytes * 1000) / this.rateCap;
    clearTimeout(this.capTimer);
    if (this.passedAt > sentAt) this.capTimer = setTimeout(this.onProgress, this.passedAt - sentAt).unref();
    this.unwritten++;
    this.output.write(data, (error) => {
      this.unwritten--;
      if (error) this.inFlight = [];
      this.progress();
    });
  }

  acknowledge(): void {
    const message = this.inFlight.shift();
    if (message) this.learnFrom(message);
    this.awaitAnswer();
    this.progress();
  }

  giveUpOnAnswers(): void {
    this.inFlight = [];
    this.lostCount = true;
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

  private get answers(): boolean {
    return this.roundTripMs !== undefined;
  }

  private get load(): number {
    return this.inFlight.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Bytes that the link could take before it is full; negative when it is overfull. */
  private get spare(): number {
    const underCap = ((performance.now() + QUEUE_MS / 2 - this.passedAt) * this.rateCap) / 1000;
    return Math.min(underCap, this.answers ? this.window - this.load : Infinity);
  }

  /** Moves the window towards the load that would have come back just in time. A small message says little. */
  private learnFrom({ bytes, sentAt, load }: Message): void {
    const took = Math.max(1, performance.now() - sentAt);
    this.roundTripMs ??= took;
    if (!this.lostCount) this.roundTripMs = Math.min(this.roundTripMs, took);
    const haste = (this.roundTripMs + QUEUE_MS) / took;
    const fitting = haste < 1 ? Math.min(load * haste, this.window) : Math.max(load * haste, this.window);
    const weight = Math.min(1 / 2, bytes / this.window);
    this.window = clamp(this.window + (fitting - this.window) * weight, MIN_WINDOW, MAX_WINDOW);
  }

  private awaitAnswer(): void {
    clearTimeout(this.answerTimer);
    if (this.inFlight.length === 0) return;
    this.answerTimer = setTimeout(() => this.giveUpOnAnswers(), ANSWER_TIMEOUT_MS).unref();
  }

  private progress(): void {
    if (this.unwritten === 0 && this.inFlight.length === 0) this.settled?.();
    this.onProgress();
  }
}
