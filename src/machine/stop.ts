/** `run` returns at the first instruction boundary at or after any one of these. */
export interface RunLimit {
  readonly untilCycle?: number;
  readonly untilFrame?: number;
  /** Entering an interrupt counts as one. A CPU in STOP waits for its interrupt or another limit. */
  readonly instructions?: number;
}

/** Why the core's `run` returned. */
export enum Stop {
  None,
  Limit,
  Breakpoint,
  Watch,
  Halted,
}

/** `halted` is a double bus fault: only a reset helps. */
export type StopCause = 'limit' | 'breakpoint' | 'watch' | 'halted';

export const stopCauses = {
  [Stop.None]: 'limit',
  [Stop.Limit]: 'limit',
  [Stop.Breakpoint]: 'breakpoint',
  [Stop.Watch]: 'watch',
  [Stop.Halted]: 'halted',
} as const;
