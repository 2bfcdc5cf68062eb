import { inquire, type Inquiry } from '../../questions/inquiry.ts';
import { Abandoned, type Task } from '../../target/running/task.ts';
import type { Target } from '../../target/target.ts';
import type { Report } from '../language/report.ts';

/** Has `word` put the result of a search into words, unless the user stops that. */
export function* wording<Result>(search: Task<Result>, word: (result: Result) => Report): Task<Report> {
  try {
    return word(yield* search);
  } catch (error) {
    if (!(error instanceof Abandoned)) throw error;
    return { data: { reason: 'interrupted' }, lines: [`stopped searching at frame ${error.frame}`] };
  }
}

/** Asks a question about the past, and has `word` put its result into words. */
export const asking = <Result>(
  target: Target,
  ask: (inquiry: Inquiry) => Task<Result>,
  word: (result: Result) => Report,
) => wording(inquire(target, ask), word);
