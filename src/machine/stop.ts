/** Why the core's `run` returned. */
export enum Stop {
  None,
  Limit,
  Breakpoint,
  Watch,
  Halted,
}
