import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { desk, Flag, Idcmp } from './desk.ts';
import { art, halves } from './screen-calls.ts';

test('screens show in their order, and give all their memory back', () => {
  const { os, run, screen, window, colours } = desk();
  os.CloseScreen(screen());
  const [back, front] = [screen(), screen(100)];
  os.SetRGB4(back + 44, 0, 1, 1, 1);
  os.SetRGB4(front + 44, 0, 2, 2, 2);
  expect(colours([50, 50], [50, 150])).toEqual([0x111, 0x222]);
  os.ScreenToBack(front);
  expect(colours([50, 50], [50, 150])).toEqual([0x111, 0x111]);

  const free = os.AvailMem(0);
  const third = os.OpenScreenTagList(0, 0);
  const own = window(third, [0, 0, 50, 50], Idcmp.ticks, Flag.activate);
  run('frame 20');
  expect(os.CloseScreen(third)).toBe(0);
  os.CloseWindow(own);
  os.CloseScreen(third);
  // The test's own NewWindow stays.
  expect(free - os.AvailMem(0)).toBe(48);
});

test('images and borders are drawn relative to their window, and clipped to it', () => {
  const { os, screen, window, words, long, pens } = desk();
  const on = screen();
  const port = long(window(on, [1, 1, 5, 3], 0, Flag.borderless) + 50);
  os.DrawImage(port, words(1, 0, 8, 1, 1, ...halves(words(0xaa00)), 0x0201, 0, 0), 0, 0);
  os.DrawBorder(port, words(0, 0, 0x0200, 3, ...halves(words(0, 0, 0, 2, 9, 2)), 0, 0), 0, 0);
  expect(pens(on + 184, 8, 5)).toEqual(art('........ .23131.. .2...... .22222.. ........'));
});

test('a window on the default screen hears of keys, clicks, its button and its close gadget', () => {
  const { window, words, messages, click, machine, run } = desk();
  const button = words(0, 0, 40, 20, 30, 10, 0, 1, 1, ...Array(13).fill(0));
  const classes = Idcmp.buttons | Idcmp.gadgetUp | Idcmp.close | Idcmp.rawKey | Idcmp.vanillaKey;
  const own = window(0, [0, 0, 200, 100], classes, Flag.close | Flag.activate, button);
  for (const code of [0x20, 0x50]) {
    for (const isDown of [true, false]) {
      machine.ports.setKey(code, isDown);
      run('frame 3');
    }
  }
  expect(messages(own)).toEqual([
    [Idcmp.vanillaKey, 97],
    [Idcmp.rawKey, 0x50],
  ]);
  click(5, 4);
  click(40, 44);
  click(50, 0);
  expect(messages(own)).toEqual([
    [Idcmp.close, 0],
    [Idcmp.gadgetUp, 0],
    [Idcmp.buttons, 0x68],
    [Idcmp.buttons, 0xe8],
  ]);
});

test('a tick comes only once the last has been answered', () => {
  const { screen, window, messages, run } = desk();
  const own = window(screen(), [0, 0, 50, 50], Idcmp.ticks, Flag.activate);
  const lap = () => run('frame 30') && messages(own).length;
  expect([lap(), lap()]).toEqual([1, 1]);
});

test("a requester's text goes to the console", () => {
  const { os, words, text, output } = desk();
  const request = words(...[20, 0, text('Game'), text('Needs %ld KB'), text('OK')].flatMap(halves));
  os.EasyRequestArgs(0, request, 0, words(0, 512));
  expect(output()).toBe('Game\nNeeds 512 KB\n');
});

test('a font comes from the file that its list names, once', () => {
  const { os, words, text, file, machine } = desk();
  const font = Buffer.alloc(112);
  font.writeUInt16BE(0x0f80, 18);
  font.writeUInt16BE(11, 78);
  const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
  const list = Buffer.alloc(264);
  list.writeUInt32BE(0x0f000001);
  list.write('tall11', 4);
  list.writeUInt16BE(11, 260);
  writeFileSync(file('tall.font'), list);
  writeFileSync(file('tall11'), Buffer.concat([longs(0x3f3, 0, 1, 0, 0, 28, 0x3e9, 28), font, longs(0x3f2)]));
  const open = (name) => os.OpenDiskFont(words(...halves(text(name)), 11, 0));
  const first = open('tall.font');
  expect([machine.peek(first + 20, 2), open('Tall.font'), open('none.font')]).toEqual([11, first, 0]);
});

test("the default screen has the Workbench's title", () => {
  const { os, long, machine } = desk();
  const title = machine.peekBytes(long(os.LockPubScreen(0) + 22), 17);
  expect(Buffer.from(title).toString()).toBe('Workbench Screen\0');
});

