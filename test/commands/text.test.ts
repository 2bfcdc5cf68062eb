import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Status } from '../../src/commands/language/report.ts';
import { openTarget } from '../../src/target/loading/open.ts';
import { blankScreen, proportional, show, Sketch, topaz } from '../questions/text/sketch.ts';
import { drive, guest } from '../target/guest.ts';
import { findLesson } from '../../src/questions/text/lesson.ts';
import { learn } from '../../src/questions/text/learning.ts';
import { Reader } from '../../src/questions/text/reader.ts';
import { KnownFonts } from '../../src/target/fonts/known-fonts.ts';

/** A font that no search finds, since its letters face the other way. */
const mirrored = (font) => ({
  ...font,
  glyphs: font.glyphs.map((glyph) => ({
    ...glyph,
    columns: glyph.columns.toReversed().flatMap((c, x) => (x === 0 ? [c, c] : [c])),
  })),
});
/** Twice as bold on its right, and so a font of its own that still looks like letters. */
const heavy = (font) => ({
  ...font,
  glyphs: font.glyphs.map((glyph) => ({
    ...glyph,
    left: 0,
    columns: [...glyph.columns, glyph.columns.at(-1)],
  })),
});

function rowsOf(font, character: string): number[] {
  const { left = 0, columns = [] } = font.glyphs.find((glyph) => glyph.character === character) ?? {};
  return Array.from({ length: 8 }, (_, row) =>
    columns.reduce((byte, column, x) => byte | (((column >> row) & 1) << (7 - left - x)), 0),
  );
}

function showing(font, lines: string[], { data = '', hooks = '' } = {}) {
  const session = guest(blankScreen(200, data), { hooks });
  const sketch = new Sketch(640, 200);
  lines.forEach((text, row) => sketch.write(font, text, 21, 10 + 12 * row, 1));
  session.run('frame 1');
  show(session.target, sketch);
  session.run('frame 3');
  return { ...session, said: () => session.run('text').data.lines.map(({ text }) => text) };
}

const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));

describe('text and expect text', () => {
  it('give the lines with their places', () => {
    const { run, attempt } = showing(topaz(), ['1> list  df0:', 'Länge: 880K']);
    expect(run('text').data.lines).toEqual([
      { x: 21, y: 10, text: '1> list  df0:' },
      { x: 21, y: 22, text: 'Länge: 880K' },
    ]);
    for (const words of ['"list  df0"', 'list df0', "'880K'"])
      expect(attempt(`expect text ${words}`).status).toBe(Status.Fine);
    const failure = attempt('expect text "LIST"');
    expect([failure.status, failure.text]).toEqual([Status.Failed, expect.stringContaining('1> list  df0:')]);
    expect(attempt('expect text ""').status).toBe(Status.Mistake);
  });

  it.each([
    ['one glyph after another', (font) => ASCII.flatMap((character) => rowsOf(font, character))],
    [
      'a strip',
      (font) =>
        [0, 1, 2, 3, 4, 5, 6, 7].flatMap((row) => [...ASCII, ' '].map((each) => rowsOf(font, each)[row])),
    ],
  ])('find a font that is a bare table: %s', (_, bytesOf) => {
    const font = heavy(topaz());
    const data = bytesOf(font)
      .map((byte) => ` dc.b ${byte}`)
      .join('\n');
    expect(showing(font, ['Press FIRE (or 2) to play!'], { data }).said()).toEqual([
      'Press FIRE (or 2) to play!',
    ]);
  });

  it('read a font that the hook file names', () => {
    const narrow = {
      ...topaz(),
      glyphs: heavy(topaz()).glyphs.map((glyph) => ({ ...glyph, columns: glyph.columns.toReversed() })),
    };
    const data = `letters: dc.b ${[...'0123456789EGMA#.'].flatMap((character) => rowsOf(narrow, character)).join()}`;
    expect(showing(narrow, ['GAME #42.'], { data }).said()).toEqual([]);
    const hooks = String.raw`font letters 8x8 0-9EGMA\x23.`;
    expect(showing(narrow, ['GAME #42.'], { data, hooks }).said()).toEqual(['GAME #42.']);
  });
});

