import { describe, expect, it } from 'vitest';
import { Graphics } from '../../../../src/clients/screen/terminal/graphics.ts';

function told(answers: string[], size = { width: 120, height: 40 }) {
  const graphics = new Graphics();
  const asked = answers.map((answer) => graphics.learn(`\x1b${answer}`, size)).join('');
  return { graphics, asked };
}

const XTERM = ['P>|XTerm(379)\x1b\\', '[?63;1;2;4;6;9;15;16;22;28c'];
const KITTY = ['[6;19;8t', '[4;760;960t', 'P>|kitty(0.26.5)\x1b\\', '[?62;c', '_Gi=31;OK\x1b\\'];

describe("a terminal's graphics", () => {
  it.each([
    ['sixel', XTERM],
    ['kitty', KITTY],
    ['iterm', ['P>|WezTerm 20240203\x1b\\', '[?65;4;6;18;22c', '_Gi=31;OK\x1b\\']],
    [undefined, ['[?4;6c', '_Gi=31;ENOTSUPPORTED\x1b\\']],
    [undefined, ['[?64;1;2;6;44c']],
  ])('are %s by its answers', (best, answers) => expect(told(answers).graphics.best).toBe(best));

  it.each([
    [8, 19, KITTY],
    [10, 22, ['[6;0;0t', '[4;884;1204t']],
    [7, 15, ['[?2;0;840;600S']],
    [8, 16, ['[6;9999;9999t', '[?2;3;0S']],
  ])('have cells of %ix%i', (width, height, answers) =>
    expect(told(answers).graphics.cell).toEqual({ width, height }),
  );

  it("are measured with an empty image where xterm's window is beyond its largest", () => {
    const large = { width: 200, height: 66 };
    expect(told(['[?2;0;1000;1000S'], large).asked).toContain('"1;1;960;960');
    expect(told(['[?2;0;1000;1000S', '[?57;121;1R'], large).graphics.cell).toEqual({ width: 8, height: 17 });
    expect(told(['[?2;0;1000;800S', '[?1;97;1R']).graphics.cell).toEqual({ width: 10, height: 20 });
    expect(told([...KITTY, '[?2;0;1000;1000S']).asked).toBe('');
  });

  it('turn mouse reports into cells only while the terminal says that they are in pixels', () => {
    const press = { action: 'press', button: 'left', x: 15, y: 37 } as const;
    const located = (answers: string[]) => told(answers).graphics.locate(press);
    expect(located([...XTERM, '[?1016;0$y'])).toEqual(press);
    expect(located([...XTERM, '[?1016;1$y', '[?1016;2$y'])).toEqual(press);
    expect(located([...XTERM, '[?1016;1$y'])).toMatchObject({
      x: 1,
      y: 2,
      within: { x: 7.5 / 8, y: 5.5 / 16 },
    });
    expect(located([...KITTY, '[?1016;1$y'])).toMatchObject({ x: 2, y: 2 });
  });
});
