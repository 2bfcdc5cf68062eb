/** The keys of an American Amiga 500, by the numbers that its keyboard sends. */
import { quote, UserError } from '../../base/errors.ts';

/** Keys that are down together, in the order of pressing. */
export type Chord = readonly number[];

const SHIFT = 0x60;

const characterRows: [first: number, plain: string, shifted: string][] = [
  [0x00, '`1234567890-=\\', '~!@#$%^&*()_+|'],
  [0x10, 'qwertyuiop[]', 'QWERTYUIOP{}'],
  [0x20, "asdfghjkl;'", 'ASDFGHJKL:"'],
  [0x31, 'zxcvbnm,./', 'ZXCVBNM<>?'],
  [0x40, ' \b\t', ''],
  [0x44, '\n\x1b', ''],
];

const namedRows: [first: number, names: string][] = [
  [0x0f, 'kp0'],
  [0x1d, 'kp1 kp2 kp3'],
  [0x2d, 'kp4 kp5 kp6'],
  [0x3c, 'kpdot kp7 kp8 kp9 space backspace tab kpenter return esc del'],
  [0x4a, 'kpminus'],
  [0x4c, 'up down right left f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 kpopen kpclose kpdivide kptimes kpplus help'],
  [0x60, 'lshift rshift capslock ctrl lalt ralt lamiga ramiga'],
];

const aliases = {
  enter: 0x44,
  escape: 0x45,
  delete: 0x46,
  shift: SHIFT,
  control: 0x63,
  alt: 0x64,
  amiga: 0x66,
};

const characters = new Map<string, Chord>(
  characterRows.flatMap(([first, plain, shifted]) => [
    ...[...plain].map((character, index): [string, Chord] => [character, [first + index]]),
    ...[...shifted].map((character, index): [string, Chord] => [character, [SHIFT, first + index]]),
  ]),
);

const named = new Map<string, number>(
  namedRows.flatMap(([first, names]) =>
    names.split(' ').map((name, index) => [name, first + index] as const),
  ),
);

export const keyNames = [...named.keys()];
for (const [alias, key] of Object.entries(aliases)) named.set(alias, key);

export const chordTyping = (character: string) => characters.get(character);

/** Such as `a`, `F1` or `ctrl+c`. */
export function chordNamed(names: string): Chord {
  return names.split(/(?<=.)\+(?=.)/).flatMap((name) => {
    const keys = named.get(name.toLowerCase()) ?? chordTyping(name.toLowerCase());
    if (keys === undefined) throw new UserError(`there is no key ${quote(name)}; "help key" lists them`);
    return keys;
  });
}
