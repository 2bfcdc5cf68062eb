import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { caller, halves } from './screen-calls.ts';

let os, machine, colours, alloc, put, words, long, rastPort;
beforeEach(() => {
  ({ os, machine, colours, alloc, put, words, long, rastPort } = caller());
});

const [HIRES, LACE, DUAL, HAM] = [0x8000, 4, 0x400, 0x800];

function viewPort(bitmap, width, height, modes = 0, top = 0) {
  const port = alloc(40);
  const info = words(0, 0, ...halves(bitmap), 0, 0);
  os.InitVPort(port);
  machine.poke(port + 4, 4, os.GetColorMap(32));
  put(port + 24, width, height, 0, top, modes);
  machine.poke(port + 36, 4, info);
  return { port, info };
}

function show(...ports) {
  const view = alloc(18);
  os.InitView(view);
  [view, ...ports].forEach((link, index) => machine.poke(link, 4, ports[index] ?? 0));
  for (const port of ports) os.MakeVPort(view, port);
  os.MrgCop(view);
  os.LoadView(view);
  return view;
}

function dot(port, pen, x, y) {
  os.SetAPen(port, pen);
  os.WritePixel(port, x, y);
}

test.each([
  ['low resolution', 0, 320, 256],
  ['high resolution, interlaced', HIRES | LACE, 640, 512],
])('a ViewPort of %s shows the part of its bitmap that it is scrolled to', (_, modes, width, height) => {
  const canvas = rastPort(width + 64, height + 8, 1);
  const { port, info } = viewPort(canvas.bitmap, width, height, modes);
  show(port);
  os.LoadRGB4(port, words(0x123, 0xf80), 2);
  const scrolled = fc.property(fc.nat(31), fc.nat(7), (across, y) => {
    const x = modes ? 2 * across : across;
    os.SetRast(canvas.port, 0);
    dot(canvas.port, 1, x, y);
    dot(canvas.port, 1, x + width - 1, y + height - 1);
    put(info + 8, x, y);
    os.ScrollVPort(port);
    const corners = [
      [0, 0],
      [1, 0],
      [0, 1],
      [width - 1, height - 1],
      [width - 2, height - 1],
    ];
    expect(colours(...corners)).toEqual([0xf80, 0x123, 0x123, 0xf80, 0x123]);
  });
  fc.assert(scrolled, { seed: 1, numRuns: 10 });
  os.FreeBitMap(canvas.bitmap);
});

test.each([100, 211, 212, 213, 230])('a second ViewPort at line %i has its own colours', (top) => {
  const canvas = rastPort(320, 256, 1);
  os.SetRast(canvas.port, 1);
  const upper = viewPort(canvas.bitmap, 320, top - 1).port;
  const lower = viewPort(canvas.bitmap, 320, 256 - top, 0, top).port;
  show(upper, lower);
  os.SetRGB4(upper, 1, 15, 0, 0);
  os.SetRGB32(lower, 1, 0, 0xffffffff, 0);
  expect(colours([0, top - 2], [0, top], [319, 255])).toEqual([0xf00, 0x0f0, 0x0f0]);
});

test('two playfields scroll apart, and HAM changes the pixel to the left', () => {
  const [front, back, ham] = [1, 1, 6].map((depth) => rastPort(336, 20, depth));
  dot(front.port, 1, 2, 0);
  dot(back.port, 1, 8, 0);
  dot(ham.port, 0x2a, 1, 0);
  const dual = viewPort(front.bitmap, 320, 20, DUAL);
  machine.poke(dual.info, 4, words(0, 0, ...halves(back.bitmap), 5, 0));
  show(dual.port, viewPort(ham.bitmap, 320, 20, HAM, 22).port);
  os.LoadRGB4(dual.port, words(0, 0x111, 0, 0, 0, 0, 0, 0, 0, 0x999), 10);
  os.SetRGB4(long(dual.port), 0, 1, 2, 3);
  expect(colours([2, 0], [3, 0], [1, 22])).toEqual([0x111, 0x999, 0xa23]);
});

test("a program's own copper list is merged in, also past line 255, and a sprite goes where it is moved", () => {
  const { port } = viewPort(rastPort(320, 256, 1).bitmap, 320, 256);
  const list = alloc(12);
  os.UCopperListInit(list, 2);
  for (const [line, colour] of [
    [10, 0x00f],
    [240, 0x0ff],
  ]) {
    os.CWait(list, line, 0);
    os.CBump(list);
    os.CMove(list, 0xdff180, colour);
    os.CBump(list);
  }
  machine.poke(port + 20, 4, list);
  show(port);
  const sprite = words(0, 0, 1, 0, 0, 0);
  expect([os.GetSprite(sprite, 2), os.GetSprite(alloc(12), 2)]).toEqual([2, -1]);
  os.SetRGB4(port, 21, 15, 0, 15);
  os.ChangeSprite(port, sprite, words(0, 0, 0x8000, 0, 0, 0));
  os.MoveSprite(port, sprite, 50, 60);
  expect(colours([9, 9], [9, 10], [9, 239], [9, 240], [50, 60], [51, 60])).toEqual([
    0xaaa, 0x00f, 0x00f, 0x0ff, 0xf0f, 0x00f,
  ]);
});

test('a sprite is made from a bitmap', () => {
  const image = rastPort(16, 2, 2);
  dot(image.port, 2, 3, 1);
  const { port } = viewPort(rastPort(320, 256, 1).bitmap, 320, 256);
  show(port);
  const sprite = os.AllocSpriteDataA(image.bitmap, 0);
  expect(os.GetExtSpriteA(sprite, 0)).toBe(1);
  os.SetRGB4(port, 18, 1, 2, 3);
  os.MoveSprite(port, sprite, 10, 10);
  expect(colours([13, 11], [13, 10])).toEqual([0x123, 0xaaa]);
});

test('nine virtual sprites share one of the chips, from the top down', () => {
  const canvas = rastPort(320, 256, 1);
  const { port } = viewPort(canvas.bitmap, 320, 256);
  const info = words(0x0400, ...Array(18).fill(0));
  os.InitGels(alloc(58), alloc(58), info);
  machine.poke(canvas.port + 20, 4, info);
  const places = Array.from({ length: 9 }, (_, index) => [5 * index, 10 + 20 * index]);
  places.forEach(([x, y], index) => {
    const gel = alloc(58);
    put(
      gel + 20,
      1,
      y,
      x,
      1,
      1,
      2,
      0,
      0,
      ...[words(0x8000, 0, -1, -1), 0, 0, words(index, 0, 0)].flatMap(halves),
    );
    os.AddVSprite(gel, canvas.port);
  });
  os.DrawGList(canvas.port, port);
  show(port);
  expect(colours(...places)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
});

test('the display database has the modes of the original chips, and no others', () => {
  const dimensions = alloc(88);
  os.GetDisplayInfoData(0, dimensions, 88, 0x80001000, 0x29004);
  expect([16, 30, 32].map((field) => machine.peek(dimensions + field, 2))).toEqual([4, 639, 511]);
  expect([0x21800, 0x39024].map((id) => os.ModeNotAvailable(id) === 0)).toEqual([true, false]);
  expect(os.BestModeIDA(words(0x8000, 4, 0, 320, 0x8000, 5, 0, 256, 0x8000, 8, 0, 5, 0, 0))).toBe(0x21000);
});
