/* eslint-disable no-control-regex -- escape sequences are this file's subject */
// Which key a sequence stands for, in xterm, rxvt, PuTTY, the Linux console, tmux, GNU screen and kitty.
import { type Keystroke, keystrokeNamed, type Modifier } from './key-names.ts';
import { keyNumbered, numbered } from './kitty.ts';

export interface KeyReport extends Keystroke {
  readonly released?: boolean;
  /** The key in that place on an American keyboard, unshifted, if the sequence has the form of kitty's protocol. */
  readonly place?: string;
}

const ESC = '\x1b';

/** Gives each character in turn a name. */
const lettered = (prefix: string, characters: string, names: string) =>
  Object.fromEntries(names.split(' ').map((name, index) => [prefix + characters[index], name]));

const cursorAndFunctionKeys = lettered('', 'ABCDEFHPQRS', 'UP DOWN RIGHT LEFT kp5 END HOME F1 F2 F3 F4');

/** By the last character of `ESC [ …`. */
const csiKeys: Partial<Record<string, string>> = {
  ...cursorAndFunctionKeys,
  ...lettered('', 'abcd', 'SHIFT_UP SHIFT_DOWN SHIFT_RIGHT SHIFT_LEFT'),
  G: 'kp5',
  Z: 'SHIFT_TAB',
};

/** By the last character of `ESC O …`. */
const ss3Keys: Partial<Record<string, string>> = {
  ...cursorAndFunctionKeys,
  ...lettered('', 'abcd', 'CTRL_UP CTRL_DOWN CTRL_RIGHT CTRL_LEFT'),
  ...lettered('', 'IMXjklmno', 'TAB kpenter = kptimes kpplus , kpminus kpdot kpdivide'),
  ...lettered('', 'pqrstuvwxy', 'kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9'),
};

/** By the number in `ESC [ number ~`. A PC's keyboard sends the VT220's F13 to F20 with Shift. */
const tildeKeys = new Map([
  ...numbered(1, 'HOME INSERT DELETE END PAGE_UP PAGE_DOWN HOME END'),
  ...numbered(11, 'F1 F2 F3 F4 F5'),
  ...numbered(17, 'F6 F7 F8 F9 F10'),
  ...numbered(23, 'F11 F12 SHIFT_F3 SHIFT_F4'),
  ...numbered(28, 'SHIFT_F5 SHIFT_F6'),
  ...numbered(31, 'SHIFT_F7 SHIFT_F8 SHIFT_F9 SHIFT_F10'),
  [57427, 'kp5'],
]);

/** rxvt tells of modifiers by what it sends in place of the tilde. */
const tildeEndings: Partial<Record<string, Modifier[]>> = {
  '~': [],
  $: ['SHIFT'],
  '^': ['CTRL'],
  '@': ['CTRL', 'SHIFT'],
};

/** Whole sequences that follow no rule. */
const irregular: Partial<Record<string, string>> = {
  '\0': 'CTRL_ ',
  '\b': 'BACKSPACE',
  '\t': 'TAB',
  '\n': 'ENTER',
  '\r': 'ENTER',
  '\x7f': 'BACKSPACE',
  [ESC]: 'ESCAPE',
  ...lettered(`${ESC}[[`, 'ABCDE', 'F1 F2 F3 F4 F5'),
};

/** The sequences that mean another key in some terminal, by its TERM. An empty name is a key that is of no use here. */
const dialects: [term: RegExp, keys: Partial<Record<string, string>>][] = [
  [
    /^(screen\.)?linux/,
    {
      [`${ESC}\t`]: 'SHIFT_TAB',
      [`${ESC}[P`]: '',
      ...Object.fromEntries(
        [25, 26, 28, 29, 31, 32, 33, 34].map((code, index) => [`${ESC}[${code}~`, `SHIFT_F${index + 1}`]),
      ),
    },
  ],
  [/^putty-vt100/, lettered(`${ESC}O`, 'TUVWXYZ[l', 'F5 F6 F7 F8 F9 F10 F11 F12 kpplus')],
  [/^putty/, { [`${ESC}OP`]: '', ...lettered(`${ESC}O`, 'QRSl', 'kpdivide kptimes kpminus kpplus') }],
  [
    /^rxvt(?!-unicode)/,
    lettered(`${ESC}O`, 'ABCD', 'CTRL_SHIFT_UP CTRL_SHIFT_DOWN CTRL_SHIFT_RIGHT CTRL_SHIFT_LEFT'),
  ],
  // PuTTY's and rxvt's Shift-F6, but the Menu key in these.
  [/^(xterm-kitty|xterm-ghostty|foot)/, { [`${ESC}[29~`]: '' }],
];

