import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { contains, type Dimensions } from '../../../../src/base/geometry.ts';
import { Painter } from '../../../../src/clients/screen/picture/painter.ts';
import { pixelAt, Viewport, type Image } from '../../../../src/clients/screen/picture/viewport.ts';
import { Surface, type Layer } from '../../../../src/clients/screen/terminal/surface.ts';
import { span } from '../../../../src/clients/screen/text.ts';
import { blockSets, toRgb24, type CellShape } from '../../../../src/formats/pictures/blocks.ts';
import { Viewer } from '../viewer.ts';

function imageOf(width: number, colours: number[], shape = {}): Image {
  const height = colours.length / width;
  return { width, height, colours: Uint16Array.from(colours), hires: false, woven: false, ...shape };
}

function place(image: Image, size: Dimensions) {
  return new Viewport([]).place(image, { x: 0, y: 0, ...size });
}

async function show(image: Image, size: Dimensions, shape: CellShape = 'half') {
  const painter = new Painter(blockSets[shape], 'truecolor', size);
  painter.show([place(image, size)]);
  const viewer = new Viewer(size.width, size.height);
  await viewer.write(painter.paint());
  return viewer;
}

describe('the viewport', () => {
  const blank = (width: number, height: number, shape = {}) =>
    imageOf(width, Array(width * height).fill(0), shape);

  it.each([
    [blank(320, 200), 80, 25, [0, 0, 80, 25]],
    [blank(640, 200, { hires: true }), 80, 25, [0, 0, 80, 25]],
    [blank(640, 400, { hires: true, woven: true }), 80, 25, [0, 0, 80, 25]],
    [blank(320, 256), 80, 25, [8, 0, 63, 25]],
    [blank(320, 200), 166, 54, [3, 2, 160, 50]],
    [blank(320, 200), 400, 120, [40, 10, 320, 100]],
    [blank(320, 200), 1, 1, [0, 0, 1, 1]],
  ])('keeps the aspect of picture %#', (image, width, height, cells) => {
    expect(Object.values(place(image, { width, height }).cells)).toEqual(cells);
  });

  it('zooms about the middle, pans up to the edges and returns to the fit', () => {
    const viewport = new Viewport([0.25, 0.5, 1]);
    const corner = (...keys: string[]) => {
      for (const key of keys) viewport.key(key);
      return pixelAt(viewport.place(blank(320, 200), { x: 0, y: 0, width: 80, height: 25 }), { x: 0, y: 0 });
    };
    expect(corner()).toEqual({ x: 2, y: 4 });
    expect(corner('+', '+', '+')).toEqual({ x: 120, y: 76 });
    expect(corner('RIGHT')).toEqual({ x: 140, y: 76 });
    expect(corner(...Array(20).fill('RIGHT'), ...Array(20).fill('UP'))).toEqual({ x: 240, y: 1 });
    expect(corner('LEFT')).toEqual({ x: 220, y: 1 });
    expect(corner('-', '-')).toEqual({ x: 2, y: 4 });
    expect(viewport.key('LEFT')).toBe(false);
  });
});

describe('the painter', () => {
  it('averages the area under each half of a cell', async () => {
    const left = [
      [0xf00, 0x000],
      [0x000, 0xf00],
      [0x0f0, 0x0f0],
      [0x0f0, 0x00f],
    ];
    const pixels = left.flatMap((row) => [...row, 0x888, 0x888]);
    const viewer = await show(imageOf(4, pixels), { width: 2, height: 1 });
    expect([viewer.halves(0, 0), viewer.halves(1, 0)]).toEqual([
      [0x800000, 0x00bf40],
      [0x888888, 0x888888],
    ]);
  });

  it('shows each pixel of a hires picture in quadrants', async () => {
    const image = imageOf(4, [0xfff, 0, 0, 0, 0, 0xfff, 0, 0xfff], { hires: true });
    const viewer = await show(image, { width: 2, height: 1 }, 'quadrant');
    expect(viewer.text).toBe('▚▗');
    expect([viewer.cell(0, 0).getFgColor(), viewer.cell(0, 0).getBgColor()]).toEqual([0xffffff, 0]);
  });

  it('keeps every cell right under popups, resizes and a thin link, and sends nothing twice', async () => {
    const colour = fc.constantFrom(0x000, 0xf80, 0x123, 0x134, 0xfff);
    const rect = fc.record({
      x: fc.nat(12),
      y: fc.nat(5),
      width: fc.integer({ min: 1, max: 6 }),
      height: fc.constant(1),
    });
    const scene = fc.record({
      changes: fc.array(fc.tuple(fc.nat(16 * 12 - 1), colour), { maxLength: 80, size: 'max' }),
      popup: fc.option(rect),
      thinly: fc.array(fc.tuple(fc.nat(400), fc.constantFrom(0, 8, 56)), { maxLength: 3 }),
      resize: fc.option(
        fc.record({ width: fc.integer({ min: 18, max: 30 }), height: fc.integer({ min: 6, max: 11 }) }),
        { freq: 2 },
      ),
    });
    const surface = new Surface();
    let painter: Painter;
    const property = fc.asyncProperty(fc.array(scene, { minLength: 1 }), async (scenes) => {
      const image = imageOf(16, Array(16 * 12).fill(0));
      let size = { width: 18, height: 6 };
      const viewer = new Viewer(size.width, size.height);
      await viewer.write('\x1b[?1049h');
      for (const [index, { changes, popup, resize, thinly }] of scenes.entries()) {
        if (resize || index === 0) {
          size = resize ?? size;
          viewer.terminal.resize(size.width, size.height);
          surface.reset(size);
          painter = new Painter(blockSets.half, 'truecolor', size);
        }
        for (const [at, value] of changes) image.colours[at] = value;
        const projection = place(image, size);
        const layers: Layer[] = [{ rect: projection.cells, content: 'canvas' }];
        if (popup) layers.push({ rect: popup, content: [[span('x'.repeat(popup.width))]] });
        const draw = (budget?: number, tolerance?: number) => {
          const text = surface.render(layers);
          painter.expose(surface.exposed);
          painter.show([projection]);
          return text + painter.paint(budget, tolerance).toString();
        };
        for (const [budget, tolerance] of thinly) await viewer.write(draw(budget, tolerance));
        await viewer.write(draw());
        expect(draw()).toBe('');
        const everyCell = Array.from({ length: size.width * size.height }, (_, at) => ({
          x: at % size.width,
          y: Math.floor(at / size.width),
        }));
        const wanted = everyCell.map((cell) => {
          if (popup && contains(popup, cell)) return 'x';
          if (!contains(projection.cells, cell)) return '';
          const at = (cell.y - projection.cells.y) * 32 + cell.x - projection.cells.x;
          return [image.colours[at], image.colours[at + 16]].map(toRgb24);
        });
        expect(
          everyCell.map(({ x, y }) => viewer.halves(x, y) ?? viewer.cell(x, y).getChars().trim()),
        ).toEqual(wanted);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
    surface.destroy();
  });
});
