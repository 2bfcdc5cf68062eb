import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contains, type Dimensions, type Rect } from '../../../../src/base/geometry.ts';
import { pixelAt, Viewport, type Image } from '../../../../src/clients/screen/picture/viewport.ts';
import { Iterm } from '../../../../src/clients/screen/pixels/iterm.ts';
import { Kitty } from '../../../../src/clients/screen/pixels/kitty.ts';
import { PixelPainter } from '../../../../src/clients/screen/pixels/pixel-painter.ts';
import { Sixel } from '../../../../src/clients/screen/pixels/sixel.ts';
import { pixelProtocols, type PixelProtocol } from '../../../../src/commands/language/viewpoint.ts';
import { BLANK, Glass } from './glass.ts';

const CELL = { width: 8, height: 16 };

function imageOf(
  width: number,
  height: number,
  colour: (x: number, y: number) => number,
  hires = false,
): Image {
  const colours = Uint16Array.from({ length: width * height }, (_, at) =>
    colour(at % width, Math.floor(at / width)),
  );
  return { width, height, colours, hires, woven: false };
}

function noise(seed: number, colours: number) {
  const stir = (value: number) => Math.imul(value ^ (value >>> 15), 0x9e3779b1);
  return (x: number, y: number) =>
    (((stir(stir((x >> 1) * 7919 + y * 104_729 + seed)) >>> 12) % colours) * 37) & 0xfff;
}

/** A pane at the top left of a terminal that has one more row. */
function stage(name: PixelProtocol, pane: Dimensions, cell = CELL, registers = 256) {
  const size = { width: pane.width, height: pane.height + 1 };
  const protocol = { sixel: new Sixel(registers), kitty: new Kitty(size), iterm: new Iterm() }[name];
  const painter = new PixelPainter(protocol, cell, size);
  const glass = new Glass(
    { width: size.width * cell.width, height: size.height * cell.height },
    cell,
    registers,
  );
  const viewport = new Viewport([]);
  const exposed = new Uint8Array(size.width * size.height).fill(1);
  viewport.usePixels(cell);
  painter.expose(exposed);

  /** Returns the messages that it took. */
  function finish(budget = Infinity): string[] {
    const messages = [];
    do messages.push(painter.paint(budget));
    while (!painter.isFinished);
    glass.write(messages.join(''));
    return messages;
  }

  function show(image: Image, budget = Infinity): string[] {
    painter.show(viewport.place(image, { x: 0, y: 0, ...pane }));
    return finish(budget);
  }

  function cover(text: Rect): void {
    exposed.forEach(
      (_, at) =>
        (exposed[at] = Number(!contains(text, { x: at % size.width, y: Math.floor(at / size.width) }))),
    );
    painter.expose(exposed);
  }

  /** The first of the terminal's pixels that does not show the picture's, as a click would name it. */
  function firstWrong(): string | undefined {
    const { pixels } = glass;
    const projection = viewport.projection ?? expect.fail();
    const { image, cells, origin, step } = projection;
    for (let at = 0; at < pixels.length; at++) {
      const across = ((at % glass.size.width) + 0.5) / cell.width;
      const down = (Math.floor(at / glass.size.width) + 0.5) / cell.height;
      const place = { x: Math.floor(across), y: Math.floor(down), within: { x: across % 1, y: down % 1 } };
      const pixel = exposed[place.y * size.width + place.x] ? pixelAt(projection, place) : undefined;
      const isMargin =
        origin.x + (across - cells.x) * step.width > image.width ||
        origin.y + (down - cells.y) * step.height > image.height;
      const wanted = !pixel ? BLANK : isMargin ? 0 : image.colours[pixel.y * image.width + pixel.x];
      if (pixels[at] !== wanted) return `${pixels[at]} for ${wanted} at cell ${across},${down}`;
    }
    return undefined;
  }

  return { painter, glass, viewport, show, finish, cover, firstWrong };
}

