/** Dates as text and back, by the templates of FormatDate and ParseDate. */
import { abbreviated, MONTHS, WEEKDAYS } from '../utility/dates.ts';

const DAY_MS = 86_400_000;
/** A year of two digits is in the hundred years from this one. */
const FIRST_YEAR = 1978;

const SHORTHANDS: Partial<Record<string, string>> = {
  c: '%a %b %d %H:%M:%S %Y',
  C: '%a %b %e %T %Z %Y',
  D: '%m/%d/%y',
  h: '%b',
  r: '%I:%M:%S %p',
  R: '%H:%M',
  T: '%H:%M:%S',
  x: '%m/%d/%y',
  X: '%H:%M:%S',
};

const padded = (value: number, width = 2, fill = '0') => String(value).padStart(width, fill);

export function formatDate(template: string, date: Date): string {
  const year = date.getUTCFullYear();
  const weekday = date.getUTCDay();
  const hour = date.getUTCHours();
  const daysBefore = Math.floor((date.getTime() - Date.UTC(year, 0)) / DAY_MS);
  const week = (firstDay: number) =>
    padded(Math.floor((daysBefore + 7 - ((weekday + 7 - firstDay) % 7)) / 7));
  const fields: Partial<Record<string, string | number>> = {
    a: abbreviated(WEEKDAYS[weekday]),
    A: WEEKDAYS[weekday],
    b: abbreviated(MONTHS[date.getUTCMonth()]),
    B: MONTHS[date.getUTCMonth()],
    d: padded(date.getUTCDate()),
    e: padded(date.getUTCDate(), 2, ' '),
    H: padded(hour),
    I: padded(hour % 12 || 12),
    j: padded(daysBefore + 1, 3),
    m: padded(date.getUTCMonth() + 1),
    M: padded(date.getUTCMinutes()),
    n: '\n',
    p: hour < 12 ? 'AM' : 'PM',
    q: hour,
    Q: hour % 12 || 12,
    S: padded(date.getUTCSeconds()),
    t: '\t',
    U: week(0),
    w: weekday,
    W: week(1),
    y: padded(year % 100),
    Y: year,
    Z: '',
  };
  return template.replace(/%(.?)/gs, (_, code: string) =>
    SHORTHANDS[code] ? formatDate(SHORTHANDS[code], date) : String(fields[code] ?? code),
  );
}

const anyOf = (names: readonly string[]) => new RegExp(`^(${names.join('|')})`, 'i');
const NUMBER = /^ *(\d\d?)/;
const PATTERNS: Partial<Record<string, RegExp>> = {
  ...Object.fromEntries(Array.from('deHImMSy', (code) => [code, NUMBER])),
  a: anyOf(WEEKDAYS.map(abbreviated)),
  A: anyOf(WEEKDAYS),
  b: anyOf(MONTHS.map(abbreviated)),
  h: anyOf(MONTHS.map(abbreviated)),
  B: anyOf(MONTHS),
  p: /^([AP]M)/i,
  Y: /^(\d{4})/,
};

/** The text of each field, by its code. */
function scan(template: string, text: string): Partial<Record<string, string>> | undefined {
  const found: Record<string, string> = {};
  let rest = text;
  for (const [piece] of template.matchAll(/%.|./gs)) {
    const code = piece.slice(1);
    const match = PATTERNS[code]?.exec(rest);
    if (match) found[code] = match[1].toLowerCase();
    else if (PATTERNS[code] || !rest.startsWith(piece.slice(-1))) return undefined;
    rest = rest.slice(match?.[0].length ?? 1);
  }
  return rest === '' ? found : undefined;
}

export function parseDate(template: string, text: string): Date | undefined {
  const found = scan(template, text);
  if (!found) return undefined;
  const { b, B, d, e, h, H, I, m, M = 0, p, S = 0, y = FIRST_YEAR % 100, Y } = found;
  const monthName = b ?? h ?? B;
  const year = Y ? Number(Y) : FIRST_YEAR + ((Number(y) + 100 - (FIRST_YEAR % 100)) % 100);
  const month = monthName
    ? MONTHS.findIndex((name) => name.toLowerCase().startsWith(monthName))
    : Number(m ?? 1) - 1;
  const hour = I ? (Number(I) % 12) + (p === 'pm' ? 12 : 0) : Number(H ?? 0);
  const given = [month, Number(d ?? e ?? 1), hour, Number(M), Number(S)] as const;
  const date = new Date(Date.UTC(year, ...given));
  const isReal =
    formatDate('%m %d %H %M %S', date) ===
    given
      .with(0, month + 1)
      .map((each) => padded(each))
      .join(' ');
  return isReal && year >= FIRST_YEAR ? date : undefined;
}