/** By bit, from the lowest. Hyper and the two locks change nothing here, and Meta counts as Alt. */
const modifierBits = ['SHIFT', 'ALT', 'CTRL', 'SUPER', undefined, 'ALT'] as const;
const RELEASE_EVENT = 3;
/** xterm's `ESC [ 27 ; modifiers ; character ~`. */
const OTHER_KEY = 27;

function modifiersIn(parameter: number | undefined): Modifier[] {
  const bits = (parameter || 1) - 1;
  return modifierBits.flatMap((modifier, bit) => (modifier && bits & (1 << bit) ? modifier : []));
}

function adding<Stroke extends Keystroke>(more: readonly Modifier[], stroke: Stroke | undefined) {
  return stroke && { ...stroke, modifiers: [...new Set([...stroke.modifiers, ...more])] };
}

const named = (name: string | undefined) => (name ? keystrokeNamed(name) : undefined);

/** A key by its number, with the shifted and the American key that kitty may give too. */
function numberedKey([code, shifted, american]: number[], modifiers: Modifier[]): KeyReport | undefined {
  const key = keyNumbered(shifted || code);
  if (key === undefined) return undefined;
  return { key, modifiers, place: keyNumbered(american || code) };
}

function controlSequenceKey(parameters: string, final: string): KeyReport | undefined {
  const [codes, [modifierCode, event] = [], text] = parameters
    .split(';')
    .map((parameter) => parameter.split(':').map(Number));
  const modifiers = modifiersIn(modifierCode);
  const released = event === RELEASE_EVENT;
  if (final === 'u' || (final === '~' && codes[0] === OTHER_KEY && text)) {
    const report = numberedKey(final === 'u' ? codes : text, modifiers);
    return report && { ...report, released };
  }
  const ending = tildeEndings[final];
  // Any other number before a letter is an answer, such as the cursor's position.
  if (!ending && codes[0] > 1) return undefined;
  const name = ending ? tildeKeys.get(codes[0]) : csiKeys[final];
  const stroke = adding([...modifiers, ...(ending ?? [])], named(name));
  return stroke && { ...stroke, released, place: stroke.key };
}

/** Nothing for a sequence that is not known. `term` is the value of TERM. */
export function keyIn(sequence: string, term: string): KeyReport | undefined {
  const dialect = dialects.find(([name]) => name.test(term))?.[1];
  const listed = dialect?.[sequence] ?? irregular[sequence];
  if (listed !== undefined) return named(listed);

  const csi = /^\x1b\[([\d:;]*)([$@-~])$/.exec(sequence);
  if (csi) return controlSequenceKey(csi[1], csi[2]);
  const ss3 = /^\x1bO(?:1;)?(\d*)([@-~])$/.exec(sequence);
  if (ss3) return adding(modifiersIn(Number(ss3[1])), named(ss3Keys[ss3[2]]));
  if (/^\x1b(.$|\x1b)/su.test(sequence)) return adding(['ALT'], keyIn(sequence.slice(1), term));
  if (/^[\x01-\x1f]$/.test(sequence)) {
    const letter = String.fromCharCode('@'.charCodeAt(0) + sequence.charCodeAt(0));
    return { key: letter.toLowerCase(), modifiers: ['CTRL'] };
  }
  return /^[^\p{Cc}\ufffd]$/u.test(sequence) ? { key: sequence, modifiers: [] } : undefined;
}