describe('text learn', () => {
  it('reads the letters elsewhere, and in later sessions and states', () => {
    const { run, said, file } = showing(mirrored(topaz()), ['START GAME; NOW', 'MASTER', 'STAGE 1']);
    expect(said()).toEqual([]);
    expect(run('text learn 40,14 "START GAME; NOW"').letters).toBe(';AEGMNORSTW');
    expect(said()).toEqual(['START GAME; NOW', 'MASTER', 'STAGE']);
    expect(run('text learn 18,30 STAGE 1')).toMatchObject({ typeface: 1, letters: '1;AEGMNORSTW' });
    const hooks = fs.readFileSync(file('guest.hooks'), 'utf8');
    expect(showing(mirrored(topaz()), ['1 MORE'], { hooks }).said()).toEqual(['1 MORE']);
    run(`save ${file('kept.state')}`);
    fs.rmSync(file('guest.hooks'));
    expect(drive(openTarget({ file: file('kept.state') })).attempt('expect text "STAGE 1"').status).toBe(
      Status.Fine,
    );
  });

  it('corrects a letter, in the file too', () => {
    const { run, file } = showing(mirrored(topaz()), ['WARP']);
    run('text learn 30,14 WARM; text learn 30,14 WARP');
    const hooks = fs.readFileSync(file('guest.hooks'), 'utf8');
    expect(showing(mirrored(topaz()), ['WRAP'], { hooks }).said()).toEqual(['WRAP']);
  });

  it.each([
    '30,14 START GAMES',
    '30,14 STAR GAME',
    '30,14 SMART GAME',
    '30,100 START GAME',
    '700,14 START',
    '30,14 ST',
    '30,14 漢字漢字漢',
  ])('refuses %s, and saves nothing', (lesson) => {
    const { attempt, file } = showing(mirrored(topaz()), ['START GAME']);
    expect(attempt(`text learn ${lesson}`).status).toBe(Status.Mistake);
    expect(fs.readFileSync(file('guest.hooks'), 'utf8')).toBe('');
  });

  it.each([
    ['proportional', (sketch, text, y) => sketch.write(proportional(topaz()), text, 9, y, 1)],
    ['touching', (sketch, text, y) => sketch.write(topaz(), text, 9, y, 1, { spacing: -2 })],
    [
      'shadowed',
      (sketch, text, y) => sketch.write(topaz(), text, 10, y + 1, 2).write(topaz(), text, 9, y, y),
    ],
    ['large', (sketch, text, y) => sketch.write(topaz(), text, 9, y, 1, { across: 2, down: 3 })],
    ['in a pen for each row', (sketch, text, y) => sketch.write(topaz(), text, 9, y, (row) => 3 + row)],
  ])('learns letters that are %s', (_, write) => {
    const sketch = new Sketch();
    write(sketch, 'Hidden treasure', 4);
    write(sketch, 'read inside', 31);
    const known = new KnownFonts();
    learn(known, findLesson(sketch.picture, { x: 30, y: 8 }, 'Hidden treasure'));
    const lines = new Reader().read(sketch.picture, [known.typeface(1).font]);
    expect(lines.map(({ text }) => text)).toEqual(['Hidden treasure', 'read inside']);
  });
});

describe("a hook file's fonts", () => {
  it.each([
    ['font start 8x99', 'each side'],
    ['font start 8x8 Z-A', 'backwards'],
    ['font start 16x8 A-Z 1', 'BYTES_PER_ROW'],
    ['font start', 'expected font ADDR'],
    ['letter 1 A 0,-6,8 7e.xx', 'columns'],
    ['letter 1 \\x1b 0,-6,8 7e', 'one cell'],
    ['typeface 99 8', 'NUMBER'],
  ])('refuse %s', (hooks, words) => expect(() => guest(blankScreen(200), { hooks })).toThrow(words));

  it('leave sentences that begin with their words alone', () => {
    const hooks = 'font = start\nFont data; see below.\nLetter 3 is odd.';
    expect(guest(blankScreen(200), { hooks }).target.names.find('font').comment).toBe(
      'Font data; see below. Letter 3 is odd.',
    );
  });
});
