import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { Reader } from '../../../src/questions/text/reader.ts';
import { colourOf, proportional, Sketch, topaz } from './sketch.ts';

let font;
const reader = new Reader();
beforeEach(() => void (font ??= topaz()));

const read = (sketch: Sketch, fonts = [font]) => reader.read(sketch.picture, fonts);
const said = (sketch: Sketch, fonts = [font]) => read(sketch, fonts).map(({ text }) => text);
const ascii = fc.integer({ min: 32, max: 126 }).map((code) => String.fromCharCode(code));
const seeded = { seed: 16, numRuns: 60 };

describe('reading a picture', () => {
  it('gives any line of ASCII, at any pixel and in any pens', () => {
    const place = fc.record({ x: fc.nat(15), y: fc.nat(56), pen: fc.integer({ min: 1, max: 31 }) });
    fc.assert(
      fc.property(fc.string({ unit: ascii, maxLength: 30 }), place, (rest, { x, y, pen }) => {
        const text = `Word${rest}`.trimEnd();
        const lines = read(new Sketch().write(font, text, x, y, pen));
        expect(lines).toMatchObject([{ x, y, text }]);
        expect(lines[0].letters[0]).toMatchObject({ colour: colourOf(pen), paper: colourOf(0) });
      }),
      seeded,
    );
  });

  it('reads inverse capitals, a word of another colour, and a dash under the cursor', () => {
    const sketch = new Sketch().box(8, 8, 40, 8, 1).write(font, 'HELLO', 8, 8, 0);
    sketch.write(font, 'copy a b', 8, 16, 1).write(font, 'to', 80, 16, 2);
    sketch.box(56, 16, 8, 8, 3).write(font, '-', 56, 16, 0);
    expect(said(sketch)).toEqual(['HELLO', 'copy a-b to']);
  });

  it('reads lines of nothing but marks between others', () => {
    const lines = ['Name   Size', '----   ----', '.', 'last line'];
    const sketch = new Sketch();
    lines.forEach((text, row) => sketch.write(font, text, 3, 5 + 8 * row, 1));
    expect(said(sketch)).toEqual(lines);
  });

  it('reads shadowed text on a dither, set closer than its font has it', () => {
    const sketch = new Sketch();
    for (let at = 0; at < 320 * 64; at += 3) sketch.box(at % 320, Math.floor(at / 320), 1, 1, 4);
    sketch.write(font, 'System Information', 11, 21, 2, { spacing: -1 });
    expect(said(sketch.write(font, 'System Information', 10, 20, 1, { spacing: -1 }))).toEqual([
      'System Information',
    ]);
  });

  it('reads text that the copper shades, and none that has the colour of its paper', () => {
    const sketch = new Sketch().write(font, 'Rainbow', 0, 0, 1);
    sketch.registers.forEach((pen, at) => pen && (sketch.colours[at] = 0xf00 + Math.floor(at / 320)));
    expect(said(sketch)).toEqual(['Rainbow']);
    sketch.colours.fill(0);
    expect(said(sketch)).toEqual([]);
  });

  it('reads bold, italic and proportional text', () => {
    const narrow = proportional(font);
    const sketch = new Sketch().write(font, 'Bold words', 8, 0, 1).write(font, 'Bold words', 9, 0, 1);
    sketch.write(font, 'Italic words', 8, 16, 1, { lean: (row) => (6 - row) >> 1 });
    expect(said(sketch)).toEqual(['Bold words', 'Italic words']);
    expect(said(new Sketch().write(narrow, 'It is a little mill.', 5, 5, 1), [narrow])).toEqual([
      'It is a little mill.',
    ]);
  });

  it('reads lores text in a hires and interlaced picture', () => {
    const sketch = Object.assign(new Sketch(), { hires: true, woven: true });
    sketch.write(font, 'Fine print', 1, 1, 1).write(font, 'Coarse print', 2, 21, 1, { across: 2, down: 2 });
    expect(said(sketch)).toEqual(['Fine print', 'Coarse print']);
  });
});

describe('a wrong letter', () => {
  it('never comes of something lying on a line', () => {
    const text = 'BEER PORT Queue; 8086 jig';
    const cover = fc.record({ x: fc.nat(200), y: fc.nat(16), width: fc.nat(16), height: fc.nat(12) });
    fc.assert(
      fc.property(cover, ({ x, y, width, height }) => {
        const sketch = new Sketch().write(font, text, 0, 8, 1).box(x, y, width, height, 17);
        for (const letter of read(sketch).flatMap(({ letters }) => letters))
          expect([letter.character, letter.y]).toEqual([text[letter.x / 8], 8]);
      }),
      { ...seeded, numRuns: 300 },
    );
  });

  it('never comes of boxes and dots', () => {
    const box = fc.tuple(fc.nat(63), fc.nat(31), fc.nat(6), fc.nat(6), fc.nat(2));
    fc.assert(
      fc.property(fc.array(box, { minLength: 100, maxLength: 300 }), (boxes) => {
        const sketch = new Sketch(64, 32);
        for (const each of boxes) sketch.box(...each);
        expect(said(sketch)).toEqual([]);
      }),
      seeded,
    );
  });

  it("never comes of a window's border", () => {
    expect(said(new Sketch().write(font, 'Title', 8, 8, 1).box(59, 0, 2, 40, 1))).toEqual(['Title']);
  });
});

it('reads a changing picture as it would read each one afresh', () => {
  const change = fc.record({
    x: fc.nat(200),
    y: fc.nat(56),
    pen: fc.nat(2),
    text: fc.constantFrom('Score 120', '---', 'OK', ''),
  });
  fc.assert(
    fc.property(fc.array(change, { minLength: 8 }), (changes) => {
      const sketch = new Sketch();
      for (const { x, y, pen, text } of changes) {
        read(sketch);
        sketch.box(x & ~7, y, 72, 8, 0).write(font, text, x & ~7, y, pen);
      }
      expect(read(sketch)).toEqual(new Reader().read(sketch.picture, [font]));
    }),
    { ...seeded, numRuns: 15 },
  );
});
