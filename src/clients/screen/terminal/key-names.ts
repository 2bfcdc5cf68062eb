/** How the screen names a key with its modifiers: `q`, `Q`, `F9`, `CTRL_C`, `ALT_SHIFT_D`, `CTRL_ALT_LEFT`. */

/** In the order in which a name has them. */
const modifierOrder = ['CTRL', 'ALT', 'SUPER', 'SHIFT'] as const;
export type Modifier = (typeof modifierOrder)[number];

export interface Keystroke {
  /** A character, a name such as `PAGE_UP`, or the Amiga's name for a modifier or a key of the keypad. */
  readonly key: string;
  readonly modifiers: readonly Modifier[];
}

export interface KeyChange extends Keystroke {
  /** A repeat counts as the key going down again. */
  readonly down: boolean;
}

const keypadMeanings: Partial<Record<string, string>> = {
  kpdot: '.',
  kpdivide: '/',
  kptimes: '*',
  kpminus: '-',
  kpplus: '+',
  kpenter: 'ENTER',
};

/** A letter in a chord is written as a capital, so there Shift has to be named. */
export function nameOf({ key, modifiers }: Keystroke): string {
  const isLetter = /^[a-z]$/i.test(key);
  if (modifiers.length === 0) return key;
  if (isLetter && modifiers.join() === 'SHIFT') return key.toUpperCase();
  const held = /^[A-Z]$/.test(key) ? [...modifiers, 'SHIFT'] : modifiers;
  const prefixes = modifierOrder.filter((modifier) => held.includes(modifier));
  return [...prefixes, isLetter ? key.toUpperCase() : key].join('_');
}

export function keystrokeNamed(name: string): Keystroke {
  const modifiers: Modifier[] = [];
  let key = name;
  for (const modifier of modifierOrder) {
    if (!key.startsWith(`${modifier}_`)) continue;
    modifiers.push(modifier);
    key = key.slice(modifier.length + 1);
  }
  return { key: modifiers.length > 0 && /^[A-Z]$/.test(key) ? key.toLowerCase() : key, modifiers };
}

/** For those to whom the keypad's keys are the same as the others. */
export const withoutKeypad = (name: string) => keypadMeanings[name] ?? name.replace(/^kp(?=\d$)/, '');
