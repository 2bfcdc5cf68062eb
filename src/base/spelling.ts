import leven from 'leven';
import { quote } from './errors.ts';

const LETTERS_PER_SLIP = 3;
const MAX_SLIPS = 2;
const LONGEST_WORD = 100;

const lettersOf = (word: string) => [...word].sort().join('');

/** Two letters that have changed places are one slip, though they are two edits. */
function slipsBetween(typed: string, name: string): number {
  const edits = leven(typed, name, { maxDistance: MAX_SLIPS + 1 });
  return edits === 2 && typed.length === name.length && lettersOf(typed) === lettersOf(name) ? 1 : edits;
}

/** The end of a message about an unknown word: the nearest of the names, or nothing if none is near. */
export function didYouMean(word: string, names: Iterable<string>): string {
  if (word.length > LONGEST_WORD) return '';
  const typed = word.toLowerCase();
  let fewest = Math.min(MAX_SLIPS, Math.floor(typed.length / LETTERS_PER_SLIP)) + 1;
  let nearest: string | undefined;
  for (const name of names) {
    if (Math.abs(name.length - typed.length) >= fewest || name === word) continue;
    const slips = slipsBetween(typed, name.toLowerCase());
    if (slips < fewest) [fewest, nearest] = [slips, name];
  }
  return nearest ? `; did you mean ${quote(nearest, LONGEST_WORD)}?` : '';
}