describe.each(pixelProtocols)('%s', (protocol) => {
  it('shows every pixel in its colour, after any changes, zooms and budgets, with any font', () => {
    const between = (min: number, max: number) => fc.integer({ min, max });
    const anyCase = fc.record({
      cell: fc.record({ width: between(6, 11), height: between(11, 23) }),
      width: between(1, 70),
      height: between(1, 30),
      hires: fc.boolean(),
      colours: fc.constantFrom(1, 2, 32, 4096),
      registers: fc.constantFrom(16, 256),
      zoom: fc.constantFrom(undefined, 2, 8),
      budget: fc.constantFrom(1, Infinity),
      changes: fc.array(
        fc.record({ x: between(0, 69), y: between(0, 29), width: between(1, 40), height: between(1, 20) }),
        { maxLength: 4 },
      ),
    });
    const property = fc.property(
      anyCase,
      ({ cell, width, height, hires, colours, registers, zoom, budget, changes }) => {
        const { show, firstWrong, viewport } = stage(protocol, { width: 24, height: 6 }, cell, registers);
        viewport.zoom = zoom;
        for (let count = 0; count <= changes.length; count++) {
          const seedAt = (x: number, y: number) =>
            changes.slice(0, count).findLastIndex((rect) => contains(rect, { x, y }));
          show(
            imageOf(width, height, (x, y) => noise(seedAt(x, y), colours)(x, y), hires),
            budget,
          );
          expect(firstWrong()).toBeUndefined();
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('sends nothing for the same picture, and one cell for one pixel', () => {
    const { show, glass } = stage(protocol, { width: 20, height: 5 });
    show(imageOf(80, 40, noise(0, 32)));
    expect(show(imageOf(80, 40, noise(0, 32)))).toEqual(['']);
    glass.area = 0;
    show(imageOf(80, 40, (x, y) => (x === 41 && y === 17 ? 0xfff : noise(0, 32)(x, y))));
    expect(glass.area).toBe(CELL.width * CELL.height);
  });

  it('keeps each message short on a thin link, though the picture turns from plain to busy', () => {
    const { show } = stage(protocol, { width: 80, height: 13 });
    show(
      imageOf(320, 100, () => 1),
      3000,
    );
    const lengths = show(imageOf(320, 100, noise(0, 64)), 3000).map(({ length }) => length);
    expect(lengths.length).toBeGreaterThan(2);
    expect(Math.max(...lengths)).toBeLessThan(12_000);
  });

  it('paints around the text that lies over it', () => {
    const { show, cover, firstWrong } = stage(protocol, { width: 20, height: 5 });
    cover({ x: 5, y: 1, width: 6, height: 2 });
    show(imageOf(80, 40, noise(0, 32)));
    expect(firstWrong()).toBeUndefined();
    cover({ x: 0, y: 0, width: 0, height: 0 });
    show(imageOf(80, 40, noise(0, 32)));
    expect(firstWrong()).toBeUndefined();
  });
});

it("kitty's images are deleted once hidden, and from under text", () => {
  const { show, cover, glass, firstWrong } = stage('kitty', { width: 20, height: 5 });
  for (let seed = 0; seed < 10; seed++) show(imageOf(80, 40, noise(seed, 32)));
  expect(glass.images.size).toBe(1);
  cover({ x: 5, y: 1, width: 6, height: 2 });
  show(imageOf(80, 40, noise(9, 32)));
  expect(firstWrong()).toBeUndefined();
});

it('a sixel band is filled with its commonest colour, and the others go over that', () => {
  const { show } = stage('sixel', { width: 2, height: 1 }, { width: 6, height: 6 });
  const [message] = show(imageOf(12, 6, (x, y) => (x === 5 && y === 1 ? 0xf80 : 0x00f)));
  expect(message).toBe('\x1b[1;1H\x1bP0;1q"1;1;12;6#0;2;0;0;100#1;2;100;53;0#0!12~$#1!5?A\x1b\\');
});

it('a consolidated picture is in fewer images than tmux keeps, however thin the link', () => {
  const { show, finish, painter, glass } = stage('sixel', { width: 80, height: 13 });
  expect(show(imageOf(320, 100, noise(0, 64)), 1).length).toBeGreaterThan(19);
  painter.consolidate();
  glass.area = 0;
  expect(finish(1).length).toBeLessThan(14);
  expect(glass.area).toBe(640 * 208);
  painter.consolidate();
  expect(painter.isFinished).toBe(true);
});

describe('the scale', () => {
  function scaleOf(image: Image, cell: Dimensions): number {
    const viewport = new Viewport([]);
    viewport.usePixels(cell);
    return viewport.place(image, { x: 0, y: 0, width: 80, height: 32 }).scale;
  }

  it('is whole, and even for hires, unless the picture is too large for that', () => {
    const cells = [6, 8, 10, 12, 16].map((width) => ({ width, height: 2 * width }));
    expect(
      cells.map((cell) =>
        scaleOf(
          imageOf(320, 256, () => 0),
          cell,
        ),
      ),
    ).toEqual([1, 2, 2, 3, 4]);
    expect(
      cells.map((cell) =>
        scaleOf(
          imageOf(640, 256, () => 0, true),
          cell,
        ),
      ),
    ).toEqual([1.5, 2, 2, 2, 4]);
  });

  it('averages what it has to shrink, so that no line is lost', () => {
    const { show, glass } = stage('sixel', { width: 1, height: 1 });
    show(imageOf(16, 32, () => 0));
    show(imageOf(16, 32, (x) => (x === 3 ? 0xeee : 0)));
    expect([...glass.pixels.subarray(0, 3)]).toEqual([0, 0x777, 0]);
  });
});
