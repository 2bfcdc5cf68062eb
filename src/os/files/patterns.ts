/** AmigaDOS's wildcards: `?`, `#`, `(a|b)`, `[a-z]`, `~`, `%`, and `'` before a character that is to be plain. */
import { DosError, fail } from './errors.ts';

/** Gives the places in `text` at which a match can end, if it begins at one of `starts`. */
type Matcher = (text: string, starts: ReadonlySet<number>) => ReadonlySet<number>;

const LONGEST = 1024;

export const isWild = (pattern: string) => /[?#(|)[\]~%]/.test(pattern.replace(/'[?#(|)[\]~%'*]/g, ''));

const one =
  (fits: (character: string) => boolean): Matcher =>
  (text, starts) =>
    new Set([...starts].filter((at) => at < text.length && fits(text[at])).map((at) => at + 1));

function repeated(item: Matcher): Matcher {
  return (text, starts) => {
    const ends = new Set(starts);
    for (let fresh = [...starts]; fresh.length > 0;) {
      fresh = [...item(text, new Set(fresh))].filter((end) => !ends.has(end));
      for (const end of fresh) ends.add(end);
    }
    return ends;
  };
}

function negated(item: Matcher): Matcher {
  return (text, starts) => {
    const ends = new Set<number>();
    for (const start of starts) {
      const matched = item(text, new Set([start]));
      for (let end = start; end <= text.length; end++) if (!matched.has(end)) ends.add(end);
    }
    return ends;
  };
}

function inClass(members: string): Matcher {
  const isNegated = members.startsWith('~');
  const ranges = [...members.slice(Number(isNegated)).matchAll(/'?(.)(?:-'?(.))?/gs)];
  return one(
    (character) => isNegated !== ranges.some(([, low, high = low]) => character >= low && character <= high),
  );
}

/** `step` hears of the work, which a pattern can make as large as it likes. */
export function compilePattern(pattern: string, step: () => void): (text: string) => boolean {
  if (pattern.length > LONGEST) fail(DosError.LineTooLong);
  const tokens: string[] = pattern.match(/'[?#(|)[\]~%'*]|\[(?:'.|[^\]'])*\]|./gs) ?? [];

  function item(): Matcher {
    const token = tokens.shift();
    if (token === undefined || ['|', ')', '['].includes(token)) return fail(DosError.BadTemplate);
    if (token === '#') return repeated(counted(item()));
    if (token === '~') return negated(counted(item()));
    if (token === '?') return one(() => true);
    if (token === '%') return (_, starts) => starts;
    if (token.startsWith('[')) return inClass(token.slice(1, -1));
    if (token !== '(') return one((character) => character === token.at(-1));
    const inner = choice();
    return tokens.shift() === ')' ? inner : fail(DosError.BadTemplate);
  }

  const counted =
    (matcher: Matcher): Matcher =>
    (text, starts) => {
      starts.forEach(step);
      return starts.size > 0 ? matcher(text, starts) : starts;
    };

  function sequence(): Matcher {
    const items: Matcher[] = [];
    while (tokens.length > 0 && !['|', ')'].includes(tokens[0])) items.push(counted(item()));
    return (text, starts) => items.reduce((ends, next) => next(text, ends), starts);
  }

  function choice(): Matcher {
    const options = [sequence()];
    while (tokens[0] === '|' && tokens.shift()) options.push(sequence());
    return (text, starts) => new Set(options.flatMap((option) => [...option(text, starts)]));
  }

  const whole = choice();
  if (tokens.length > 0) fail(DosError.BadTemplate);
  return (text) => whole(text, new Set([0])).has(text.length);
}
