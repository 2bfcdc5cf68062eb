/** Gives work its turns in the event loop, no faster than the emulated time that it takes. */

/** Longer than this without a look at the keyboard, or at a signal, would be felt. */
const BUSY_MS = 15;
/** Time lost beyond this is not made up for. */
const MAX_LAG_MS = 100;
/** Timers are no finer. */
const SLACK_MS = 1;
/** So often work that must wait is asked again. */
const WAIT_MS = 10;

export interface PacedWork {
  isLeft(): boolean;
  /** The next piece is one that waits for its time. */
  keepsPace(): boolean;
  /** Work goes at full speed, and leaves no time to be made up for. */
  isRacing(): boolean;
  /** The last piece ended a command, which may have been the last. */
  mayBeOver(): boolean;
  /** Returns the milliseconds that the piece which it has done should take. */
  advance(): number;
  mustWait(): boolean;
  turnEnded(): void;
}

export class Pace {
  /** When the time for the next piece will have come, on the host's clock. */
  private due = 0;
  private isInTurn = false;
  private isAtRest = true;
  private cancelTurn?: () => void;

  constructor(private readonly work: PacedWork) {}

  /** Takes a turn now, unless one is under way, and then more for as long as there is work. */
  wake(): void {
    if (this.isAtRest) this.due = performance.now();
    this.takeTurn();
  }

  /** Work that `action` starts waits until that has returned. */
  between<Result>(action: () => Result): Result {
    const { isInTurn } = this;
    this.isInTurn = true;
    try {
      return action();
    } finally {
      this.isInTurn = isInTurn;
    }
  }

  /** A command that comes in is carried out at once, and does not hurry the program that is running. */
  private get delay(): number {
    return this.work.keepsPace() ? this.due - performance.now() : 0;
  }

  private takeTurn(): void {
    if (this.isInTurn) return;
    const { work } = this;
    if (work.isLeft() && work.mustWait()) {
      this.cancelTurn?.();
      return this.scheduleTurn(WAIT_MS);
    }
    const began = performance.now();
    const mayGoOn = () => this.delay <= SLACK_MS && performance.now() < began + BUSY_MS;
    this.due = Math.max(this.due, began - MAX_LAG_MS);
    this.between(() => {
      while (work.isLeft() && mayGoOn()) this.advance();
      // Work whose last answer has been given must not seem to run on until the next turn.
      if (work.mayBeOver()) this.advance();
      work.turnEnded();
    });
    this.cancelTurn?.();
    this.isAtRest = !work.isLeft();
    if (!this.isAtRest) this.scheduleTurn(this.delay);
  }

  private advance(): void {
    if (this.work.isRacing()) this.due = performance.now();
    const milliseconds = this.work.advance();
    this.due += milliseconds;
  }

  private scheduleTurn(delay: number): void {
    if (delay > SLACK_MS) {
      const timer = setTimeout(() => this.takeTurn(), delay);
      this.cancelTurn = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(() => this.takeTurn());
      this.cancelTurn = () => clearImmediate(immediate);
    }
  }
}
