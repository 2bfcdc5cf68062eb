import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { art, caller, grid, halves } from './screen-calls.ts';

let os, machine, run, value, alloc, put, words, text, long, pens, rastPort;
beforeEach(() => {
  ({ os, machine, run, value, alloc, put, words, text, long, pens, rastPort } = caller(`
collided: movem.l 4(sp),d0-d1
        movem.l d0-d1,arguments
        rts
arguments: dc.l 0,0`));
});

const seeded = (property) => fc.assert(property, { seed: 1, numRuns: 25 });

function inked(width, height, pen = 1) {
  const canvas = rastPort(width, height, 2);
  os.SetAPen(canvas.port, pen);
  return canvas;
}

test('a line has both its ends, and its pattern', () => {
  const { port, rows } = inked(8, 4);
  os.Draw(port, 6, 2);
  put(port + 34, 0xcccc);
  machine.poke(port + 30, 1, 15);
  os.SetBPen(port, 2);
  os.Move(port, 0, 3);
  os.Draw(port, 7, 3);
  expect(rows()).toEqual(art('11...... ..111... .....11. 11221122'));
});

test('an area is filled with its edges, and outlined on request', () => {
  const { port, rows } = inked(7, 5);
  const info = alloc(24);
  os.InitArea(info, alloc(15), 3);
  machine.poke(port + 16, 4, info);
  os.SetOutlinePen(port, 2);
  const results = [
    os.AreaMove(port, 0, 0),
    os.AreaDraw(port, 4, 4),
    os.AreaDraw(port, 0, 4),
    os.AreaDraw(port, 9, 9),
  ];
  os.AreaEnd(port);
  expect([results, rows()]).toEqual([[0, 0, 0, -1], art('2...... 22..... 212.... 2112... 22222..')]);
});

test('an ellipse holds a flood in, whatever its radii', () => {
  const { port, rows } = inked(32, 32);
  const radius = fc.integer({ min: 2, max: 14 });
  seeded(
    fc.property(radius, radius, (a, b) => {
      os.SetRast(port, 0);
      os.DrawEllipse(port, 15, 15, a, b);
      os.Flood(port, 1, 15, 15);
      const picture = rows();
      expect(picture[15]).toBe('0'.repeat(15 - a) + '1'.repeat(2 * a + 1) + '0'.repeat(16 - a));
      expect(picture.filter((row) => row.includes('1'))).toHaveLength(2 * b + 1);
    }),
  );
});

test('a rectangle takes the pattern for areas, and the mask keeps planes', () => {
  const { port, rows } = inked(6, 3, 3);
  machine.poke(port + 8, 4, words(0xaaaa, 0x5555));
  machine.poke(port + 29, 1, 1);
  os.SetWriteMask(port, 2);
  os.RectFill(port, 1, 0, 4, 1);
  expect([rows(), os.ReadPixel(port, 2, 0), os.ReadPixel(port, 99, 0)]).toEqual([
    art('..2.2. .2.2.. ......'),
    2,
    -1,
  ]);
});

test('BltBitMap does what each pixel alone would, for any minterm and even onto itself', () => {
  const { bitmap, rows } = rastPort(48, 6, 2);
  const x = fc.nat(23);
  const y = fc.nat(2);
  const noise = fc.uint8Array({ minLength: 36, maxLength: 36 });
  seeded(
    fc.property(
      noise,
      noise,
      x,
      y,
      x,
      y,
      fc.nat(25),
      fc.nat(15),
      (first, second, sx, sy, dx, dy, width, terms) => {
        [first, second].forEach((bytes, plane) => machine.pokeBytes(long(bitmap + 8 + 4 * plane), bytes));
        const before = rows();
        os.BltBitMap(bitmap, sx, sy, bitmap, dx, dy, width, 4, terms << 4, 0xff);
        const penAt = (px, py) => {
          if (px < dx || px >= dx + width || py < dy || py >= dy + 4) return before[py][px];
          const bit = (plane) =>
            (terms >>
              (2 * ((before[py - dy + sy][px - dx + sx] >> plane) & 1) + ((before[py][px] >> plane) & 1))) &
            1;
          return bit(0) + 2 * bit(1);
        };
        expect(rows()).toEqual(grid(48, 6, penAt));
      },
    ),
  );
});

test('masks and templates cut out what is drawn, and scrolling leaves the second pen', () => {
  const source = rastPort(16, 1, 2);
  const { port, rows } = inked(8, 3);
  os.SetRast(source.port, 2);
  os.SetRast(port, 1);
  os.BltMaskBitMapRastPort(source.bitmap, 0, 0, port, 2, 1, 4, 1, 0xe0, words(0xa000));
  os.SetAPen(port, 3);
  os.BltTemplate(words(0x6000), 1, 2, port, 5, 2, 3, 1);
  os.ScrollRaster(port, 1, 1, 0, 0, 7, 2);
  expect(rows()).toEqual(art('1212111. 111133.. ........'));
});

