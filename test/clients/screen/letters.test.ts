import { describe, expect, it } from 'vitest';
import { blankScreen, proportional, show, Sketch, topaz } from '../../questions/text/sketch.ts';
import { scratch } from '../../target/guest.ts';
import { eventually, FakeTerminal } from './fake-terminal.ts';

const lineOf = (row: number) => `Line ${String(row).padEnd(2)}  `.padEnd(79, 'abc, def; ') + '$';

async function showing(lines: string[], columns: number, rows: number, font = topaz()) {
  const file = scratch({ 'guest.s': blankScreen(256) })('guest.s');
  const screen = new FakeTerminal(columns, rows, 'frame 1', { file });
  await screen.shows('Paused');
  const sketch = new Sketch(640, 256);
  lines.forEach((text, row) => sketch.write(font, text, 0, 8 * row, 1));
  show(screen.target, sketch);
  screen.type(':frame 3\r\x1b[27u');
  await screen.shows(/frame 4/);
  return screen;
}

const FULL = Array.from({ length: 32 }, (_, row) => lineOf(row));

describe('text on the screen', () => {
  it('shows 80 columns and 32 lines exactly at 120x40, in their colours, until t is pressed', async () => {
    const screen = await showing(FULL, 120, 40);
    await eventually(() =>
      expect(
        screen.text
          .split('\n')
          .slice(0, 32)
          .map((row) => row.slice(0, 80)),
      ).toEqual(FULL),
    );
    expect([screen.cell(0, 0).getFgColor(), screen.cell(0, 0).getBgColor()]).toEqual([0xffffff, 0x0055aa]);
    screen.type('t');
    await eventually(() => expect(screen.text).not.toContain('abc'));
    screen.type('t');
    await screen.shows(FULL[5]);
  });

  it('wraps and scrolls what a small terminal has no room for', async () => {
    const screen = await showing(FULL, 80, 24);
    const { y } = await screen.shows('Line 31');
    const rows = screen.text.split('\n').slice(y, y + 3);
    const joined = rows.map((row) => row.split(/[│├]/)[0]).join('');
    expect(joined.replaceAll(' ', '')).toContain(FULL[31].replaceAll(' ', ''));
    await screen.shows('more lines');
    screen.type('\x1b[A'.repeat(100));
    await screen.shows('Line 0');
  });

  it('learns the line that was clicked', async () => {
    const font = proportional(topaz());
    const turned = {
      ...font,
      glyphs: font.glyphs.map((glyph) => ({ ...glyph, columns: glyph.columns.toReversed() })),
    };
    const screen = await showing(['', 'Great escape', '', 'repeat aces'], 120, 40, turned);
    screen.type('\x1b[<35;3;2MTGreat escape\r\x1b[27u');
    await screen.shows('repeat aces');
  });
});
