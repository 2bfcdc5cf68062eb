// Styled text. A span's text is only ever shown: `displayable` stands between it and the terminal.
import termkit from 'terminal-kit';

/** The terminal's own colours, which its theme keeps legible on a light or a dark background. */
const styles = {
  plain: '',
  faint: '90',
  strong: '1',
  name: '36',
  key: '1;36',
  focus: '1;32',
  changed: '1;31',
  error: '31',
  current: '32',
  selected: '7',
  running: '30;42',
  paused: '30;43',
  fault: '97;41',
};
export type Style = keyof typeof styles;

export interface Span {
  readonly text: string;
  readonly style: Style;
}
export type Line = readonly Span[];

const unprintable = /[\p{C}\p{M}\p{Zl}\p{Zp}\p{Emoji_Presentation}\u{10000}-\u{10ffff}]/u;

/** Stands for the second cell of a wide character, so that a span's length is its width. */
export const SECOND_CELL = '\ue001';

/** Asked of every cell, and nothing before Hangul is wide, nor are the lines and blocks. */
export const isWide = (character: string) =>
  character >= '\u1100' &&
  (character < '\u2500' || character > '\u28ff') &&
  termkit.stringWidth(character) === 2;

function displayable(text: string): string {
  return text.normalize().replace(/([^ -~])\ue001?/gu, (_, character: string) => {
    if (character === '\t') return ' ';
    if (unprintable.test(character)) return '?';
    return isWide(character) ? character + SECOND_CELL : character;
  });
}

export function span(text: string, style: Style = 'plain'): Span {
  return { text: displayable(text), style };
}

export function widthOf(line: Line): number {
  return line.reduce((width, { text }) => width + text.length, 0);
}

/** Exactly `width` cells: padded, or cut with an ellipsis. */
export function fit(line: Line, width: number): Line {
  const spare = width - widthOf(line);
  if (spare >= 0) return [...line, span(' '.repeat(spare))];
  if (width <= 0) return [];
  let room = width - 1;
  const kept = line.map(({ text, style }) => {
    const part = text.slice(0, room);
    room -= part.length;
    return { text: part, style };
  });
  return [...kept, span('…', 'faint')];
}

/** Lines of at most `width` cells, broken after a space where there is one. */
export function wrap({ text, style }: Span, width: number): Line[] {
  const limit = Math.max(1, width);
  const pieces = text.match(
    new RegExp(`.{1,${limit}}$|.{0,${limit - 1}} |.{1,${limit}}(?!${SECOND_CELL})|.`, 'g'),
  ) ?? [''];
  return pieces.map((piece) => [{ text: piece, style }]);
}

export function toAnsi(line: Line): string {
  return line
    .map(({ text, style }) => (text && styles[style] ? `\x1b[${styles[style]}m${text}\x1b[m` : text))
    .join('');
}
