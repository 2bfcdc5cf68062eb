import { clamp, type Dimensions } from '../../../base/geometry.ts';
import { bindings } from '../controls/keys.ts';
import type { Layer } from '../terminal/surface.ts';
import { fit, span, widthOf, type Line } from '../text.ts';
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

/** Every key, in as many columns as the terminal's height asks for. */
export function helpLayer(terminal: Dimensions): Layer {
  const columns = Math.ceil(helpLines.length / Math.max(1, terminal.height - BORDER_ROWS));
  const rows = Math.ceil(helpLines.length / columns);
  const each = Math.min(
    Math.max(...helpLines.map(widthOf)),
    Math.floor((terminal.width - BORDER_COLUMNS) / columns),
  );
  const lines = Array.from({ length: rows }, (_, row) =>
    helpLines.filter((_, index) => index % rows === row).flatMap((line) => fit(line, each)),
  );
  const width = clamp(each * columns + BORDER_COLUMNS, 1, terminal.width);
  const height = clamp(rows + BORDER_ROWS, 1, terminal.height);
  const rect = { x: (terminal.width - width) >> 1, y: (terminal.height - height) >> 1, width, height };
  const heading = [span(' Keys', 'strong'), span('  press one, or click it', 'faint')];
  return { rect, content: [heading, ...lines], bordered: true };
}