test('public screens are listed, and one can be made the default', () => {
  const { os, words, text, long, machine, window } = desk();
  const name = text('Arena');
  const workbench = os.LockPubScreen(0);
  const arena = os.OpenScreenTagList(0, words(...[0x8000002f, name, 0].flatMap(halves)));
  const first = long(os.LockPubScreenList());
  expect([first, long(first)].map((node) => long(node + 14))).toEqual([workbench, arena]);
  expect([long(long(first) + 10), long(long(long(first)))]).toEqual([name, 0]);
  os.SetDefaultPubScreen(text('ARENA'));
  expect(os.LockPubScreen(0)).toBe(arena);
  expect(os.ViewPortAddress(window(arena, [0, 0, 50, 50], 0, 0))).toBe(arena + 44);
  expect(machine.register('a0')).toBe(arena + 44);
});

test('a menu comes down under the right button, gives its choice, and leaves the picture as it was', () => {
  const { os, words, text, long, machine, run, screen, window, messages, colours } = desk();
  const own = window(screen(), [0, 0, 320, 256], 0x100, Flag.borderless | Flag.activate);
  const item = (next, [left, top], flags, excluded = 0, sub = 0) =>
    words(
      ...halves(next),
      left,
      top,
      60,
      10,
      flags,
      ...[excluded, 0, 0].flatMap(halves),
      0,
      ...halves(sub),
      0,
    );
  const second = item(0, [55, 10], 0x13, 1);
  const first = item(second, [55, 0], 0x113, 2);
  const items = item(item(0, [0, 10], 0x12, 0, first), [0, 0], 0x12);
  os.SetMenuStrip(own, words(0, 0, 0, 0, 50, 10, 1, ...[text('Game'), items].flatMap(halves)));
  const PLACES = [
    [30, 18],
    [100, 28],
  ];
  const before = colours(...PLACES);
  const moveTo = (x, y) => {
    machine.ports.moveMouse(2 * (x - machine.peek(own + 14, 2)), 2 * (y - machine.peek(own + 12, 2)));
    run('frame 10');
  };
  machine.ports.setMouseButton('right', true);
  run('frame 10');
  for (const [x, y] of [
    [10, 4],
    [10, 27],
    [58, 27],
    [80, 37],
  ])
    moveTo(x, y);
  expect(colours(...PLACES).filter((colour, index) => colour === before[index])).toEqual([]);
  machine.ports.setMouseButton('right', false);
  run('frame 10');
  expect(messages(own)).toEqual([[0x100, (1 << 11) | (1 << 5)]]);
  expect([first, second].map((each) => (long(each + 10) & 0x100) !== 0)).toEqual([false, true]);
  expect(colours(...PLACES)).toEqual(before);
});

test('a requester covers its window and takes its clicks, until a gadget ends it', () => {
  const { os, words, long, pens, screen, window, messages, clickAt } = desk();
  const on = screen();
  const own = window(
    on,
    [0, 0, 100, 100],
    Idcmp.buttons | Idcmp.gadgetUp | 0x1080,
    Flag.borderless | Flag.activate,
  );
  const button = words(0, 0, 20, 20, 10, 10, 0, 5, 0x1001, ...Array(13).fill(0));
  const requester = words(
    0,
    0,
    2,
    1,
    50,
    50,
    0,
    0,
    ...halves(button),
    0,
    0,
    0,
    0,
    0,
    0x0200,
    ...Array(40).fill(0),
  );
  expect([os.Request(requester, own), long(own + 36)]).toEqual([1, requester]);
  expect(pens(on + 184, 4, 3)).toEqual(art('.... ..22 ..22'));
  expect([os.RemoveGList(own, button, 1), long(requester + 16)]).toEqual([0, 0]);
  os.AddGList(own, button, -1, 1, requester);
  clickAt(own, 21, 21);
  expect(messages(own)).toEqual([[0x80, 0]]);
  clickAt(own, 31, 30);
  expect(messages(own)).toEqual([
    [Idcmp.gadgetUp, 0],
    [0x1000, 0],
  ]);
  expect([long(own + 36), pens(on + 184, 4, 3)]).toEqual([0, art('.... .... ....')]);
});

test("an object of pointerclass becomes a window's pointer, and no other class is known", () => {
  const { os, text, tags, long, put, machine, screen, window } = desk();
  const own = window(screen(), [0, 0, 100, 100], 0, Flag.activate);
  const bitmap = os.AllocBitMap(16, 3, 2, 1);
  put(long(bitmap + 8), 0x1234);
  const pointer = os.NewObjectA(0, text('pointerclass'), tags(0x80039001, bitmap, 0x80039002, -3));
  os.SetWindowPointerA(own, tags(0x80000097, pointer));
  expect([machine.peek(long(own + 74) + 4, 2), long(own + 78)]).toEqual([0x1234, 0x0310fd00]);
  os.SetWindowPointerA(own, 0);
  expect([long(own + 74), os.NewObjectA(0, text('propgclass'), 0)]).toEqual([0, 0]);
});
