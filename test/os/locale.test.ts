import { beforeEach, expect, test } from 'vitest';
import { caller, halves } from './screen-calls.ts';

const HOOKS = `
writer: dc.l 0,0,write
write:  move.l place,a0\n move.w a1,d0\n move.b d0,(a0)\n addq.l #1,place\n rts
reader: dc.l 0,0,read
read:   move.l place,a0\n moveq #0,d0\n move.b (a0),d0\n addq.l #1,place\n rts
place:  dc.l 0`;

let os, value, text, words, alloc, long, machine, locale;
beforeEach(() => {
  ({ os, value, text, words, alloc, long, machine } = caller(HOOKS));
  locale = os.OpenLocale(0);
});

const stringAt = (address) => Buffer.from(machine.peekBytes(address, 200)).toString('latin1').split('\0')[0];

function formatted(call, template, data) {
  const buffer = alloc(200);
  machine.poke(value('place'), 4, buffer);
  const end = call(locale, text(template), data, value('writer'));
  return [stringAt(buffer), end - data];
}

test('the locale has its fields where the includes say, and programs keep their own strings', () => {
  expect([4, 84, 96, 140, 160].map((field) => stringAt(long(locale + field)))).toEqual([
    'english.language',
    '%m/%d/%y %Q:%M %p',
    '.',
    '$',
    '-',
  ]);
  expect([1, 27, 50].map((number) => stringAt(os.GetLocaleStr(locale, number)))).toEqual([
    'Sunday',
    'Jan',
    'Future',
  ]);
  expect(os.GetLocaleStr(locale, 51)).toBe(0);
  expect(os.GetCatalogStr(os.OpenCatalogA(0, text('game.catalog'), 0), 3, 0x1234)).toBe(0x1234);
});

test('letters are those of Latin-1, and accents count as the collation says', () => {
  expect([0xe9, 0xdf, 0xf7].map((code) => os.ConvToUpper(locale, code))).toEqual([0xc9, 0xdf, 0xf7]);
  expect([0xe9, 0xd7, 0x141].map((code) => os.IsAlpha(locale, code))).toEqual([1, 0, 0]);
  const compare = (first, second) =>
    [0, 1, 2].map((type) => os.StrnCmp(locale, text(first), text(second), -1, type));
  expect(compare('père', 'PERE')).toEqual([1, 0, 1]);
  expect(compare('pèra', 'pere')).toEqual([1, -1, -1]);
});

test('FormatString takes its values in any order', () => {
  const values = words(2, ...halves(text('big')), ...halves(0xabc));
  expect(formatted(os.FormatString, '%3$04lX %2$-4s|%1$d%%', values)).toEqual(['0abc big |2%', 10]);
});

test('dates are written and read', () => {
  // 29 February 1992, 15:04:05
  const stamp = [5172, 904, 250];
  const [written] = formatted(os.FormatDate, '%c|%A %e %B|%r|%j %U %W', words(...stamp.flatMap(halves)));
  expect(written).toBe('Sat Feb 29 15:04:05 1992|Saturday 29 February|03:04:05 PM|060 08 08');
  const parse = (date) => {
    const result = alloc(12);
    machine.poke(value('place'), 4, text(date));
    const isDate = os.ParseDate(locale, result, text('%d-%b-%y %I:%M:%S%p'), value('reader'));
    return isDate && [0, 4, 8].map((field) => long(result + field));
  };
  expect(['29-feb-92 3:04:05pm', '29-Feb-93 3:04:05pm', '29 Feb'].map(parse)).toEqual([stamp, 0, 0]);
});
