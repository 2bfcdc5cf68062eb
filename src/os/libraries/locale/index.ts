/** locale.library, which many C programs open before `main`. It speaks English, so it loads no catalog. */
import { TICKS_A_SECOND } from '../../../formats/disks/dos-blocks.ts';
import { DosError } from '../../files/errors.ts';
import type { LibraryCall, LibraryCalls, Part, Registers, System } from '../../system.ts';
import { library, needless } from '../declare.ts';
import { setIoErr } from '../dos/context.ts';
import { dateAt, setDate } from '../dos/dates.ts';
import { formatText, pushText } from '../exec/format.ts';
import { EPOCH_MS } from '../utility/dates.ts';
import { formatDate, parseDate } from './dates.ts';
import { englishSource, STRINGS } from './english.ts';

const functions = `
  - CloseCatalog CloseLocale ConvToLower ConvToUpper FormatDate FormatString GetCatalogStr GetLocaleStr IsAlNum IsAlpha
  IsCntrl IsDigit IsGraph IsLower IsPrint IsPunct IsSpace IsUpper IsXDigit OpenCatalogA OpenLocale ParseDate -
  StrConvert StrnCmp`;

const TICK_MS = 1000 / TICKS_A_SECOND;
const Collation = { ascii: 0, letters: 1, lettersThenAccents: 2 };

const locales: Part = {
  source: englishSource(),
  calls: {
    ...needless('CloseCatalog', 'CloseLocale'),
    OpenLocale(system, { a0: name }) {
      if (name === 0) return system.address('english_locale');
      setIoErr(system, DosError.NotFound);
      return system.refuse(`the locale ${system.text(name)}, which needs --rom`);
    },
    OpenCatalogA(system) {
      setIoErr(system, 0);
      return 0;
    },
    GetCatalogStr: (_, { a1: builtIn }) => builtIn,
    GetLocaleStr: (system, { d0 }) =>
      d0 >= 1 && d0 <= STRINGS.length ? system.long(system.address('english_strings') + 4 * (d0 - 1)) : 0,
  },
};

const UPPER = 'A-Z\\xc0-\\xd6\\xd8-\\xde';
const LOWER = 'a-z\\xdf-\\xf6\\xf8-\\xff';
const CASE_BIT = 0x20;
/** Small letters of Latin-1 that have no capital. */
const ONLY_LOWER = [0xdf, 0xff];

function isOneOf(characters: string): (code: number) => boolean {
  const pattern = new RegExp(`[${characters}]`);
  return (code) => code <= 0xff && pattern.test(String.fromCharCode(code));
}

const isUpper = isOneOf(UPPER);
const isLower = isOneOf(LOWER);
const toLower = (code: number) => (isUpper(code) ? code + CASE_BIT : code);
const toUpper = (code: number) => (isLower(code) && !ONLY_LOWER.includes(code) ? code - CASE_BIT : code);

function asking(characters: string): LibraryCall {
  const isMember = isOneOf(characters);
  return (_, { d0 }) => Number(isMember(d0));
}

/** Strings compare as their keys do. */
function sortKey(text: string, collation: number): string {
  const plain = text.replace(/./gs, (character) => String.fromCharCode(toUpper(character.charCodeAt(0))));
  if (collation === Collation.ascii) return plain;
  const letters = plain.replace(/[\xc0-\xff]/g, (letter) => letter.normalize('NFD')[0]).replaceAll('y', 'Y');
  return collation === Collation.letters ? letters : `${letters}\x01${plain}`;
}

const characters: LibraryCalls = {
  ConvToLower: (_, { d0 }) => toLower(d0),
  ConvToUpper: (_, { d0 }) => toUpper(d0),
  IsAlNum: asking(`${UPPER}${LOWER}\\d`),
  IsAlpha: asking(UPPER + LOWER),
  IsCntrl: asking('\\0-\\x1f\\x7f-\\x9f'),
  IsDigit: asking('\\d'),
  IsGraph: asking('!-~\\xa1-\\xff'),
  IsLower: asking(LOWER),
  IsPrint: asking(' -~\\xa0-\\xff'),
  IsPunct: asking('!-/:-@[-`{-~\\xa1-\\xbf\\xd7\\xf7'),
  IsSpace: asking('\\s'),
  IsUpper: asking(UPPER),
  IsXDigit: asking('\\dA-Fa-f'),
  StrnCmp(system, { a1, a2, d0: length, d1: collation }) {
    const [first, second] = [a1, a2].map((text) => sortKey(system.text(text).slice(0, length), collation));
    return Number(first > second) - Number(first < second);
  },
  StrConvert(system, { a1, a2: buffer, d0: room, d1: collation }) {
    if (room === 0) return 0;
    const key = sortKey(system.text(a1), collation);
    system.setText(buffer, key, room);
    return Math.min(key.length, room - 1);
  },
};

const CONVERSION = /%(?:(\d{1,3})\$)?(-?\d*(?:\.\d*)?(l?)(.?))/gs;

/** As RawDoFmt, but a conversion may give the number of its value, and `%X` has small letters. */
function formatInAnyOrder(system: System, template: string, values: number): { text: string; end: number } {
  const sizes: number[] = [];
  let count = 0;
  const indexes = Array.from(template.matchAll(CONVERSION), ([, number, , long, type]) => {
    if (!/[bcdDsuUxX]/.test(type)) return 0;
    const index = Number(number) > 0 ? Number(number) - 1 : count++;
    sizes[index] = long || 'bs'.includes(type) ? 4 : 2;
    return index;
  });
  const places = [values];
  for (const size of Array.from(sizes, (each?: number) => each ?? 2))
    places.push(places[places.length - 1] + size);
  let turn = 0;
  const text = template.replace(CONVERSION, (_, _number, conversion: string) => {
    const field = formatText(system, `%${conversion}`, places[indexes[turn++]]).text;
    return conversion.endsWith('X') ? field.toLowerCase() : field;
  });
  return { text, end: places[places.length - 1] };
}

/** Leaves the text on the stack, from where the ROM hands it to the program's hook. */
const handingOver =
  (make: (system: System, registers: Registers) => { text: string; end: number }): LibraryCall =>
  (system, registers) => {
    const { text, end } = registers.a1 === 0 ? { text: '', end: registers.a2 } : make(system, registers);
    const returnAddress = system.pop();
    pushText(system, text);
    system.push(returnAddress);
    return end;
  };

const formatting: Part = {
  hooks: {
    format_string: {
      within: 'FormatString',
      call: handingOver((system, { a1, a2 }) => formatInAnyOrder(system, system.text(a1), a2)),
    },
    format_date: {
      within: 'FormatDate',
      call: handingOver((system, { a1, a2 }) => {
        const date = new Date(EPOCH_MS + dateAt(system, a2) * TICK_MS);
        return { text: Number.isNaN(date.getTime()) ? '' : formatDate(system.text(a1), date), end: 0 };
      }),
    },
    parse_date: {
      within: 'ParseDate',
      call(system, { a0: text, a1: stamp, a2: template }) {
        const date = parseDate(system.text(template), system.text(text));
        if (date && stamp) setDate(system, stamp, (date.getTime() - EPOCH_MS) / TICK_MS);
        return Number(date !== undefined);
      },
    },
  },
};

export const locale = library('locale', { functions }, locales, { calls: characters }, formatting);
