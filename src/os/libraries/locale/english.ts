/** The one locale that there is: its structure and its strings, as lines for the ROM. */
import { abbreviated, MONTHS, WEEKDAYS } from '../utility/dates.ts';

/** For GetLocaleStr, from number 1 up. */
export const STRINGS = [
  ...WEEKDAYS,
  ...WEEKDAYS.map(abbreviated),
  ...MONTHS,
  ...MONTHS.map(abbreviated),
  ...['Yes', 'No', 'AM', 'PM', '-', '-', '"', '"', 'Yesterday', 'Today', 'Tomorrow', 'Future'],
];

const NO_GROUPING = '\xff';

/** A text stands for its address, and a number is a long word. Fields of one byte come in fours. */
const FIELDS = {
  loc_LocaleName: ['united_states.country'],
  loc_LanguageName: ['english.language'],
  loc_PrefLanguages: ['english', ...Array<number>(9).fill(0)],
  loc_Flags: [0],
  loc_CodeSet: [0],
  loc_CountryCode: [Buffer.from('USA\0').readUInt32BE()],
  loc_TelephoneCode: [1],
  loc_GMTOffset: [0],
  loc_MeasuringSystem: [0x01000000],
  loc_DateTimeFormat: ['%A %B %e %Y %Q:%M %p', '%A %B %e %Y', '%Q:%M:%S %p'],
  loc_ShortDateTimeFormat: ['%m/%d/%y %Q:%M %p', '%m/%d/%y', '%Q:%M %p'],
  loc_DecimalPoint: ['.', '', '', NO_GROUPING, NO_GROUPING],
  loc_MonDecimalPoint: ['.', '', '', NO_GROUPING, NO_GROUPING],
  loc_MonFracDigits: [0x02020000],
  loc_MonCS: ['$', '\xa2', 'USD '],
  loc_MonPositiveSign: ['', 0x00010000],
  loc_MonNegativeSign: ['-', 0x00010000],
};

function table(label: string, items: readonly (string | number)[]): string {
  const longs = items.map((item, index) => (typeof item === 'number' ? item : `.text${index}`));
  const texts = items.flatMap((item, index) =>
    typeof item === 'number' ? [] : `.text${index}: dc.b ${Buffer.from(`${item}\0`, 'latin1').join()}`,
  );
  return [`${label}: dc.l ${longs.join()}`, ...texts, '  even'].join('\n');
}

export const englishSource = () =>
  `${table('english_locale', Object.values(FIELDS).flat())}\n${table('english_strings', STRINGS)}`;
