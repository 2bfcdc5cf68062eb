/** The end of a session, which is the same whatever causes it. */

/** `finished` is a `quit` or the end of a script, `SIGPIPE` a reader that has left, and an error a bug. */
export type Cause = 'finished' | 'mistake' | NodeJS.Signals | Error;

/** Saves something that would otherwise go with the session, and returns what there is to say about it. */
export type Keeper = (cause: Cause) => readonly string[];

export interface Ending {
  readonly cause: Cause;
  readonly notes: readonly string[];
  /** Why keepers failed. */
  readonly failures: readonly string[];
}

/** There is no later chance, so one that fails does not hold up the others. */
export function keepAll(keepers: readonly Keeper[], cause: Cause): Ending {
  const notes = [];
  const failures = [];
  for (const keep of keepers) {
    try {
      notes.push(...keep(cause));
    } catch (error) {
      failures.push((error as Error).message);
    }
  }
  return { cause, notes, failures };
}
