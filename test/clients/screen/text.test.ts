import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Surface } from '../../../src/clients/screen/terminal/surface.ts';
import { fit, span, wrap } from '../../../src/clients/screen/text.ts';
import { Viewer } from './viewer.ts';

describe('text', () => {
  it('stays text, whatever escapes and tags are in it', async () => {
    const surface = new Surface();
    surface.reset({ width: 50, height: 2 });
    const line = [span('\x1b[31ma\x9b2J{red-fg}b{/}\n\x1b]0;t\x07\ue000\u202e漢e\u0301\t|')];
    const viewer = new Viewer(50, 2);
    await viewer.write(surface.render([{ rect: { x: 0, y: 0, width: 50, height: 2 }, content: [line] }]));
    surface.destroy();
    expect(viewer.text.trim()).toBe('?[31ma?2J{red-fg}b{/}??]0;t???漢é |');
    expect([5, 17].map((x) => viewer.cell(x, 0).isFgDefault())).toEqual([true, true]);
  });

  it('keeps wide characters whole, and what follows them in its column', async () => {
    const surface = new Surface();
    const viewer = new Viewer(12, 1);
    surface.reset({ width: 12, height: 1 });
    const text = fc.string({ unit: fc.constantFrom(...'ab漢字'), maxLength: 8 });
    for (const [name, covered] of fc.sample(fc.tuple(text, fc.nat(10)), { seed: 1, numRuns: 200 })) {
      const row = {
        rect: { x: 0, y: 0, width: 12, height: 1 },
        content: [[...fit([span(name)], 11), span('|')]],
      };
      const popup = { rect: { x: covered, y: 0, width: 1, height: 1 }, content: [[span('#')]] };
      await viewer.write(surface.render([row, popup]));
      const cells = [...row.content[0].map((part) => part.text).join('')].with(covered, '#').join('');
      const wanted = cells.replace(/[漢字]\ue001|([漢字\ue001])/g, (pair, half) => (half ? ' ' : pair[0]));
      expect(viewer.text).toBe(wanted);
    }
    surface.destroy();
  });

  it('is padded or cut to a width', () => {
    const cut = (width: number) => fit([span('abc'), span('def', 'name')], width).map(({ text }) => text);
    expect([8, 6, 5, 2, 0].map((width) => cut(width).join(''))).toEqual([
      'abcdef  ',
      'abcdef',
      'abcd…',
      'a…',
      '',
    ]);
  });

  it('indents the lines after the first', () => {
    const pieces = wrap(span('Run  one two three'), 10, 5).map(([piece]) => piece.text);
    expect(pieces).toEqual(['Run  one ', '     two ', '     three']);
  });

  it('wraps at spaces and loses nothing', () => {
    const pieces = (text: string, width: number) => wrap(span(text), width).map(([piece]) => piece.text);
    expect(pieces('one two three', 9)).toEqual(['one two ', 'three']);
    const property = fc.property(
      fc.string({ maxLength: 60 }),
      fc.integer({ min: 1, max: 12 }),
      (text, width) => {
        expect(pieces(text, width).join('')).toBe(text);
        expect(pieces(text, width).filter((piece) => piece.length > width)).toEqual([]);
      },
    );
    fc.assert(property, { seed: 1 });
  });
});
