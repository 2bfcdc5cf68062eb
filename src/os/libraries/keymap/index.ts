/** keymap.library: from keys to characters and back, by any KeyMap structure. */
import { Offset } from '../../structures.ts';
import type { LibraryCall, System } from '../../system.ts';
import { library } from '../declare.ts';
import { EventClass, FIRST_QUALIFIER_KEY, Qualifier } from '../input/events.ts';
import { americanKeymap, KEYS_IN_HALF, KeyType } from './american.ts';

/** The tables of each half of a keymap. */
const Table = { types: 0, entries: 4, capsable: 8, repeatable: 12, bytes: 16 };
export const KEYMAP_BYTES = 2 * Table.bytes;
const MODIFIERS = [KeyType.shift, KeyType.alt, KeyType.control];
const VANILLA = KeyType.shift | KeyType.alt | KeyType.control;
/** In a dead key's descriptor: a dead key before it changes it, or it is dead itself. */
const Dead = { modified: 1, dead: 8, index: 0x0f };
const OVERFLOW = -1;

export const defaultKeymap = (system: System) => system.long(system.address('defaultKeymap'));

/** A key's type and entry, and which of the entry's choices the qualifier picks. */
function lookUp(system: System, keymap: number, key: number, qualifier: number) {
  const half = keymap + (key < KEYS_IN_HALF ? 0 : Table.bytes);
  const index = key % KEYS_IN_HALF;
  const table = (offset: number) => system.long(half + offset);
  const isIn = (offset: number) => (system.byte(table(offset) + (index >> 3)) >> (index & 7)) & 1;
  const isDropped = qualifier & Qualifier.repeat && !isIn(Table.repeatable);
  const type = isDropped ? KeyType.none : system.byte(table(Table.types) + index);
  const isShifted = qualifier & Qualifier.shift || (qualifier & Qualifier.capsLock && isIn(Table.capsable));
  const held = [isShifted, qualifier & Qualifier.alt, qualifier & Qualifier.control];
  const choice = held
    .filter((_, n) => type & MODIFIERS[n])
    .reduce((sum, isHeld, n) => sum + (isHeld ? 1 << n : 0), 0);
  return { type, choice, entry: system.long(table(Table.entries) + 4 * index) };
}

/** Which accent the key before has asked for, or 0. `earlier` is its code and qualifier. */
function accentOf(system: System, keymap: number, earlier: number): number {
  const { type, choice, entry } = lookUp(
    system,
    keymap,
    (earlier >> 8) % FIRST_QUALIFIER_KEY,
    earlier & 0xff,
  );
  const isDead = type & KeyType.dead && system.byte(entry + 2 * choice) === Dead.dead;
  return isDead ? system.byte(entry + 2 * choice + 1) & Dead.index : 0;
}

function charactersOf(system: System, keymap: number, key: number, qualifier: number, earlier = 0): number[] {
  if (key >= FIRST_QUALIFIER_KEY) return [];
  const { type, choice, entry } = lookUp(system, keymap, key, qualifier);
  if (type & KeyType.none) return [];
  if (type & (KeyType.string | KeyType.dead)) {
    const [first, second] = system.bytes(entry + 2 * choice, 2);
    if (type & KeyType.string) return [...system.bytes(entry + second, first)];
    if (first === Dead.modified) return [system.byte(entry + second + accentOf(system, keymap, earlier))];
    return first === Dead.dead ? [] : [second];
  }
  const character = (entry >>> (8 * (choice % 4))) & 0xff;
  const isControlled = (type & VANILLA) === VANILLA && qualifier & Qualifier.control && character & 0x40;
  if (isControlled) return [character & 0x9f];
  return character === 0 ? [] : [character];
}

/** What an input event types. */
export function typedBy(system: System, event: number, keymap = 0): number[] {
  if (system.byte(event + Offset.ie_Class) !== EventClass.rawKey) return [];
  const word = (offset: number) => system.word(event + offset);
  const map = keymap || defaultKeymap(system);
  return charactersOf(system, map, word(Offset.ie_Code), word(Offset.ie_Qualifier), word(Offset.ie_X));
}

/** It is also console.device's RawKeyConvert. */
export const mapRawKey: LibraryCall = (system, { a0: event, a1: buffer, d1: room, a2: keymap }) => {
  const characters = typedBy(system, event, keymap);
  system.setBytes(buffer, Uint8Array.from(characters.slice(0, room & 0xffff)));
  return characters.length > (room & 0xffff) ? OVERFLOW : characters.length;
};

/** The left ones of Shift, Alt and Control, fewest first. */
const SIMPLEST_QUALIFIERS = [0x00, 0x01, 0x10, 0x08, 0x11, 0x09, 0x18, 0x19];

const mapAnsi: LibraryCall = (system, { a0: text, d0: count, a1: buffer, d1: room, a2: keymap }) => {
  const strokes = new Map<number, number[]>();
  for (const qualifier of SIMPLEST_QUALIFIERS) {
    for (let key = 0; key < FIRST_QUALIFIER_KEY; key++) {
      const typed = charactersOf(system, keymap || defaultKeymap(system), key, qualifier);
      if (typed.length === 1 && !strokes.has(typed[0])) strokes.set(typed[0], [key, qualifier]);
    }
  }
  const pairs = [...system.bytes(text, count)].flatMap((character) => strokes.get(character) ?? []);
  if (pairs.length < 2 * count) return 0;
  if (count > room) return OVERFLOW;
  system.setBytes(buffer, Uint8Array.from(pairs));
  return count;
};

export const keymap = library(
  'keymap',
  { functions: 'SetKeyMapDefault AskKeyMapDefault MapRawKey MapANSI' },
  {
    source: americanKeymap,
    places: { defaultKeymap: 4 },
    setUp: (system) => system.setLong(system.address('defaultKeymap'), system.address('american_keymap')),
    calls: {
      SetKeyMapDefault: (system, { a0 }) => system.setLong(system.address('defaultKeymap'), a0),
      AskKeyMapDefault: defaultKeymap,
      MapRawKey: mapRawKey,
      MapANSI: mapAnsi,
    },
  },
);
