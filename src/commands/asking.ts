import { Abandoned, inquire, type Inquiry } from '../questions/inquiry.ts';
import type { Task } from '../target/running/task.ts';
import type { Target } from '../target/target.ts';
import type { Report } from './language/report.ts';

/** Asks a question about the past, and has `word` put its result into words. */
export function* asking<Result>(
  target: Target,
  ask: (inquiry: Inquiry) => Task<Result>,
  word: (result: Result) => Report,
): Task<Report> {
  try {
    return word(yield* inquire(target, ask));
  } catch (error) {
    if (!(error instanceof Abandoned)) throw error;
    return { data: { reason: 'interrupted' }, lines: [`stopped searching at frame ${error.frame}`] };
  }
}
