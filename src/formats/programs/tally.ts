import { UserError } from '../../base/errors.ts';

const MAX_RECORDS = 500_000;

/** A record of a few bytes takes a hundred once it is read, so a file's size is no bound. Call the result for each. */
export function tally(kind: string): (more?: number) => void {
  let total = 0;
  return (more = 1) => {
    if ((total += more) > MAX_RECORDS)
      throw new UserError(`has over ${MAX_RECORDS.toLocaleString('en-US')} ${kind}`);
  };
}
