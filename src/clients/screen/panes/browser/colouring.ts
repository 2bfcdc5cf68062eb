/** The code browser's lines, in colour. */
import { hex } from '../../../../base/numbers.ts';
import type { ArrowCell } from '../../../../questions/browser/arrows.ts';
import { hitsText, remarksIn, wordsText, type Entry } from '../../../../questions/browser/lines.ts';
import { describeRoutine, type BrowserRow } from '../../../../questions/browser/rows.ts';
import { span, type Line } from '../../text.ts';
import type { Style } from '../../theme.ts';

const FLOW = /^(b(?!tst|set|clr|chg)|db|j|rt|trap|stop|illegal)/;
const TOKEN = /"[^"]*"|#?-?[$\d]\w*(?:\.w)?|[a-z_.@][\w.@$?]*|[^]/gi;
const REGISTER = /^([ad][0-7]|sp|pc|sr|ccr|usp)(\.[wl])?$/;
/** Runs a frame, on average. */
const HOT = 50;

export interface Columns {
  readonly hasWords: boolean;
  /** How many frames the counts are from. With none, they have no column. */
  readonly frames: number;
  /** The branch whose arrow stands out. */
  readonly selected: number;
}

function styleOf(token: string): Style {
  if (token.startsWith('"')) return 'remark';
  if (/^#?-?[$\d]/.test(token)) return 'number';
  return /^[a-z_.@]/i.test(token) && !REGISTER.test(token) ? 'name' : 'plain';
}

/** Once there are counts, what has not run is faint. */
function instruction({ kind, mnemonic, operands, isPc, hits }: BrowserRow, { frames }: Columns): Line {
  const start = `${mnemonic.padEnd(7)} `;
  if (kind === 'code' && frames > 0 && !hits && !isPc) return [span((start + operands).trimEnd(), 'faint')];
  const style = isPc ? 'strong' : kind === 'data' ? 'faint' : FLOW.test(mnemonic) ? 'flow' : 'plain';
  return [
    span(operands ? start : mnemonic, style),
    ...(operands.match(TOKEN) ?? []).map((token) => span(token, styleOf(token))),
  ];
}

function remarks(entry: Entry): Line {
  const { hint, warning, comment, values } = remarksIn(entry);
  const parts = [
    span(warning, 'error'),
    span(hint ?? '', 'name'),
    span(comment ?? '', 'remark'),
    span(values, entry.row.isPc ? 'current' : 'faint'),
  ];
  return parts
    .filter(({ text }) => text)
    .flatMap((part, index) => [span(index === 0 ? '  ; ' : '; ', 'faint'), part]);
}

const arrowLine = (arrows: readonly ArrowCell[], { selected }: Columns): Line =>
  arrows.map(({ text, of }) => span(text, of.includes(selected) ? 'flow' : 'faint'));

/** Without the marks of a breakpoint and the PC. */
export function entryLine(entry: Entry, arrows: readonly ArrowCell[], columns: Columns): Line {
  const { row, heading } = entry;
  const { hasWords, frames } = columns;
  const left = [
    span(`${hex(row.address)} `, row.isPc ? 'current' : 'faint'),
    span(hasWords ? `${wordsText(row)} ` : '', 'faint'),
    span(frames > 0 ? `${hitsText(row)} ` : '', (row.hits ?? 0) >= HOT * frames ? 'changed' : 'plain'),
  ];
  const margin = arrowLine(arrows, columns);
  if (!heading) return [...left, ...margin, span(' '), ...instruction(row, columns), ...remarks(entry)];
  const blank = left.map(({ text }) => (heading === 'routine' ? '─' : ' ').repeat(text.length)).join('');
  if (heading === 'label') return [span(blank), ...margin, span(`${row.label}:`, 'key'), ...remarks(entry)];
  return [span(blank, 'faint'), ...margin, span(row.routine ? describeRoutine(row.routine) : '', 'faint')];
}
