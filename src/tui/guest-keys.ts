/** A terminal's keys as the Amiga's. */
import { chordNamed, chordTyping, type Chord } from '../debugger/key-names.ts';

const standIns: Partial<Record<string, string>> = { INSERT: 'help', HOME: 'lamiga', END: 'ramiga' };
const SAME_NAME =
  /^((CTRL|SHIFT|ALT)_)*([A-Z]|F([1-9]|10)|UP|DOWN|LEFT|RIGHT|TAB|ENTER|ESCAPE|BACKSPACE|DELETE)$/;

/** By the names that `InputDecoder` gives. */
export function guestChord(key: string): Chord | undefined {
  const name = standIns[key] ?? (SAME_NAME.test(key) ? key.replaceAll('_', '+') : undefined);
  return chordTyping(key) ?? (name ? chordNamed(name) : undefined);
}

/** A terminal tells of no releases, so a repeat of one of these is taken to mean that it is still down. */
export const isHeldByRepeating = (key: string) => ['UP', 'DOWN', 'LEFT', 'RIGHT'].includes(key);