test('pixels go to bytes and back', () => {
  const { port, rows } = inked(4, 1);
  const copy = alloc(16);
  os.WritePixelLine8(port, 1, 0, 3, words(0x0102, 0x0300));
  os.ReadPixelLine8(port, 0, 0, 4, copy);
  expect([rows(), long(copy)]).toEqual([['0123'], 0x00010203]);
});

test('a proportional font is measured and drawn by its own tables, also in bold', () => {
  const { port, rows } = inked(10, 2);
  const font = alloc(52);
  put(font + 10, ...halves(text('tiny.font')));
  const tables = [words(0, 1, 1, 2, 0, 0), words(2, 3, 1), words(0, 1, 0)].flatMap(halves);
  put(font + 20, 2, 0x0020, 3, 1, 1, 0, 0x6162, ...halves(words(0xc000, 0xa000)), 2, ...tables);
  os.AddFont(font);
  os.SetFont(port, os.OpenFont(words(...halves(text('tiny.font')), 9, 0)));
  os.Move(port, 0, 1);
  os.Text(port, text('ab'), 2);
  os.SetSoftStyle(port, 2, 0xff);
  os.Text(port, text('a'), 1);
  expect([rows(), os.TextLength(port, text('abz'), 3)]).toEqual([art('1..1..11.. 1...1.11..'), 7]);
});

test('a layer draws where its region allows, and keeps what another hides', () => {
  const { bitmap } = rastPort(16, 12, 2);
  const info = os.NewLayerInfo();
  const back = os.CreateUpfrontLayer(info, bitmap, 0, 0, 15, 11, 2);
  const port = long(back + 12);
  const box = fc
    .tuple(fc.nat(7), fc.nat(5), fc.nat(8), fc.nat(6))
    .map(([x, y, w, h]) => [x, y, x + w, y + h]);
  const has = ([left, top, right, bottom], x, y) => x >= left && x <= right && y >= top && y <= bottom;
  const rectangle = alloc(8);
  seeded(
    fc.property(box, box, box, (first, second, cover) => {
      os.SetRast(port, 0);
      const region = os.NewRegion();
      for (const each of [first, second]) {
        put(rectangle, ...each);
        os.XorRectRegion(region, rectangle);
      }
      const front = os.CreateUpfrontLayer(info, bitmap, ...cover, 2);
      os.InstallClipRegion(back, region);
      os.SetRast(port, 3);
      os.DisposeRegion(os.InstallClipRegion(back, 0));
      const drawn = (x, y) => (has(first, x, y) === has(second, x, y) ? 0 : 3);
      expect(pens(bitmap, 16, 12)).toEqual(grid(16, 12, (x, y) => (has(cover, x, y) ? 0 : drawn(x, y))));
      os.DeleteLayer(0, front);
      expect(pens(bitmap, 16, 12)).toEqual(grid(16, 12, drawn));
    }),
  );
});

test('a Bob gives back its background, and its collision calls the program', () => {
  const { port, rows } = inked(32, 2);
  const info = alloc(38);
  os.InitGels(alloc(58), alloc(58), info);
  machine.poke(port + 20, 4, info);
  machine.poke(info + 18, 4, alloc(64));
  os.SetCollision(1, value('collided'), info);
  os.SetRast(port, 2);
  const [first, second] = [0, 4].map((x) => {
    const [gel, bob, mask] = [58, 30, 2].map(alloc);
    put(gel + 20, 6, 0, x, 1, 1, 1, 2, 2, ...[words(0xc000), 0, mask, 0, bob].flatMap(halves), 0x0100);
    put(bob + 2, ...[alloc(4), mask, 0, 0, gel].flatMap(halves));
    os.InitMasks(gel);
    os.AddBob(bob, port);
    return gel;
  });
  const step = () => {
    os.DrawGList(port, 0);
    os.DoCollision(port);
    return [rows(8, 1)[0], value('[arguments].l'), value('[arguments+4].l')];
  };
  expect(step()).toEqual(['11221122', 0, 0]);
  put(first + 24, 3);
  expect(step()).toEqual(['22211122', first, second]);
});

test('who names the call that changed memory, and its caller', () => {
  const { port, bitmap } = inked(16, 1);
  os.WritePixel(port, 0, 0);
  const answer = run(`who ${long(bitmap + 8)}`);
  expect([answer.call, answer.pc]).toEqual(['graphics.library WritePixel', value('caller')]);
  expect(answer.text).toMatch(/WritePixel changed it\n#0 .*WritePixel>\n#1 .*<caller>/);
});
