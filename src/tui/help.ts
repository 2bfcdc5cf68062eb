import { clamp, type Size } from '../debugger/geometry.ts';
import { helpLines } from './keys.ts';
import type { Layer } from './terminal/surface.ts';
import { fit, span, widthOf } from './text.ts';

/** The border, and the heading. */
const [FRAME_COLUMNS, FRAME_ROWS] = [2, 3];

/** Every key, in as many columns as the terminal's height asks for. */
export function helpLayer(terminal: Size): Layer {
  const columns = Math.ceil(helpLines.length / Math.max(1, terminal.height - FRAME_ROWS));
  const rows = Math.ceil(helpLines.length / columns);
  const each = Math.min(
    Math.max(...helpLines.map(widthOf)),
    Math.floor((terminal.width - FRAME_COLUMNS) / columns),
  );
  const lines = Array.from({ length: rows }, (_, row) =>
    helpLines.filter((_, index) => index % rows === row).flatMap((line) => fit(line, each)),
  );
  const width = clamp(each * columns + FRAME_COLUMNS, 1, terminal.width);
  const height = clamp(rows + FRAME_ROWS, 1, terminal.height);
  const rect = { x: (terminal.width - width) >> 1, y: (terminal.height - height) >> 1, width, height };
  const heading = [span(' Keys', 'strong'), span('  press one, or click it', 'faint')];
  return { rect, content: [heading, ...lines], bordered: true };
}
