import { clamp, type Dimensions } from '../../../base/geometry.ts';
import { bindings } from '../controls/keys.ts';
import type { Layer } from '../terminal/surface.ts';
import { button, fit, span, widthOf, type Line } from '../text.ts';
import { hintLine, keyName, type Hint } from './hints.ts';

const BORDER_COLUMNS = 2;
/** With the heading. */
const BORDER_ROWS = 3;

/** The panes, the console and the terminal see to these. */
const others: readonly Hint[] = [
  ['+', 'zoom in', '+'],
  ['-', 'zoom out', '-'],
  ['Arrows', 'move; with Shift, resize'],
  ['Home', 'back to the PC or the top', 'HOME'],
  ['Enter', 'edit memory; act on a row', 'ENTER'],
  ['Del', 'delete from Breakpoints', 'DELETE'],
  ['Click', 'mouse; paused: who drew it'],
  ['a u', 'who: again; under a sprite'],
  ['j r 1-9', 'jump there; its reads; show'],
  ['y ( )', 'why; older, newer step'],
  ['Ctrl-]', 'take the keys back'],
  ['Ctrl-C', 'pause; if paused, quit'],
  ['Ctrl-L', 'redraw'],
  ['Ctrl-Z', 'suspend'],
];

const helpLines: readonly Line[] = [
  ...bindings.map(({ keys, help }): Hint => [keys.map(keyName).join(' '), help, keys[0]]),
  ...others,
].map((hint) => hintLine(hint, 'Shift-Tab'.length));

const COLUMN_WIDTH = Math.max(...helpLines.map(widthOf));

const rowsIn = ({ height }: Dimensions) => Math.max(1, height - BORDER_ROWS);

/** No column is cut short for another's sake: what does not fit goes on to the next page. */
function linesAPage(terminal: Dimensions): number {
  return rowsIn(terminal) * Math.max(1, Math.floor((terminal.width - BORDER_COLUMNS) / COLUMN_WIDTH));
}

export const helpPages = (terminal: Dimensions) => Math.ceil(helpLines.length / linesAPage(terminal));

/** The keys, in as many columns as the terminal's height asks for. Pages count from 1. */
export function helpLayer(terminal: Dimensions, wantedPage: number): Layer {
  const pages = helpPages(terminal);
  const page = Math.min(wantedPage, pages);
  const shown = helpLines.slice((page - 1) * linesAPage(terminal), page * linesAPage(terminal));
  const columns = Math.ceil(shown.length / rowsIn(terminal));
  const rows = Math.ceil(shown.length / columns);
  const each = Math.min(COLUMN_WIDTH, terminal.width - BORDER_COLUMNS);
  const lines = Array.from({ length: rows }, (_, row) =>
    shown.filter((_, index) => index % rows === row).flatMap((line) => fit(line, each)),
  );
  const width = clamp(each * columns + BORDER_COLUMNS, 1, terminal.width);
  const height = clamp(rows + BORDER_ROWS, 1, terminal.height);
  const rect = { x: (terminal.width - width) >> 1, y: (terminal.height - height) >> 1, width, height };
  const heading = [span(' Keys', 'strong'), span('  press one, or click it', 'faint')];
  if (page < pages) heading.push(button('  ? more', 'key', { key: '?' }));
  return { rect, content: [heading, ...lines], bordered: true };
}
