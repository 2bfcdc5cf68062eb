// kitty's keyboard protocol, by which a terminal tells when each key goes down and comes up.

/** Every key as an escape sequence, with its releases and its place on an American keyboard; and loss of focus. */
export const REPORT_RELEASES = '\x1b[>15u\x1b[?1004h';
export const STOP_REPORTING = '\x1b[?1004l\x1b[<u';
export const FOCUS_LOST = '\x1b[O';

/** The protocol numbers the keys that have no character within Unicode's private use area. */
const PRIVATE_USE = /\p{Co}/u;
const LAST_CODE_POINT = 0x10ffff;

/** A row of keys with consecutive numbers. */
export const numbered = (first: number, names: string) =>
  names.split(' ').map((name, index) => [first + index, name] as const);

/** Those left out, such as Num Lock, F13 and the media keys, are of no use to the Amiga or the debugger. */
const functionalKeys = new Map([
  ...numbered(8, 'BACKSPACE TAB'),
  [13, 'ENTER'],
  [27, 'ESCAPE'],
  [127, 'BACKSPACE'],
  [57358, 'capslock'],
  ...numbered(57399, 'kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9'),
  ...numbered(57409, 'kpdot kpdivide kptimes kpminus kpplus kpenter = kpdot'),
  // The keypad with Num Lock off, which an Amiga does not have.
  ...numbered(57417, 'kp4 kp6 kp8 kp2 kp9 kp3 kp7 kp1 kp0 kpdot kp5'),
  ...numbered(57441, 'lshift ctrl lalt lamiga'),
  // X11 calls an Alt key Meta while Shift is down.
  ...numbered(57446, 'lalt rshift ctrl ralt ramiga'),
  // Right Meta, and AltGr.
  ...numbered(57452, 'ralt ralt'),
]);

/** The key that the protocol gives this number: a name, or the character itself. */
export function keyNumbered(code: number): string | undefined {
  if (functionalKeys.has(code)) return functionalKeys.get(code);
  if (code < 0x20 || code > LAST_CODE_POINT) return undefined;
  const character = String.fromCodePoint(code);
  return PRIVATE_USE.test(character) ? undefined : character;
}
