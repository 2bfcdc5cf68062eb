import type { Master } from '../../machine/probes.ts';
import type { LineSpan } from '../source/map.ts';
import type { WholeAccess } from './operands.ts';

type Reason = 'done' | 'breakpoint' | 'watchpoint' | 'exit' | 'crash' | 'limit' | 'interrupted';

/** Why running ended. */
export interface StopEvent {
  readonly reason: Reason;
  /** In a few words, such as `breakpoint 2` or `crashed: division by zero`. */
  readonly cause: string;
  /** What the program returned in d0, if the reason is `exit`. */
  readonly returned?: number;
  /** The source line, if it was a line that running was to end at. */
  readonly span?: LineSpan;
  /** Who hit a watchpoint or started a blit, what a watchpoint saw, and the exception that was entered. */
  readonly master?: Master;
  readonly access?: WholeAccess;
  readonly vector?: number;
}

export const DONE: StopEvent = { reason: 'done', cause: 'stopped' };
export const INTERRUPTED: StopEvent = { reason: 'interrupted', cause: 'paused' };
export const AT_START: StopEvent = { reason: 'done', cause: 'reached the start of the history' };

/** After it there is nothing left to run. */
export const isEnd = ({ reason }: StopEvent) => reason === 'exit' || reason === 'crash';

/** The machine stands where it was asked to, rather than at a breakpoint, an exit or a crash. */
export const isExpected = ({ reason }: StopEvent) => reason === 'done' || reason === 'interrupted';

/** One of the user's breakpoints or watchpoints made it. */
export const isBreak = ({ reason }: StopEvent) => reason === 'breakpoint' || reason === 'watchpoint';
