/** DateStamps, and their texts. */
import { dateOf, stampOf, TICKS_A_SECOND } from '../../../formats/disks/dos-blocks.ts';
import type { System } from '../../system.ts';
import { abbreviated, EPOCH_MS, MONTHS as MONTH_NAMES, WEEKDAYS } from '../utility/dates.ts';
import type { DosCall, DosPart } from './context.ts';

/** The fields of a DateTime that follow its stamp. */
const Field = { format: 12, flags: 13, day: 14, date: 18, time: 22 };
const DTF_SUBST = 1;
const DTF_FUTURE = 2;
const DAY_MS = 86_400_000;
const MONTHS = MONTH_NAMES.map(abbreviated);
const NEAR_DAYS = ['Yesterday', 'Today', 'Tomorrow'];
/** By `dat_Format`. A capital M is the month's name. */
const ORDERS = ['dMy', 'yMd', 'mdy', 'dmy'];

/** The machine was switched on at the first moment of 1978. */
export const now = ({ machine }: System) =>
  Math.floor((machine.cycle / machine.cyclesPerSecond) * TICKS_A_SECOND);

export const dateAt = (system: System, stamp: number) =>
  dateOf([0, 4, 8].map((field) => system.long(stamp + field)));

export function setDate(system: System, stamp: number, date: number): number {
  stampOf(date).forEach((value, index) => system.setLong(stamp + 4 * index, value));
  return stamp;
}

const twoDigits = (value: number) => String(value % 100).padStart(2, '0');
const orderOf = (system: System, dateTime: number) =>
  ORDERS.at(system.byte(dateTime + Field.format)) ?? ORDERS[0];

const dateToStr: DosCall = (system, { d1 }) => {
  const date = new Date(EPOCH_MS + (dateAt(system, d1) * 1000) / TICKS_A_SECOND);
  if (Number.isNaN(date.getTime())) return false;
  const parts: Record<string, string> = {
    d: twoDigits(date.getUTCDate()),
    m: twoDigits(date.getUTCMonth() + 1),
    M: MONTHS[date.getUTCMonth()],
    y: twoDigits(date.getUTCFullYear()),
  };
  const weekday = WEEKDAYS[date.getUTCDay()];
  const ahead = system.long(d1) - stampOf(now(system))[0];
  const inWords =
    ahead > 1 ? 'Future' : ahead >= -1 ? NEAR_DAYS[ahead + 1] : ahead >= -7 ? weekday : undefined;
  const inFigures = Array.from(orderOf(system, d1), (part) => parts[part]).join('-');
  for (const [field, text] of [
    [Field.day, weekday],
    [Field.date, (system.byte(d1 + Field.flags) & DTF_SUBST && inWords) || inFigures],
    [Field.time, date.toISOString().slice(-13, -5)],
  ] as const) {
    if (system.long(d1 + field)) system.setText(system.long(d1 + field), text);
  }
  return true;
};

function daysOf(system: System, dateTime: number, text: string): number {
  const indexIn = (names: string[], word: string) =>
    names.findIndex((name) => name.toLowerCase() === word.toLowerCase());
  const [today] = stampOf(now(system));
  if (indexIn(NEAR_DAYS, text) >= 0) return today + indexIn(NEAR_DAYS, text) - 1;
  if (indexIn(WEEKDAYS, text) >= 0) {
    const ahead = (indexIn(WEEKDAYS, text) + 7 - (today % 7)) % 7;
    return today + (system.byte(dateTime + Field.flags) & DTF_FUTURE ? ahead || 7 : ahead - 7);
  }
  const order = orderOf(system, dateTime).toLowerCase();
  const [day, month, year] = Array.from('dmy', (part) => text.split('-').at(order.indexOf(part)) ?? 'none');
  const monthIndex = indexIn(MONTHS, month) >= 0 ? indexIn(MONTHS, month) : Number(month) - 1;
  const fullYear = Number(year) + (Number(year) < 78 ? 2000 : Number(year) < 100 ? 1900 : 0);
  const time = Date.UTC(fullYear, monthIndex, Number(day));
  return new Date(time).getUTCMonth() === monthIndex ? (time - EPOCH_MS) / DAY_MS : NaN;
}

const strToDate: DosCall = (system, { d1 }) => {
  const [date, time] = [Field.date, Field.time].map((field) => system.long(d1 + field));
  if (date) {
    const days = daysOf(system, d1, system.text(date).trim());
    if (!(days >= 0)) return false;
    system.setLong(d1, days);
  }
  if (!time) return true;
  const clock = /^([01]?\d|2[0-3]):([0-5]?\d)(?::([0-5]?\d))?$/.exec(system.text(time).trim());
  if (!clock) return false;
  const [, hours, minutes, seconds = 0] = clock;
  system.setLongs(d1, [4, 60 * Number(hours) + Number(minutes)], [8, TICKS_A_SECOND * Number(seconds)]);
  return true;
};

export const dates: DosPart = {
  calls: {
    DateStamp: (system, { d1 }) => setDate(system, d1, now(system)),
    CompareDates: (system, { d1, d2 }) => Math.sign(dateAt(system, d2) - dateAt(system, d1)),
    DateToStr: dateToStr,
    StrToDate: strToDate,
  },
};
