/** The two sides of a client's tie to the controller. */
import type { Interpreter, InterpreterOptions } from '../commands/interpreter.ts';
import type { Execution, Finish } from '../commands/language/report.ts';
import type { MachineEvent } from './events.ts';
import type { Job } from './jobs.ts';

export interface Client extends InterpreterOptions {
  /** It must not wait for anything, since the machine waits for it. */
  hear(event: MachineEvent): void;
  /** `live` is for a loudspeaker, which has no use for the sound of a screen at full speed. */
  readonly wantsSound?: 'all' | 'live';
  /** While it has yet to read what was reported, its next command waits and other work goes on. */
  isBehind?(): boolean;
}

export interface Connection {
  /** Turns this client's text into work. */
  readonly interpreter: Interpreter;
  start(job: Job): void;
  /** The same, for a client that waits for the end. */
  perform(work: Execution, report: Job['report']): Promise<Finish>;
  /** The same with no pause and no pace, for a client that cannot wait. */
  performAtOnce(work: Execution, report: Job['report']): void;
  /** Changes the target in no time and with no command, and lets the other clients see that. */
  act<Result>(change: () => Result): Result;
  /** The client is behind no longer. */
  caughtUp(): void;
  /** Ends this client's work, as Ctrl-C does. */
  interrupt(): void;
  /** Its work is dropped, and that of others goes on. */
  close(): void;
}
