/** What the commands share that run for a while and then list routines. */
import { hex } from '../../cpu/numbers.ts';
import type { Report, Task } from '../language/command.ts';
import { ArgumentReader, integer, required } from '../language/parameters.ts';
import { running } from '../running/report.ts';
import { frames } from '../running/stepping.ts';
import type { Session } from '../session.ts';

export const SHOWN = 25;

/** One word, so that a path after it is no division. */
export const frameCount = required('N', (input, session) =>
  integer('N', 1, 100_000).read(new ArgumentReader(input.word()), session),
);

export const nameOf = ({ names }: Session, address: number) => names.labelAt(address)?.name ?? hex(address);
export const andMore = ({ length }: readonly unknown[]) =>
  length > SHOWN ? `; the first ${SHOWN} follow` : '';

/** A breakpoint ends it early, and what was measured up to there still counts. */
export function* measuring(session: Session, count: number, end: () => void): Task<Report> {
  try {
    return yield* running(session, frames(session, count));
  } finally {
    end();
  }
}
