/** The keymap of an American keyboard, as the tables of a KeyMap structure in the ROM. */

/** A key's type: the qualifiers that it heeds, and what its entry is. */
export const KeyType = { shift: 1, alt: 2, control: 4, downUp: 8, dead: 0x20, string: 0x40, none: 0x80 };
export const KEYS_IN_HALF = 0x40;

const CSI = '\x9b';
const ALT_BIT = 0x80;
const MAPPED_KEYS = 0x78;

const typewriter: [first: number, plain: string, shifted: string][] = [
  [0x00, '`1234567890-=\\', '~!@#$%^&*()_+|'],
  [0x10, 'qwertyuiop[]', 'QWERTYUIOP{}'],
  [0x20, "asdfghjkl;'", 'ASDFGHJKL:"'],
  [0x30, '<zxcvbnm,./', '>ZXCVBNM<>?'],
];

// prettier-ignore
const unshifted: [first: number, characters: string][] = [
  [0x0f, '0'], [0x1d, '123'], [0x2d, '456'], [0x3c, '.789 \b'], [0x43, '\r\r\x1b\x7f'], [0x4a, '-'], [0x5a, '()/*+'],
];

/** Plain and shifted. */
const sequences = new Map<number, string[]>([
  [0x42, ['\t', `${CSI}Z`]],
  [0x4c, [`${CSI}A`, `${CSI}T`]],
  [0x4d, [`${CSI}B`, `${CSI}S`]],
  [0x4e, [`${CSI}C`, `${CSI} @`]],
  [0x4f, [`${CSI}D`, `${CSI} A`]],
  ...Array.from({ length: 10 }, (_, n): [number, string[]] => [0x50 + n, [`${CSI}${n}~`, `${CSI}1${n}~`]]),
  [0x5f, [`${CSI}?~`, `${CSI}?~`]],
]);

/** Return, Escape and Help. */
const UNREPEATED = [0x43, 0x44, 0x45, 0x5f];

function entryOf(key: number): { type: number; entry: string | number; isLetter?: boolean } {
  if (sequences.has(key)) return { type: KeyType.string | KeyType.shift, entry: `key_sequences_${key}` };
  for (const [first, plain, shifted] of typewriter) {
    if (key < first || key >= first + plain.length) continue;
    const pair = (shifted.charCodeAt(key - first) << 8) | plain.charCodeAt(key - first);
    const withAlt = pair | (ALT_BIT << 8) | ALT_BIT;
    const type = KeyType.shift | KeyType.alt | KeyType.control;
    return { type, entry: withAlt * 0x10000 + pair, isLetter: /[a-z]/.test(plain[key - first]) };
  }
  const row = unshifted.find(([first, characters]) => key >= first && key < first + characters.length);
  return row ? { type: 0, entry: row[1].charCodeAt(key - row[0]) } : { type: KeyType.none, entry: 0 };
}

/** `qualifiers` are bits of KeyType. It is 0 for a key that gives no single character. */
export function characterOf(key: number, qualifiers: number): number {
  const { type, entry } = entryOf(key);
  return typeof entry === 'number' ? (entry >>> (8 * (qualifiers & type))) & 0xff : 0;
}

/** A length and an offset for each, and then their characters. */
function sequenceSource([key, [plain, shifted]]: [number, string[]]): string {
  const characters = Buffer.from(plain + shifted, 'latin1');
  return `key_sequences_${key}: dc.b ${[plain.length, 4, shifted.length, 4 + plain.length, ...characters].join()}`;
}

const keys = Array.from({ length: MAPPED_KEYS }, (_, key) => entryOf(key));

const bitsOf = (isSet: (key: number) => boolean | undefined) =>
  Array.from({ length: MAPPED_KEYS / 8 }, (_, byte) =>
    [0, 1, 2, 3, 4, 5, 6, 7].reduce((bits, bit) => (isSet(8 * byte + bit) ? bits | (1 << bit) : bits), 0),
  ).join();

export const americanKeymap = `
american_keymap:
  dc.l key_types,key_entries,keys_capsable,keys_repeatable
  dc.l key_types+${KEYS_IN_HALF},key_entries+${4 * KEYS_IN_HALF}
  dc.l keys_capsable+${KEYS_IN_HALF / 8},keys_repeatable+${KEYS_IN_HALF / 8}
key_entries: dc.l ${keys.map(({ entry }) => entry).join()}
key_types: dc.b ${keys.map(({ type }) => type).join()}
keys_capsable: dc.b ${bitsOf((key) => keys[key].isLetter)}
keys_repeatable: dc.b ${bitsOf((key) => keys[key].type !== KeyType.none && !UNREPEATED.includes(key))}
${[...sequences].map(sequenceSource).join('\n')}`;
