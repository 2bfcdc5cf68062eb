/* eslint-disable no-control-regex -- escape sequences are this file's subject */
// kitty's keyboard protocol, by which a terminal tells when each key goes down and comes up.

/** Every key as an escape sequence, with its releases and its place on an American keyboard; and loss of focus. */
export const REPORT_RELEASES = '\x1b[>15u\x1b[?1004h';
export const STOP_REPORTING = '\x1b[?1004l\x1b[<u';
export const FOCUS_LOST = '\x1b[O';

export interface KeyChange {
  /** An unshifted character, or a name as in `InputListener.key`, or the Amiga's for a modifier or the keypad. */
  readonly key: string;
  readonly down: boolean;
  readonly withControl: boolean;
}

const report = /^\x1b\[(\d*)(?::\d*(?::(\d+))?)?(?:;(\d*)(?::(\d))?)?([A-DFHPQS~u])$/;
const CONTROL = 4;
const RELEASE = '3';

const numbered = (first: number, suffix: string, names: string) =>
  names.split(' ').map((name, index) => [`${first + index}${suffix}`, name] as const);

const names = new Map<string, string>([
  ...Object.entries({
    A: 'UP',
    B: 'DOWN',
    C: 'RIGHT',
    D: 'LEFT',
    H: 'HOME',
    F: 'END',
    P: 'F1',
    Q: 'F2',
    S: 'F4',
  }),
  ...Object.entries({
    '9u': 'TAB',
    '13u': 'ENTER',
    '27u': 'ESCAPE',
    '127u': 'BACKSPACE',
    '57358u': 'capslock',
  }),
  ...numbered(2, '~', 'INSERT DELETE'),
  ...numbered(7, '~', 'HOME END'),
  ...numbered(11, '~', 'F1 F2 F3 F4 F5'),
  ...numbered(17, '~', 'F6 F7 F8 F9 F10'),
  ...numbered(
    57399,
    'u',
    'kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kpdot kpdivide kptimes kpminus kpplus kpenter',
  ),
  ...numbered(57441, 'u', 'lshift ctrl lalt lamiga'),
  ...numbered(57447, 'u', 'rshift ctrl ralt ramiga'),
]);

/** A repeat counts as the key going down again. */
export function keyChange(sequence: string): KeyChange | undefined {
  const [, code, american = code, modifiers, event, final] = report.exec(sequence) ?? [];
  const isCharacter = final === 'u' && Number(american) >= 32 && Number(american) < 127;
  const key = isCharacter
    ? String.fromCharCode(Number(american))
    : (names.get(code + final) ?? names.get(final));
  return key
    ? { key, down: event !== RELEASE, withControl: ((Number(modifiers || 1) - 1) & CONTROL) !== 0 }
    : undefined;
}
