/** Between seconds since 1978 began and a ClockData, which is seven words. */
import type { Part, System } from '../../system.ts';

export const EPOCH_MS = Date.UTC(1978, 0, 1);

export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
export const MONTHS =
  'January February March April May June July August September October November December'.split(' ');
export const abbreviated = (name: string) => name.slice(0, 3);

const wordsOf = (date: Date) => [
  date.getUTCSeconds(),
  date.getUTCMinutes(),
  date.getUTCHours(),
  date.getUTCDate(),
  date.getUTCMonth() + 1,
  date.getUTCFullYear(),
  date.getUTCDay(),
];

function read(system: System, clock: number): { seconds: number; isValid: boolean } {
  const words = Array.from({ length: 6 }, (_, index) => system.word(clock + 2 * index));
  const [second, minute, hour, day, month, year] = words;
  const time = Date.UTC(year, month - 1, day, hour, minute, second);
  const seconds = (time - EPOCH_MS) / 1000;
  const isReal = words.every((word, index) => word === wordsOf(new Date(time))[index]);
  return { seconds, isValid: isReal && seconds >= 0 && seconds < 2 ** 32 };
}

export const dates: Part = {
  calls: {
    Amiga2Date: (system, { d0, a0 }) =>
      wordsOf(new Date(EPOCH_MS + 1000 * d0)).forEach((word, index) => system.setWord(a0 + 2 * index, word)),
    Date2Amiga: (system, { a0 }) => read(system, a0).seconds,
    CheckDate(system, { a0 }) {
      const { seconds, isValid } = read(system, a0);
      return isValid ? seconds : 0;
    },
  },
};
